// Registers 245 and 246. Pressed on 2, a key repeats on 2 + 5 and then every 2 + 1 frames.
on act_init {
    Key_InitialDelay = 5
    Key_RepeatDelay = 2
}

on key_repeated { if repeated(Button.A) { print(frame_counter) } }
