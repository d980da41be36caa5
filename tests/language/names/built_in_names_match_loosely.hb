on act_init {
    Func_Set_ScreenMode(2)
    LevelBound_X1[0] = 16
    print(Screen_Mode, level_bound_x1[0], r23, FrameCounter, Button.start) // expect: 2 16 16 0 Start
}
