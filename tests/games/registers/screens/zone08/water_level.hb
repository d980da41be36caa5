// Register 54 comes from the map, or from the def before that, or lies far below.
on act_init {
    print(min(water_level, 1000000))
    if act < 2 { set_level(zone, act + 1) }
}
