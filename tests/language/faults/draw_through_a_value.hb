var total = 0
var action = look
fn look() { }
fn change() { total += 1 }

on update { action = change }
on draw { action() } // expect fault: `draw` cannot change the state
