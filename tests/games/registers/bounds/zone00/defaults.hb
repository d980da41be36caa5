// Registers 23 to 38 and 47 to 50 start as the size of the planes, for both players.
on act_init {
    print("{r23} {r24} {r25} {r26} {r27} {r28} {r29} {r30}")
    print("{r31} {r32} {r33} {r34} {r35} {r36} {r37} {r38}")
    Func_Set_Player_TargetBounds(1, 10, 20, 700, 500)
    print("{r31} {r32} {r33} {r34} {r35} {r36} {r37} {r38}")
    print("{r47} {r48} {r49} {r50}")
}
