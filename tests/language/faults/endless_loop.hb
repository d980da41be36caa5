on update { loop { } } // expect fault: endless loop
