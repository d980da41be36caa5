// The camera waits for X 160 and for 32 below Y 96, and then moves at most 16 pixels a frame.
on act_init { place(0, 1000, 500, 5, 20) }
on draw { show(0) }
