var a = (1 + ) // expect error: expected a value
var b = 2

fn f( { } // expect error: expected a name

on update {
    let c = 3 // expect error: declared with `var`
    if b = 2 { } // expect error: write `==`
    print("open) // expect error: no closing
    var d = 1 2 // expect error: the end of the line
    print(c, d, f(), unknown) // expect error: unknown name `unknown`
}
