var rings = 0
var rings = 1 // expect error: declared twice
enum Mood { Calm }
object Crab: Enemmy {} // expect error: did you mean `Enemy`?
object Enemy { var health = 1 }

on updat { } // expect error: did you mean `update`?
on touch(e: Enemy) { } // expect error: only an object

on update {
    rigns += 1 // expect error: did you mean `rings`?
    print(Mood.Clam) // expect error: did you mean `Calm`?
    spawn(Enemy, 0, 0, helth: 3) // expect error: did you mean `health`?
    set_levle(0, 0) // expect error: did you mean `set_level`?
    var e: Enemy = nil // expect error: write `none`
    e.sprite = "crab" // expect error: there is no sprite `crab`
    print(self) // expect error: no `self`
}
