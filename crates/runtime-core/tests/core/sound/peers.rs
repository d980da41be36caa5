//! Other people's songs against `openmpt123`. These need `HBLANK_SHARED`, and are skipped without.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::rig::{Rig, SONG, Samples, assert_near, loudness, song_bank};

/// An unoptimised build compares only the start of each song.
const SECONDS: usize = if cfg!(debug_assertions) { 15 } else { 600 };
/// The loudness envelope has a point for each 50 ms.
const WINDOW: usize = 2400;
const SPECTRUM: usize = 2048;

fn modules(folder: &str) -> Vec<PathBuf> {
    let Some(shared) = std::env::var_os("HBLANK_SHARED") else { return Vec::new() };
    let files = Path::new(&shared).join("samples/xm").join(folder).read_dir().unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "xm")).collect()
}

/// The module's first pass, without the tenth of a second that the tool adds.
fn peer(module: &Path) -> Samples {
    let options = "--quiet --batch --stdout --subsong 0 --no-float --dither 0 --gain -3";
    let run = Command::new("openmpt123").args(options.split(' ')).arg(module).output();
    let bytes = run.expect("openmpt123 is installed").stdout;
    let sample = |it: &[u8]| [0, 2].map(|at| i16::from_le_bytes([it[at], it[at + 1]]));
    bytes[..bytes.len() - 4 * 4800].chunks(4).map(sample).collect()
}

/// The samples in one pass, to the nearest frame's middle.
fn length(module: &[u8]) -> usize {
    let mut rig = Rig::new(song_bank(module));
    rig.state.play_music(&rig.bank, SONG, false).unwrap();
    while rig.state.music_playing() {
        rig.skip(1);
    }
    rig.frame * 800 - 400
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: fn(f64, f64) -> f64| {
        pairs.iter().map(|&(a, b)| of(a, b)).sum::<f64>() / pairs.len() as f64
    };
    let (a, b) = (mean(|a, _| a), mean(|_, b| b));
    (mean(|a, b| a * b) - a * b)
        / ((mean(|a, _| a * a) - a * a) * (mean(|_, b| b * b) - b * b)).sqrt()
}

/// A fast Fourier transform of real and imaginary pairs.
fn transform(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if points.len() == 1 {
        return points.to_vec();
    }
    let half =
        |first: usize| transform(&Vec::from_iter(points[first..].iter().copied().step_by(2)));
    let (mut low, mut high) = (half(0), half(1));
    for (at, (even, odd)) in low.iter_mut().zip(&mut high).enumerate() {
        let (sin, cos) = (-TAU * at as f64 / points.len() as f64).sin_cos();
        let turned = [odd[0] * cos - odd[1] * sin, odd[0] * sin + odd[1] * cos];
        *odd = [even[0] - turned[0], even[1] - turned[1]];
        *even = [even[0] + turned[0], even[1] + turned[1]];
    }
    [low, high].concat()
}

fn spectrum(samples: &[[i16; 2]]) -> impl Iterator<Item = f64> + use<> {
    let point = |at: usize| {
        let window = 1.0 - (TAU * at as f64 / SPECTRUM as f64).cos();
        [(f64::from(samples[at][0]) + f64::from(samples[at][1])) * window, 0.0]
    };
    let bins = transform(&Vec::from_iter((0..SPECTRUM).map(point)));
    bins.into_iter().take(SPECTRUM / 2).map(|[real, imaginary]| real.hypot(imaginary))
}

#[test]
fn songs_sound_as_they_do_in_libopenmpt() {
    let mut envelopes = Vec::new();
    for path in modules("songs") {
        let (module, theirs) = (std::fs::read(&path).unwrap(), peer(&path));
        let length = length(&module);
        // libopenmpt rounds each tick down to whole samples, so at most tempos it runs fast.
        let stretch =
            if length > theirs.len() + 400 { length as f64 / theirs.len() as f64 } else { 1.0 };
        let theirs = &theirs[..theirs.len().min(SECONDS * 48_000)];
        let ours = Rig::song(&module).hear((theirs.len() as f64 * stretch) as usize / 800 + 2);
        let windows = theirs.chunks_exact(WINDOW).enumerate();
        let pairs = windows.map(|(at, theirs)| {
            (&ours[((at * WINDOW) as f64 * stretch) as usize..][..WINDOW], theirs)
        });
        let levels = pairs.clone().flat_map(|(a, b)| loudness(a).into_iter().zip(loudness(b)));
        let spectra = pairs.step_by(5).flat_map(|(a, b)| spectrum(a).zip(spectrum(b)));
        let (envelope, spectra) =
            (correlation(&Vec::from_iter(levels)), correlation(&Vec::from_iter(spectra)));
        println!("{}: envelope {envelope:.4}, spectra {spectra:.4}", path.display());
        assert!(envelope >= 0.95 && spectra >= 0.97, "{}", path.display());
        assert_near(loudness(&ours)[0] / loudness(theirs)[0], 1.06, 0.03);
        envelopes.push(envelope);
    }
    envelopes.sort_by(f64::total_cmp);
    assert!(envelopes.get(envelopes.len() / 2).is_none_or(|&median| median >= 0.99));
}

#[test]
fn every_module_is_as_long_as_libopenmpt_plays_it() {
    for path in modules("openmpt") {
        let (ours, theirs) = (length(&std::fs::read(&path).unwrap()), peer(&path).len());
        assert!(
            ours.abs_diff(theirs) <= 400 + theirs / 800,
            "{}: {ours}, not {theirs}",
            path.display()
        );
    }
}
