// frames: 2
object Enemy {
    var health = 1
    var home = x + 1

    on setup { print("enemy", health, home) }
    on update { print("update", name()) }
    fn name() -> text { return "enemy" }
}

object Crab: Enemy {
    var health = 3
    var claws = 2

    on setup {
        super.setup()
        print("crab", claws)
    }

    fn name() -> text { return "crab, an " + super.name() }
}

on act_init {
    var crab = spawn(Crab, 10, 0, claws: 1)
    // expect: enemy 3 11
    // expect: crab 1
    var enemy: Enemy = crab
    if enemy is Crab && enemy.claws == 1 { print(enemy.claws) } // expect: 1
    var plain = spawn(Enemy, 0, 0, health: 7) // expect: enemy 7 1
    print(plain is Crab, plain as Crab, count(Enemy), count(Crab), nearest(Enemy, 9, 0) == crab) // expect: false none 2 1 true
    destroy(plain)
}
// expect: update crab, an enemy
// expect: update crab, an enemy
