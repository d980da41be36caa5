//! `Zxx` against times that were worked out from the format.

use super::rig::{Rig, SONG, fixture, song_bank};
use super::songs::song;

const TEN_MINUTES: usize = 10 * 60 * 60;

/// Each cue's frame, for a song whose first pass ends at `end` and then repeats from `restart`,
/// both in milliseconds.
fn expected(name: &str, restart: usize, end: usize) -> Vec<(usize, u8)> {
    let table = String::from_utf8(fixture(&format!("{name}.expected.tsv"))).unwrap();
    let cue = |line: &str| {
        let columns: Vec<usize> = line.split('\t').map(|it| it.parse().unwrap()).collect();
        (columns[0], columns[5] as u8)
    };
    let first: Vec<_> = table.lines().skip(1).map(cue).collect();
    let repeats = (1..).flat_map(|pass| {
        let repeated = first.iter().filter(|(time, _)| *time >= restart);
        repeated.map(move |&(time, cue)| (time + pass * (end - restart), cue))
    });
    let frames = first.iter().copied().chain(repeats).map(|(time, cue)| (time * 60 / 1000, cue));
    frames.take_while(|(frame, _)| *frame < TEN_MINUTES).collect()
}

#[test]
fn cues_fire_on_their_exact_frames_for_ten_minutes() {
    for (name, restart, end) in
        [("zxx", 960, 2790), ("zxx_delay", 0, 840), ("zxx_jump_break", 0, 720)]
    {
        let mut rig = Rig::song(&fixture(&format!("{name}.xm")));
        rig.skip(TEN_MINUTES);
        assert_eq!(rig.cues, expected(name, restart, end), "{name}");
    }
}

#[test]
fn a_tempo_whose_ticks_are_not_whole_samples_does_not_drift() {
    let mut rig = Rig::song(&song("F85|Z01"));
    rig.skip(TEN_MINUTES - 1);
    // At 133 BPM a row lasts 15 / 133 seconds.
    let wanted = (0..).map(|row| row * 15 * 60 / 133).take_while(|&frame| frame < TEN_MINUTES - 1);
    assert!(rig.cues.iter().zip(wanted).all(|(found, wanted)| found.0.abs_diff(wanted) <= 1));
    assert_eq!(rig.cues.len(), 600 * 133 / 15);
}

#[test]
fn listening_changes_neither_the_cues_nor_the_state() {
    let [mut heard, mut unheard] = [(); 2].map(|()| Rig::song(&fixture("zxx.xm")));
    heard.hear(200);
    unheard.skip(200);
    assert_eq!((heard.cues, heard.state), (unheard.cues, unheard.state));
}

#[test]
fn a_song_played_once_stops_before_its_first_cue_comes_again() {
    let mut rig = Rig::new(song_bank(&fixture("zxx_delay.xm")));
    rig.state.play_music(&rig.bank, SONG, false).unwrap();
    rig.skip(50);
    assert!(rig.state.music_playing());
    rig.skip(1);
    assert!(!rig.state.music_playing());
    rig.skip(100);
    assert_eq!(rig.cues, [(0, 1), (36, 2)]);
}

#[test]
fn f00_halts_the_song() {
    let mut rig = Rig::song(&song("Z01;F00;Z02"));
    rig.skip(600);
    assert_eq!(rig.cues, [(0, 1)]);
}
