// A bound that comes into view pushes the camera along.
on act_init { place(0, 1000, 500) }
on update { if frame_counter == 1 { target_level_bound_x2[0] = 1163 } }
on draw { print("{level_bound_x2[0]} {vpxr[0]}") }
