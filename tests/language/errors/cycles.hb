const A = B + 1
const B = A // expect error: in terms of itself
struct Node { next: Node } // expect error: holds itself
object Egg: Hen {} // expect error: extends itself
object Hen: Egg {}
var huge: [[int; 100000]; 100000] // expect error: too large
