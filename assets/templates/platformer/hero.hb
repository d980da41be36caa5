// The built-in Platformer runs, rolls and jumps. A field such as `top_speed` changes a figure, and a
// method such as `air_jump` changes a rule.

object Hero: Platformer {
    sprite = "fox"
    jump_speed = 6.5

    on setup {
        super.setup()
        // How far the hero may go from the middle of the screen before the camera follows.
        set_camera_window(player, -32, 0, -16, 64)
    }

    // Try a double jump:
    // fn air_jump() { if jumping { launch(speed_x, -5) } }

    fn did(feat: Feat) {
        match feat {
            Feat.Jump => play_sound("jump")
            Feat.Rev => play_sound("spring")
            Feat.Hurt => play_sound("hurt")
            _ => {}
        }
    }

    // Enemies call this. A hit costs five coins.
    fn harm(from_x: float) {
        if hurt(from_x) { coins = max(coins - 5, 0) }
    }
}
