// Registers 52 and 53. The viewport itself stays where it is.
on act_init {
    vpx_bounce = 4
    vpy_bounce = -2
}

on draw { print("{r52} {r53} {mainvpx}") }
