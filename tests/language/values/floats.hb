var half = 0.5
var zero = 0.0

on setup {
    print(1 + half, 7 / 2.0, 7 / 2, -7.5 % 2) // expect: 1.5 3.5 3 0.5
    print(int(-half), int(2.9), float(3) / 2, half as int) // expect: -1 2 1.5 0
    print(floor(-half), ceil(-half), ceil(half), round(2.5), round(-2.5)) // expect: -1 0 1 3 -3
    print(1 / zero, int(zero / zero), 1e3, 2.5e-1) // expect: inf 0 1000 0.25
    var nan = zero / zero
    print(nan < 1, nan >= 1, nan == nan, !(nan < 1)) // expect: false false false true
    print(sqrt(16), "{sin(PI / 6):.3} {degrees(atan2(1, 1))}", pow(2, 10), pow(4, half)) // expect: 4 0.500 45 1024 2
    print(min(1, half), max(1, 2), clamp(9, 0, 5), abs(-3), sign(-half), lerp(10, 20, half)) // expect: 0.5 2 5 3 -1 15
}
