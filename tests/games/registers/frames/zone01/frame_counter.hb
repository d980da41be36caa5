// Register 55 can be set, and wraps at 32 bits.
on update {
    if r55 == 1 { frame_counter = 2147483647 }
    print(frame_counter)
}
