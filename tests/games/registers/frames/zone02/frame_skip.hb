// Registers 249 and 250. A skip of 2 draws one frame in three.
on act_init { frame_skip = 2 }
on update { print("{frame_counter}: count {r249}") }
on draw { print("drawn") }
