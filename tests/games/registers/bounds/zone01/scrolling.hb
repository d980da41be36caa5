// Screen 0 sees X 100 to 420 and Y 100 to 324, so its bounds must cross the view. Screen 1's need not.
on act_init {
    vpxr[0] = 100
    vpyr[0] = 100
    vpxr[1] = 1000
    vpyr[1] = 500
    set_player_target_bounds(0, 105, 104, 414, 319)
    set_player_target_bounds(1, 900, 400, 1400, 800)
}

on draw { print("{r23} {r25} {r27} {r29}, {r24} {r26} {r28} {r30}") }
