// frames: 2
var zero = 0

on update { print(1 / zero) }
on update { print("goes on") }
on error { print(error_code, error_information) }
// expect: 2 4
// expect: goes on
// expect: 2 4
// expect: goes on
