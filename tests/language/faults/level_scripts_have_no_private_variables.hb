on act_init { reg_set(0x8000, 1) } // expect fault: no private variables
