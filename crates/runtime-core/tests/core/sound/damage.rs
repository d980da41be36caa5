//! Files that are cut off, damaged or past a limit, and commands in any order.
//!
//! The random tests are seeded. For a long run, set `HBLANK_FUZZ` to a number of cases, which is
//! the seed too, and build with `--release`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use runtime_core::sound::Playing;

use super::rig::*;
use super::songs::{Song, song};

fn config() -> Config {
    let cases = std::env::var("HBLANK_FUZZ").map_or(100, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(cases.into());
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

fn whole_files() -> [Vec<u8>; 4] {
    let curved = Song::new("C-4 437;off").envelope(0, &[[0, 64], [4, 9], [9, 30]], 6, [1, 0, 2]);
    [fixture("zxx.xm"), curved.bytes(), wav(0..300), fixture("tone.ogg")]
}

#[track_caller]
fn refusal(file: &[u8]) -> String {
    let faults = song_bank(file).check();
    assert_eq!(faults.len(), 1, "a file of {} bytes was accepted", file.len());
    faults[0].to_string()
}

fn patched(mut file: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    file[at..][..bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn a_file_cut_off_anywhere_is_refused_by_name() {
    for file in whole_files() {
        assert!(song_bank(&file).check().is_empty());
        for length in (0..file.len()).step_by(file.len() / 150).chain([file.len() - 1]) {
            let message = refusal(&file[..length]);
            assert!(
                message.contains("cannot play `song`") && message.contains("game.toml:3"),
                "{message}"
            );
        }
    }
}

#[test]
fn an_ogg_file_with_any_byte_changed_is_refused() {
    let file = fixture("tone.ogg");
    for at in (0..file.len()).step_by(97) {
        refusal(&patched(file.clone(), at, &[!file[at]]));
    }
}

#[test]
fn impossible_counts_are_refused_with_their_cause() {
    for (at, cause) in [
        (64, "65535 orders"),
        (68, "65535 channels"),
        (70, "65535 patterns"),
        (72, "65535 instruments"),
        (341, "65535 rows in a pattern"),
        (350 + 27, "65535 samples in an instrument"),
        (350 + 263 + 2, "the file ends inside instrument 1"),
    ] {
        let message = refusal(&patched(song("C-4"), at, &[255, 255]));
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(&patched(wav(0..9), 24, &[0; 4])).contains("damaged"));
    assert!(refusal(b"ID3 and then an MP3").contains("not an XM, WAV or Ogg Vorbis file"));
}

#[test]
fn a_wav_file_that_was_written_to_a_pipe_plays_whole() {
    for unknown in [u32::MAX, 0x7FFF_F000].map(u32::to_le_bytes) {
        let file = patched(patched(wav(1..=800), 4, &unknown), 40, &unknown);
        assert_eq!(Rig::song(&file).hear(2)[799..801], [[800; 2], [1; 2]]);
    }
}

#[test]
fn a_def_that_does_not_fit_its_files_says_why() {
    let files = [("xm", &song("C-4")[..]), ("wav", &wav(0..480)), ("ogg", &fixture("tone.ogg"))];
    for (def, cause) in [
        ("[sounds]\na = \"xm\"", "play_jingle"),
        ("[music]\na = { file = \"xm\", loop_start = 1 }", "restart position"),
        ("[music]\na = { file = \"wav\", loop_start = 1 }", "before its end, at 0.010 seconds"),
        ("[music]\na = { file = \"wav\", intro = \"ogg\" }", "its intro is at 44100 Hz"),
    ] {
        let message = bank(def, &files).check()[0].to_string();
        assert!(message.contains(cause) && message.contains("game.toml:3"), "{message}");
    }
}

/// Plays whatever loads, from its start and from much further on.
fn survive(file: &[u8]) {
    let mut rig = Rig::new(song_bank(file));
    if rig.state.play_music(&rig.bank, SONG, true).is_ok() {
        rig.hear(8);
        rig.skip(200);
        rig.hear(4);
    }
}

fn any_cell() -> impl Strategy<Value = [u8; 5]> {
    (0..110_u8, 0..3_u8, any::<u8>(), prop_oneof![0..36_u8, Just(14)], any::<u8>())
        .prop_map(Into::into)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_damage_panics_or_hangs(
        which in 0..4_usize,
        damage in prop::collection::vec((0..1400_usize, prop_oneof![Just(0), Just(255), any::<u8>()]), 1..12),
    ) {
        let mut file = whole_files()[which].clone();
        // All that can go wrong in a WAV file is in its header.
        let reach = if file.starts_with(b"RIFF") { 44 } else { file.len() };
        for (at, byte) in damage.into_iter().take(1 + reach / 40) {
            file[at % reach] = byte;
        }
        survive(&file);
    }

    #[test]
    fn no_song_panics_or_hangs(
        cells in prop::collection::vec(any_cell(), 64),
        settings in prop::collection::vec(prop_oneof![0..8_u8, any::<u8>()], 112),
        linear: bool,
        loop_kind in 0..4_u8,
        tuning: [u8; 2],
    ) {
        let settings = vec![(129, settings)];
        let mut file = Song { channels: 4, cells, linear, loop_kind, settings, ..Song::new("") }.bytes();
        let sample = file.len() - 64 - 40;
        [file[sample + 13], file[sample + 16]] = tuning;
        survive(&file);
    }

    #[test]
    fn no_commands_panic(steps in prop::collection::vec((0..12_u8, prop_oneof![-1.0..20.0, any::<f64>()]), 30)) {
        let def = "[music]\na = \"xm\"\nb = \"wav\"\n[sounds]\nc = \"wav\"";
        let mut rig = Rig::playing(bank(def, &[("xm", &fixture("zxx.xm")), ("wav", &wav(0..3000))]));
        let mut snapshot = rig.state.clone();
        for (command, value) in steps {
            let Rig { state, bank, .. } = &mut rig;
            let how = Playing { volume: value, pan: value, pitch: value, looping: value > 5.0 };
            match command {
                0 => state.play_music(bank, if value > 9.0 { SONG } else { JINGLE }, value > 2.0).unwrap(),
                1 => state.play_jingle(bank, if value > 9.0 { SONG } else { JINGLE }).unwrap(),
                2 => state.play_sound(bank, SOUND, how).unwrap(),
                3 => state.set_music_speed(value),
                4 => state.set_music_pitch(value),
                5 => state.fade_music(value, value as u32),
                6 => state.fade_out_music(value as u32),
                7 => state.set_music_paused(value > 9.0),
                8 => state.set_voice_count(value as usize),
                9 => state.mute_channel(value as usize, true),
                10 => std::mem::swap(state, &mut snapshot),
                _ => rig.skip(value as u8 as usize),
            }
            rig.hear(1);
        }
    }
}
