// frames: 2
object Thing {}
var thing: Thing

on act_init { thing = spawn(Thing, 0, 0) }

on update {
    thing.x = 1 // expect fault: was destroyed
    destroy(thing)
}
