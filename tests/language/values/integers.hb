var seven = 7
var big = 0x7FFF_FFFF_FFFF_FFFF

on setup {
    print(seven / 2, -seven / 2, seven / -2, -seven / -2) // expect: 3 -4 -4 3
    print(seven % 3, -seven % 3, seven % -3, -seven % -3) // expect: 1 2 -2 -1
    print(-seven / 4, -seven % 4) // expect: -2 1
    print(big + 1, (big + 1) / -1) // expect: -9223372036854775808 -9223372036854775808
    print(seven << 2, -seven >> 1, seven << 64, !seven) // expect: 28 -4 0 -8
    print(seven & 3 | 8 ^ 1, 1 + 2 * 3, 1 << 2 + 1) // expect: 11 7 8
    print(seven & 1 == 1, 0x4000, 0b101, 1_000) // expect: true 16384 5 1000
}
