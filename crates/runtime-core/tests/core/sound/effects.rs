//! Each XM command, tick by tick, against FastTracker II's arithmetic.

use super::rig::{Rig, Samples, assert_near, hertz, largest_step, loudness};
use super::songs::{C4_HERTZ, Song, TICK};

fn play(song: &Song, ticks: usize) -> Samples {
    Rig::song(&song.bytes()).hear(ticks * TICK / 800 + 1)[..ticks * TICK].to_vec()
}

/// Each side's level as each tick ends, where 64 is full volume in the centre.
fn levels(mut song: Song, ticks: usize) -> Vec<[f64; 2]> {
    song.points = vec![30_000; 32];
    let full = f64::from(
        play(
            &Song {
                cells: vec![[49, 1, 0, 0, 0]],
                channels: 1,
                settings: Vec::new(),
                points: song.points.clone(),
                ..song
            },
            1,
        )[TICK - 1][0],
    );
    let samples = play(&song, ticks);
    samples
        .chunks(TICK)
        .map(|tick| tick[TICK - 1].map(|side| f64::from(side) * 64.0 / full))
        .collect()
}

#[track_caller]
fn assert_volumes(song: Song, wanted: &[u8]) {
    let found = levels(song, wanted.len()).into_iter().map(|[left, _]| left.round() as u8);
    assert_eq!(Vec::from_iter(found), wanted);
}

#[track_caller]
fn assert_pans(song: Song, wanted: &[u8]) {
    let pan = |[left, right]: [f64; 2]| (256.0 / (1.0 + (left / right).powi(2))).round() as u8;
    assert_eq!(Vec::from_iter(levels(song, wanted.len()).into_iter().map(pan)), wanted);
}

/// Checks each tick's pitch, in 64ths of a semitone above C-6.
#[track_caller]
fn assert_pitches(song: Song, wanted: &[i32]) {
    let pitch = |tick: &[[i16; 2]]| (hertz(&tick[300..]) / C4_HERTZ / 4.0).log2() * 768.0;
    let found: Vec<_> = play(&song, wanted.len()).chunks(TICK).map(pitch).collect();
    let near =
        found.iter().zip(wanted).all(|(found, &wanted)| (found - f64::from(wanted)).abs() < 0.7);
    assert!(near, "{found:.1?} is not {wanted:?}");
}

#[test]
fn volume_commands_and_their_memories() {
    for (rows, wanted) in [
        ("C-4 A04;A00", &[64, 60, 56, 52, 48, 44, 44, 40, 36, 32, 28, 24][..]),
        ("C-4 v10 A21;600;500", &[0, 2, 4, 6, 8, 10, 10, 12, 14, 16, 18, 20, 20, 22]),
        ("C-4 F01;EB4;EA1;EB0;EA0;C10;C7F", &[64, 60, 61, 57, 58, 16, 64]),
        ("C-4 F02;v63;v84;v71;v92;v30", &[64, 64, 64, 61, 57, 57, 57, 58, 60, 60, 32]),
        ("C-4 F02;G20;H04;H00;H10", &[64, 64, 32, 32, 32, 28, 28, 24, 24, 25]),
        ("C-4 EC2", &[64, 64, 0, 0]),
        ("C-4 K03", &[64, 64, 64, 0]),
        ("C-4 v30 ED2", &[0, 0, 32, 32]),
        ("C-4 ED6;", &[0, 0, 0, 0, 0, 0, 0]),
        ("C-4 T10;T00", &[64, 64, 64, 0, 64, 64, 64, 0]),
        ("C-4 v30 784", &[32, 32, 43, 47, 43, 32]),
        ("C-4;R42", &[64, 64, 64, 64, 64, 64, 64, 56, 56, 48, 48, 40]),
        ("C-4 v20 F01;D-4.;E-4", &[16, 16, 64]),
    ] {
        assert_volumes(Song::new(rows), wanted);
    }
}

#[test]
fn a_row_delay_repeats_slides_but_not_notes() {
    assert_volumes(Song::new("C-4 A02|EE1|F03"), &[64, 62, 60, 58, 56, 54, 64]);
}

#[test]
fn pitch_commands_and_their_memories() {
    for (rows, wanted) in [
        ("C-6 F03;102;201;100;200", &[0, 0, 0, 0, 8, 16, 16, 12, 8, 8, 16, 24, 24, 20, 16][..]),
        ("C-6 F01;E12;E21;E10;X13;X21;X10", &[0, 8, 4, 12, 15, 14, 17]),
        ("C-6 F03;D-6 30A;500", &[0, 0, 0, 0, 40, 80, 80, 120, 128]),
        ("C-6 F03;D-6 vF1", &[0, 0, 0, 0, 64, 128]),
        ("C-6 E31|F03;D-6 307|", &[0, 0, 0, 0, 0, 64]),
        ("C-6 047;", &[0, 448, 256, 0, 448, 256, 0]),
        ("C-6 488;", &[0, 0, -45, -63, -45, 0, 0]),
        ("C-6 vA8 F02;vB8;vB0", &[0, 0, 0, 0, -45, -45]),
        ("C-6 E42|F02;4F4|", &[0, 0, -31, -31]),
        ("C-6 E5C", &[32]),
    ] {
        assert_pitches(Song::new(rows), wanted);
    }
}

#[test]
fn an_amiga_slide_moves_the_period_and_not_the_pitch() {
    // The periods are 428, 388 and 348.
    assert_pitches(Song { linear: false, ..Song::new("C-6 10A") }, &[0, 109, 229]);
}

#[test]
fn pan_commands_and_their_memories() {
    assert_pans(Song::new("C-4 840|F02;P40|;P00|;P02|"), &[64, 64, 64, 68, 68, 72, 72, 70]);
    assert_pans(Song::new("C-4 vCC F02;vD4;vE1;C-4"), &[192, 192, 192, 188, 188, 189, 128]);
}

#[test]
fn envelopes_sustain_loop_and_fade() {
    let points = [[0, 0], [2, 64], [4, 32], [6, 0]];
    let volume = |rows, flags, marks| Song::new(rows).envelope(0, &points, flags, marks);
    assert_volumes(volume("C-4;;", 0, [0; 3]), &[0, 32, 64, 48, 32, 16, 0, 0]);
    assert_volumes(volume("C-4;off", 2, [1, 0, 0]), &[0, 32, 64, 64, 64, 64, 64, 48, 32]);
    assert_volumes(volume("C-4;", 4, [0, 1, 2]), &[0, 32, 64, 48, 64, 48, 64]);
    assert_volumes(volume("C-4 L03", 0, [0; 3]), &[48, 32, 16]);
    let mut fading = volume("C-4;off", 2, [1, 0, 0]).envelope(0, &[[0, 64], [1, 64]], 0, [0; 3]);
    fading.settings.push((239, 8192_u16.to_le_bytes().to_vec()));
    assert_volumes(fading, &[64, 64, 64, 64, 64, 64, 48, 32, 16, 0]);
    assert_pans(
        Song::new("C-4").envelope(1, &[[0, 32], [2, 48]], 0, [0; 3]),
        &[128, 160, 192, 192],
    );
}

#[test]
fn auto_vibrato_sweeps_up_to_its_depth() {
    let square = Song { settings: vec![(235, vec![1, 3, 12, 30])], ..Song::new("C-6") };
    assert_pitches(square, &[4, 8, 12, 12, -12, -12]);
}

/// A song whose sample rises steadily over 2,048 points, so that its level tells its place.
fn ramp(rows: &str, loop_kind: u8) -> Vec<f64> {
    let song = Song { points: (0..2048).map(|at| at * 15).collect(), loop_kind, ..Song::new(rows) };
    let samples = play(&song, 24);
    let top = Song { points: vec![2048 * 15; 32], ..Song::new("C-4") };
    let top = f64::from(play(&top, 1)[TICK - 1][0]);
    samples.chunks(TICK).map(|tick| f64::from(tick[TICK - 1][0]) / top * 2048.0).collect()
}

#[test]
fn samples_end_loop_bounce_restart_and_start_late() {
    let per_tick = 8363.0 / 50.0;
    assert_near(ramp("C-4;;;", 0)[19], 0.0, 1.0);
    assert_near(ramp("C-4;;;", 1)[19], 20.0 * per_tick - 2048.0, 2.0);
    assert_near(ramp("C-4;;;", 2)[19], 4096.0 - 20.0 * per_tick, 2.0);
    assert_near(ramp("C-4 E94", 0)[5], 2.0 * per_tick, 2.0);
    assert_near(ramp("C-4 904;C-4 900", 0)[8], 1024.0 + 3.0 * per_tick, 2.0);
    assert_near(ramp("C-4 908", 1)[0], 0.0, 0.0);
}

#[test]
fn notes_start_stop_and_change_volume_without_a_click() {
    let song = Song {
        points: vec![30_000; 999],
        loop_kind: 0,
        ..Song::new("C-4 F02;C00;C40;C-4;;;;;C-4;off")
    };
    let samples = play(&song, 20);
    assert!(loudness(&samples)[0] > 3000.0);
    assert!(largest_step(&samples) < 40, "{}", largest_step(&samples));
}
