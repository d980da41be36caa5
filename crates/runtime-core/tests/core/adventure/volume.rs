//! The variables and the flag that drive sound.

use runtime_core::assets::Files;
use runtime_core::sound::{FRAME_SAMPLES, Mixer, SAMPLE_RATE};

use super::{DEF, play, start};
use crate::sound::rig::wav;

/// The level that three steady sounds make together, after some statements have run.
fn level_after(statements: &str) -> f64 {
    let def = format!("{DEF}[sounds]\na = \"hum.wav\"\nb = \"hum.wav\"\nc = \"hum.wav\"");
    let script = format!(
        r#"on setup {{ {statements} }}
        on act_init {{
            wait(1)
            play_sound("a")
            play_sound("b")
            play_sound("c")
        }}"#
    );
    let hum = wav([3000; SAMPLE_RATE as usize]);
    let files = [("game.toml", def.as_bytes()), ("main.hb", script.as_bytes()), ("hum.wav", &hum)];
    let (mut game, mut mixer) = (start(Files::from_memory(files)), Mixer::new(SAMPLE_RATE));
    let mut level = 0;
    for _ in 0..10 {
        play(&mut game, 1).unwrap();
        mixer.follow(game.sound());
        mixer.render(FRAME_SAMPLES, |samples| level = samples[0][0]);
    }
    level.into()
}

#[test]
fn volume_voices_and_the_flag_each_set_what_is_heard() {
    let full = level_after("");
    assert!(full > 3000.0);
    let cases = [("sound_volume = 5", 1.0), ("sound_type = 2", 2.0), ("sound_on = false", 0.0)];
    for (statement, thirds) in cases {
        let share = level_after(statement) / full;
        assert!((share - thirds / 3.0).abs() < 0.01, "`{statement}` left {share}");
    }
}
