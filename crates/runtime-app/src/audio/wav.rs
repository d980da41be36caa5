//! Writes all the sound of a run, for `--audio-out`: 48 kHz, 16-bit stereo, 800 samples a frame.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use runtime_core::sound::{FRAME_SAMPLES, Mix, Mixer, SAMPLE_RATE};

/// Six hours, which is what fits in the 4 GiB that a WAV file can number.
const MAX_FRAMES: u32 = 6 * 60 * 60 * 60;
const BUFFER_BYTES: usize = 256 << 10;

/// The file is completed when this is dropped too, so a run that fails keeps its sound.
pub struct WavWriter {
    file: hound::WavWriter<BufWriter<File>>,
    mixer: Box<Mixer>,
    frames: u32,
}

impl WavWriter {
    pub fn create(path: &Path) -> io::Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let file = BufWriter::with_capacity(BUFFER_BYTES, File::create(path)?);
        let file = hound::WavWriter::new(file, format).map_err(io::Error::other)?;
        Ok(Self { file, mixer: Mixer::new(SAMPLE_RATE), frames: 0 })
    }

    pub fn write_frame(&mut self, mix: Mix) -> io::Result<()> {
        if self.frames == MAX_FRAMES {
            return Err(io::Error::other("a WAV file holds only six hours of sound"));
        }
        self.frames += 1;
        let mut writer = self.file.get_i16_writer(2 * FRAME_SAMPLES as u32);
        self.mixer.follow(mix);
        self.mixer.render(FRAME_SAMPLES, |samples| {
            samples.as_flattened().iter().for_each(|&sample| writer.write_sample(sample));
        });
        writer.flush().map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.finalize().map_err(io::Error::other)
    }
}
