// What all enemies share: a hero who is curled up beats them, and any other gets hurt.
object Enemy: Body {
    // It runs only while it is within this many pixels of the screen.
    active_range = 64

    on touch(hero: Hero) {
        if hero.attacking() {
            hero.bounce()
            play_sound("pop")
            spawn(Coin, x, y - 8)
            destroy(self)
        } else {
            hero.harm(x)
        }
    }
}

// Walks to and fro. In Tiled, give one a property such as `pace` to set its own variable.
object Beetle: Enemy {
    sprite = "beetle"
    var pace = 0.5
    var direction = -1

    on setup { animate(self, "walk") }

    on update {
        speed_x = direction * pace
        speed_y += 0.25
        move()
        if blocked_left || blocked_right || at_edge(direction) { direction = -direction }
        flip_x = direction < 0
    }
}
