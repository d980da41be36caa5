// A bound that a script writes goes back to its target.
on act_init { level_bound_x1[0] = 5 }
on draw { print(level_bound_x1[0]) }
