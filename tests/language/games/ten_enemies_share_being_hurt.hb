var points = 0

object Enemy {
    var health = 1
    var worth = 10

    fn hurt(damage: int) {
        health -= damage
        if health <= 0 {
            points += worth
            die()
        }
    }

    fn die() { destroy(self) }
}

object Crab: Enemy {}
object Gull: Enemy { worth = 20 }
object Eel: Enemy { health = 2 }
object Ray: Enemy { health = 3; worth = 50 }
object KingCrab: Crab { health = 4; worth = 100 }
object Urchin: Enemy { fn hurt(damage: int) { } }
object Turtle: Enemy { fn hurt(damage: int) { super.hurt(damage / 2) } }
object Glass: Enemy { fn hurt(damage: int) { super.hurt(health) } }
object Shrimp: Enemy { worth = 1 }

object Jelly: Enemy {
    fn die() {
        for side in [-8, 8] { spawn(Shrimp, x + side, y) }
        super.die()
    }
}

const WAVE = [Crab, Gull, Eel, Ray, KingCrab, Urchin, Turtle, Glass, Shrimp, Jelly]

on act_init {
    for kind in WAVE { spawn(kind, 0, 0) }
    for damage in [1, 2] {
        for enemy in all(Enemy) { enemy.hurt(damage) }
        print(points, count(Enemy))
    }
}
// expect: 51 7
// expect: 123 2
