fn down(n: int) -> int { return down(n + 1) + 1 } // expect fault: recursion is too deep
on update { down(0) }
