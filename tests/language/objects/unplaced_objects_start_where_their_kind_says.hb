object Sign { x = 212 }

on act_init { print(spawn(Sign).x, spawn(Sign, 5, 6).x) } // expect: 212 5
