on update { print(1 % frame_counter) } // expect fault: division by zero
