var cells = [1, 2, 3]
fn cell(i: int) -> int { return cells[i - 1] } // expect fault: index -1 is out of range: the length is 3
on update { print(cell(frame_counter)) }
