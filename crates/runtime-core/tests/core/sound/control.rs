//! What a game can do to its music.

use runtime_core::assets::SongId;
use runtime_core::sound::Volumes;

use super::rig::*;
use super::songs::{C4_HERTZ, song};

/// A cue every 7.2 frames over one long note.
fn beats() -> Vec<u8> {
    song("C-4 Z01;Z02;Z03;Z04;Z05;Z06;Z07;Z08;Z09;Z0A")
}

#[test]
fn a_pause_of_the_game_or_the_music_delays_cues_and_sound_alike() {
    let mut plain = Rig::song(&beats());
    let wanted = plain.hear(40);
    for by_game in [true, false] {
        let mut rig = Rig::song(&beats());
        let pause = |rig: &mut Rig, paused| match by_game {
            true => rig.game_paused = paused,
            false => rig.state.set_music_paused(paused),
        };
        rig.hear(9);
        pause(&mut rig, true);
        assert_eq!(loudness(&rig.hear(100)[8000..]), [0.0; 2]);
        pause(&mut rig, false);
        assert_eq!(rig.hear(31)[1600..], wanted[11 * 800..]);
        let late = |&(frame, cue): &(usize, u8)| (if frame > 9 { frame + 100 } else { frame }, cue);
        assert_eq!(rig.cues, Vec::from_iter(plain.cues.iter().map(late)));
    }
}

#[test]
fn a_jingle_plays_once_and_the_song_goes_on_from_where_it_was() {
    let def = "[music]\na = \"song\"\nb = \"jingle\"";
    let mut rig = Rig::playing(bank(def, &[("song", &beats()), ("jingle", &wav([900; 16_000]))]));
    let wanted = Rig::song(&beats()).hear(40);
    rig.hear(9);
    rig.state.play_jingle(&rig.bank, JINGLE).unwrap();
    assert!(!rig.state.song_is_xm());
    assert_eq!(rig.hear(20)[15_999], [900; 2]);
    assert!(rig.state.song_is_xm() && !rig.state.jingle_playing());
    assert_eq!(rig.hear(30)[800..], wanted[11 * 800..]);
    assert_eq!(rig.cues[..3], [(0, 1), (7, 2), (33, 3)]);
}

#[test]
fn speed_moves_the_cues_and_pitch_moves_the_notes() {
    let mut fast = Rig::song(&beats());
    fast.state.set_music_speed(2.0);
    assert_near(hertz(&fast.hear(30)), C4_HERTZ, 0.1);
    assert_eq!(fast.cues[8], (29, 9));
    let mut high = Rig::song(&beats());
    high.state.set_music_pitch(1.5);
    assert_near(hertz(&high.hear(30)), C4_HERTZ * 1.5, 0.1);
    assert_eq!(high.cues[4], (28, 5));
}

#[test]
fn a_muted_channel_is_silent_and_still_gives_cues() {
    let mut rig = Rig::song(&song("C-4 Z01|C-5;|;|;|"));
    rig.state.mute_channel(0, true);
    assert_near(hertz(&rig.hear(20)), C4_HERTZ * 2.0, 0.1);
    assert_eq!(rig.cues, [(0, 1)]);
}

#[test]
fn volumes_multiply() {
    let mut rig = Rig::playing(bank(
        "[music]\na = { file = \"a\", volume = 0.5 }",
        &[("a", &wav([16_000; 99]))],
    ));
    rig.state.set_music_volume(0.5);
    rig.state.set_master_volume(0.5);
    rig.state.fade_music(0.5, 0);
    rig.mixer.volumes = Volumes { music: 0.5, effects: 0.0 };
    assert_eq!(rig.hear(1)[0], [500; 2]);
}

#[test]
fn a_fade_out_is_even_and_ends_the_song() {
    let mut rig = Rig::song(&wav([10_000; 99]));
    rig.state.fade_out_music(10);
    let heard = rig.hear(12);
    assert_near(heard[6 * 800][0].into(), 5000.0, 2.0);
    assert_eq!(heard[11 * 800], [0; 2]);
    assert!(!rig.state.music_playing());
}

#[test]
fn a_fade_out_ends_the_song_even_while_it_waits() {
    let mut rig = Rig::song(&beats());
    rig.game_paused = true;
    rig.state.fade_out_music(10);
    rig.skip(10);
    assert!(!rig.state.music_playing());
}

#[test]
fn a_recorded_song_plays_again_after_many_others() {
    let def: String = (1..=5)
        .map(|level| format!("s{level} = {{ file = \"a\", volume = 0.{level} }}\n"))
        .collect();
    let mut rig = Rig::new(bank(&format!("[music]\n{def}"), &[("a", &wav([1000; 99]))]));
    for song in [0, 1, 2, 3, 4, 0] {
        rig.state.play_music(&rig.bank, SongId(song), true).unwrap();
        assert_eq!(rig.hear(5)[3999][0], 100 * (song as i16 + 1));
    }
}

#[test]
fn a_levels_song_goes_on_if_it_is_playing_and_starts_again_if_it_was_fading_out() {
    let mut rig = Rig::song(&beats());
    rig.skip(30);
    rig.state.play_level_music(&rig.bank, SONG).unwrap();
    assert_eq!(rig.state.music_time(), 0.5);
    rig.state.fade_out_music(60);
    rig.state.play_level_music(&rig.bank, SONG).unwrap();
    assert_eq!(rig.state.music_time(), 0.0);
}

#[test]
fn an_edited_and_renumbered_song_goes_on_from_the_same_time() {
    let edited = song("C-5 Z11;Z12;Z13;Z14;Z15;Z16;Z17;Z18");
    let mut rig = Rig::song(&beats());
    rig.hear(20);
    let new = bank(
        "[music]\nnew = \"old\"\nsong = \"edited\"",
        &[("old", &beats()), ("edited", &edited)],
    );
    rig.state.migrate(&rig.bank, &new);
    rig.bank = new;
    assert_eq!(rig.hear(20)[4000..], Rig::song(&edited).hear(40)[25 * 800..]);
    assert_eq!(rig.cues[2..4], [(14, 0x03), (21, 0x14)]);
    assert!(rig.state.play_music(&rig.bank, SongId(2), true).is_err());
}
