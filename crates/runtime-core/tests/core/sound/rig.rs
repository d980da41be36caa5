//! A game's sound without the game, and ways to measure what it gives.

use std::f64::consts::TAU;
use std::path::Path;

use runtime_core::assets::{Assets, Files, SongId, SoundId};
use runtime_core::sound::{FRAME_SAMPLES, Mixer, SAMPLE_RATE, SoundBank, SoundState};

pub type Samples = Vec<[i16; 2]>;

pub const SONG: SongId = SongId(0);
pub const JINGLE: SongId = SongId(1);
pub const SOUND: SoundId = SoundId(0);

pub fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/sound");
    std::fs::read(folder.join(name)).unwrap()
}

/// A bank from the lines of a game def that follow its title, and the files that they name.
pub fn bank(def: &str, files: &[(&str, &[u8])]) -> SoundBank {
    let def = format!("title = \"Sound\"\n{def}");
    let files = Files::from_memory(files.iter().copied().chain([("game.toml", def.as_bytes())]));
    let mut faults = Vec::new();
    let assets = Assets::load(files.clone(), &mut faults);
    assert!(faults.is_empty(), "{}", faults[0]);
    SoundBank::new(files, &assets.game)
}

pub fn song_bank(song: &[u8]) -> SoundBank {
    bank("[music]\nsong = \"song\"", &[("song", song)])
}

pub struct Rig {
    pub bank: SoundBank,
    pub state: SoundState,
    pub mixer: Box<Mixer>,
    pub game_paused: bool,
    pub frame: usize,
    /// Each cue so far, after its frame.
    pub cues: Vec<(usize, u8)>,
}

impl Rig {
    pub fn new(bank: SoundBank) -> Self {
        let (state, mixer) = (SoundState::default(), Mixer::new(SAMPLE_RATE));
        Self { bank, state, mixer, game_paused: false, frame: 0, cues: Vec::new() }
    }

    /// A rig whose first song has been started.
    pub fn playing(bank: SoundBank) -> Self {
        let mut rig = Self::new(bank);
        rig.state.play_music(&rig.bank, SONG, true).unwrap();
        rig
    }

    pub fn song(song: &[u8]) -> Self {
        Self::playing(song_bank(song))
    }

    /// Runs frames that nobody hears.
    pub fn skip(&mut self, frames: usize) {
        for _ in 0..frames {
            let mut cues = Vec::new();
            self.state.take_cues(&self.bank, &mut cues);
            self.cues.extend(cues.into_iter().map(|cue| (self.frame, cue)));
            self.state.begin_frame(self.game_paused);
            self.frame += 1;
        }
    }

    /// Runs one frame and hands it to the mixer.
    pub fn submit(&mut self) {
        self.mixer.follow(self.state.describe(&self.bank));
        self.skip(1);
    }

    pub fn render(&mut self, count: usize) -> Samples {
        let mut samples = Vec::new();
        self.mixer.render(count, |piece| samples.extend_from_slice(piece));
        samples
    }

    /// Runs frames as `--audio-out` does.
    pub fn hear(&mut self, frames: usize) -> Samples {
        let frame = |_| {
            self.submit();
            self.render(FRAME_SAMPLES)
        };
        (0..frames).flat_map(frame).collect()
    }
}

/// A WAV file. `format` is 1 for whole numbers and 3 for floats.
pub fn wav_file(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (length, align) = (data.len() as u32, channels * bits / 8);
    let fields: [&[u8]; _] = [
        b"RIFF",
        &(length + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(align)).to_le_bytes(),
        &align.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        data,
    ];
    fields.concat()
}

/// A mono WAV file at 48 kHz.
pub fn wav(points: impl IntoIterator<Item = i16>) -> Vec<u8> {
    wav_file(1, 1, SAMPLE_RATE, 16, &Vec::from_iter(points.into_iter().flat_map(i16::to_le_bytes)))
}

/// A sine from -1 to 1.
pub fn sine(hertz: f64, rate: u32, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |at| (at as f64 * hertz * TAU / f64::from(rate)).sin())
}

/// The root mean square of each side.
pub fn loudness(samples: &[[i16; 2]]) -> [f64; 2] {
    let energy = |side: usize| samples.iter().map(|it| f64::from(it[side]).powi(2)).sum::<f64>();
    [0, 1].map(|side| (energy(side) / samples.len() as f64).sqrt())
}

/// The frequency of a plain tone on the left side, from where it rises through zero.
pub fn hertz(samples: &[[i16; 2]]) -> f64 {
    let pairs = samples.windows(2).map(|pair| [0, 1].map(|at| f64::from(pair[at][0])));
    let rising = pairs.enumerate().filter(|(_, [from, to])| *from < 0.0 && *to >= 0.0);
    let times: Vec<_> = rising.map(|(at, [from, to])| at as f64 + from / (from - to)).collect();
    (times.len() - 1) as f64 * f64::from(SAMPLE_RATE) / (times[times.len() - 1] - times[0])
}

/// The largest change from one sample to the next, which is where a click shows.
pub fn largest_step(samples: &[[i16; 2]]) -> u16 {
    samples.windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0])).max().unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
