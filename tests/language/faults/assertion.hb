on update { assert_eq([1, frame_counter], [1, 2]) } // expect fault: [1, 0] is not [1, 2]
