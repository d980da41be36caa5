//! The mixer against a game whose frames come late, early, in bursts or backwards.

use runtime_core::sound::Mixer;

use super::rig::*;
use super::songs::{C4_HERTZ, Song, song};

/// A song whose level tells its time: it climbs steadily for four seconds, a note each row.
fn staircase() -> Vec<u8> {
    let rows = Vec::from_iter((0..32).map(|row| format!("C-4 C{:02X}", 2 * row + 2)));
    Song { points: vec![30_000; 32], ..Song::new(&rows.join(";")) }.bytes()
}

/// Checks that the mixer is playing the row that the game is on, or the one beside it.
#[track_caller]
fn assert_in_step(rig: &mut Rig) {
    let stair = f64::from(Rig::song(&staircase()).hear(1)[799][0]);
    let heard = f64::from(rig.hear(2)[1599][0]) / stair - 1.0;
    assert_near(heard, rig.state.music_place().1.into(), 1.01);
}

#[test]
fn after_a_rewind_or_a_leap_the_sound_is_that_of_a_straight_run() {
    let tune = song("C-4 A01;E-4 312;437;G-4 v30;047;C-5;201;off");
    let straight = Rig::song(&tune).hear(140);
    let mut rig = Rig::song(&tune);
    rig.hear(20);
    let snapshot = rig.state.clone();
    rig.skip(100);
    assert_eq!(rig.hear(20)[4000..], straight[125 * 800..]);
    rig.state = snapshot;
    assert_eq!(rig.hear(20)[4000..], straight[25 * 800..40 * 800]);
}

#[test]
fn a_hiccup_leaves_no_gap_and_is_made_up_afterwards() {
    let mut rig = Rig::song(&staircase());
    rig.hear(5);
    for _ in 0..3 {
        assert!(rig.render(4000).iter().all(|sample| sample[0] > 0));
        assert!(rig.hear(150).iter().all(|sample| sample[0] > 0));
    }
    assert_in_step(&mut rig);
}

#[test]
fn in_a_long_stall_the_music_waits_for_the_game() {
    let mut rig = Rig::song(&staircase());
    rig.hear(50);
    let stall: Samples = (0..200).flat_map(|_| rig.render(480)).collect();
    assert_eq!(loudness(&stall[9600..]), [0.0; 2]);
    rig.hear(8);
    assert_in_step(&mut rig);
}

#[test]
fn an_unlocked_frame_rate_takes_the_music_with_it() {
    let mut rig = Rig::song(&staircase());
    for _ in 0..20 {
        rig.skip(49);
        rig.hear(1);
    }
    assert_in_step(&mut rig);
}

#[test]
fn a_card_with_its_own_rate_and_buffers_plays_in_tune_without_a_gap() {
    let mut rig = Rig::song(&song(&format!("C-4{}", ";".repeat(63))));
    rig.mixer = Mixer::new(44_100);
    let mut heard = Vec::new();
    for request in [441, 1, 2048, 300, 1024].into_iter().cycle().take(200) {
        // This card's clock is a thousandth slow, which is far worse than a real one.
        while rig.frame * 734 <= heard.len() {
            rig.submit();
        }
        heard.extend(rig.render(request));
    }
    assert_near(hertz(&heard) * 44_100.0 / 48_000.0, C4_HERTZ, 0.01);
    assert!(heard[441..].chunks_exact(200).all(|piece| loudness(piece)[0] > 3000.0));
}
