// The captain's anchor. He sets `sway` and `length`, and it eases towards them.

const KEEL = 30
const LINKS = 8

object Anchor: Hazard {
    sprite = "anchor"
    active_range = 0
    var tug: Captain
    var sway = 0.0
    var length = SHORT_CHAIN
    var is_stuck = false

    var sway_now = 0.0
    var length_now = SHORT_CHAIN
    var age = 0

    on update {
        if is_stuck {
            length_now = y - tug.y - KEEL
            return
        }
        age += 1
        sway_now = approach(sway_now, sway, 1.5)
        length_now = approach(length_now, length, 1)
        rotation = sway_now * sin(age / 22.0)
        x = tug.x - sin(radians(rotation)) * length_now
        y = tug.y + KEEL + cos(radians(rotation)) * length_now
    }

    script drop() {
        is_stuck = true
        while !move_by(self, 0, 9) { wait(1) }
        armed = false
        effect("dust", x - 20, y + 16)
        effect("dust", x + 20, y + 16)
    }

    // An object's `draw` paints in the level, just over its sprite.
    on draw {
        var ring_x = x + sin(radians(rotation)) * 20
        var ring_y = y - cos(radians(rotation)) * 20
        for i in 0..LINKS {
            var share = float(i) / LINKS
            draw_sprite("link", lerp(ring_x, tug.x, share), lerp(ring_y, tug.y + KEEL, share))
        }
    }
}
