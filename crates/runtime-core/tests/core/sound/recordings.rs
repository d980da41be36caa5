//! WAV and Ogg files, as songs and as effects.

use runtime_core::assets::SoundId;
use runtime_core::sound::{FRAME_SAMPLES, MAX_VOICES, Playing};

use super::rig::*;

fn effect_rig(file: &[u8], how: Playing) -> Rig {
    let mut rig = Rig::new(bank("[sounds]\nsound = \"sound\"", &[("sound", file)]));
    rig.state.play_sound(&rig.bank, SOUND, how).unwrap();
    rig
}

fn left(samples: &[[i16; 2]]) -> Vec<i16> {
    samples.iter().map(|sample| sample[0]).collect()
}

/// A rig with a sound for each voice and one more, all of one file.
fn crowd(file: &[u8]) -> Rig {
    let def: String =
        (0..=MAX_VOICES).map(|number| format!("s{number:02} = \"sound\"\n")).collect();
    Rig::new(bank(&format!("[sounds]\n{def}"), &[("sound", file)]))
}

#[test]
fn a_48_khz_sound_comes_out_exactly_from_its_frames_first_sample() {
    let points: Vec<_> =
        (0..9000_i32).map(|at| (at * 7919) as i16).chain([i16::MIN, i16::MAX]).collect();
    let mut rig = effect_rig(&wav(points.clone()), Playing::default());
    let heard = left(&rig.hear(12));
    assert_eq!(heard[..points.len()], points);
    assert!(heard[points.len()..].iter().all(|&point| point == 0));
    assert!(!rig.state.sound_playing(SOUND));
}

#[test]
fn every_rate_and_depth_keeps_its_pitch_level_and_length() {
    type Encode = fn(f64) -> Vec<u8>;
    let depths: [(u16, u16, Encode); _] = [
        (1, 8, |point| vec![(128.5 + point * 128.0) as u8]),
        (1, 16, |point| ((point * 32_768.0) as i16).to_le_bytes().to_vec()),
        (1, 24, |point| ((point * 8_388_608.0) as i32).to_le_bytes()[..3].to_vec()),
        (1, 32, |point| ((point * 2_147_483_648.0) as i32).to_le_bytes().to_vec()),
        (3, 32, |point| (point as f32).to_le_bytes().to_vec()),
        (3, 64, |point| point.to_le_bytes().to_vec()),
    ];
    for ((format, bits, encode), rate) in
        depths.into_iter().zip([8000, 11_025, 22_050, 44_100, 96_000, 192_000])
    {
        for channels in [1, 2, 6] {
            let points = sine(440.0, rate, rate as usize / 5);
            let data: Vec<_> =
                points.flat_map(|point| encode(point / 2.0).repeat(channels)).collect();
            let file = wav_file(format, channels as u16, rate, bits, &data);
            let heard = effect_rig(&file, Playing::default()).hear(13);
            assert_near(hertz(&heard[..9000]), 440.0, 0.1);
            assert_near(loudness(&heard[..9600])[1], 16_384.0 / 2_f64.sqrt(), 50.0);
            assert_eq!(loudness(&heard[9620..]), [0.0; 2]);
        }
    }
}

#[test]
fn an_ogg_song_loops_at_its_exact_length_without_a_seam() {
    // The file is three seconds of 440 Hz on the left and 660 Hz on the right, at 44.1 kHz.
    let mut rig = Rig::song(&fixture("tone.ogg"));
    assert!(!rig.state.song_is_xm());
    let heard = rig.hear(200);
    let wanted = sine(440.0, 48_000, heard.len());
    let errors = heard
        .iter()
        .zip(wanted)
        .map(|(heard, wanted)| (f64::from(heard[0]) - wanted * 16_384.0).abs());
    assert_near(errors.fold(0.0, f64::max), 0.0, 2000.0);
    assert_near(hertz(&Vec::from_iter(heard.iter().map(|it| [it[1]; 2]))), 660.0, 0.5);
}

#[test]
fn an_intro_plays_once_and_the_loop_points_are_exact() {
    let def = "[music]\nsong = { file = \"body\", intro = \"intro\", loop_start = 0.01, loop_end = 0.02 }";
    let mut rig = Rig::playing(bank(def, &[("intro", &wav(-100..0)), ("body", &wav(0..2000))]));
    let wanted: Vec<_> = (-100..480).chain((480..960).cycle()).take(8000).collect();
    assert_eq!(left(&rig.hear(10)), wanted);
}

#[test]
fn volume_pan_and_pitch_do_what_they_say() {
    let file = wav(sine(500.0, 48_000, 4800).map(|point| (point * 20_000.0) as i16));
    let how = Playing { volume: 0.5, pan: -0.5, pitch: 2.0, looping: true };
    let heard = effect_rig(&file, how).hear(30);
    assert_near(hertz(&heard), 1000.0, 0.1);
    assert_near(loudness(&heard)[0], 10_000.0 / 2_f64.sqrt(), 5.0);
    assert_near(loudness(&heard)[1], 5000.0 / 2_f64.sqrt(), 5.0);
}

#[test]
fn stopping_pausing_and_fading_a_sound_do_not_click() {
    let mut rig = effect_rig(&wav([20_000; 100]), Playing { looping: true, ..Playing::default() });
    let mut heard = rig.hear(2);
    for paused in [true, false] {
        rig.state.set_sounds_paused(paused);
        heard.extend(rig.hear(5));
        assert_eq!(heard[heard.len() - 1][0], if paused { 0 } else { 20_000 });
    }
    rig.state.fade_sound(SOUND, 0.5, 4);
    heard.extend(rig.hear(6));
    assert_eq!(heard[heard.len() - 1][0], 10_000);
    rig.state.stop_sound(SOUND);
    heard.extend(rig.hear(5));
    assert_eq!(heard[heard.len() - 1][0], 0);
    assert!(largest_step(&heard) < 100);
}

#[test]
fn the_oldest_sound_makes_way_and_a_looping_one_stays() {
    let mut rig = crowd(&wav([1; 48_000]));
    for number in 0..=MAX_VOICES as u32 {
        let how = Playing { looping: number == 0, ..Playing::default() };
        rig.state.play_sound(&rig.bank, SoundId(number), how).unwrap();
    }
    let silent =
        (0..=MAX_VOICES as u32).filter(|&number| !rig.state.sound_playing(SoundId(number)));
    assert_eq!(Vec::from_iter(silent), [1]);
    rig.state.set_voice_count(3);
    assert_eq!(rig.hear(1)[0], [3; 2]);
}

#[test]
fn a_mix_that_is_far_too_loud_keeps_its_shape() {
    let mut rig = crowd(&wav(sine(480.0, 48_000, 48_000).map(|point| (point * 30_000.0) as i16)));
    for number in 0..8 {
        rig.state.play_sound(&rig.bank, SoundId(number), Playing::default()).unwrap();
    }
    let heard = rig.hear(10).split_off(FRAME_SAMPLES);
    let peak = f64::from(left(&heard).into_iter().max().unwrap());
    assert_near(peak, 31_500.0, 1000.0);
    // A sine's loudness is 0.71 of its peak, and a clipped one's would be nearly all of it.
    assert_near(loudness(&heard)[0] / peak, 0.72, 0.04);
}
