// Every map has the same backdrop layers. Giving their lines different speeds makes them deep.

on act_init {
    // With no hero to follow, the title's sea drifts by on its own.
    var drift = if zone == TITLE_ZONE { 1.5 } else { 0.1 }
    set_line_parallax("sea", 0, 151, 0.06, 0.7, drift * 0.06, drift)

    // The clouds are three rows, and the highest is the nearest.
    set_line_parallax("clouds", 0, 47, 0.1, 0.1, 0.2, 0.2)
    set_line_parallax("clouds", 48, 79, 0.06, 0.06, 0.12, 0.12)
    set_line_parallax("clouds", 80, 103, 0.03, 0.03, 0.06, 0.06)
}
