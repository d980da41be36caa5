//! One stream to the default sound card, and the callback that feeds it.
//!
//! The callback takes frames from one queue and hands the spent ones back through another, so that
//! nothing is allocated, freed or locked on the audio thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};
use runtime_core::sound::{Mix, Mixer, Volumes};

/// Frames on their way to the callback. It uses only the latest, so any more are dropped.
const QUEUED_FRAMES: usize = 32;
/// The card is asked for buffers of 20 ms: a busy machine keeps up, and effects are not heard late.
const BUFFERS_A_SECOND: u32 = 50;

/// The game's end of a stream.
pub struct Feed {
    frames: Producer<(Mix, Volumes)>,
    spent: Consumer<Mix>,
}

impl Feed {
    pub fn send(&mut self, mix: Mix, volumes: Volumes) {
        while self.spent.pop().is_ok() {}
        let _ = self.frames.push((mix, volumes));
    }
}

#[derive(Default)]
struct Health {
    failed: AtomicBool,
    callbacks: AtomicU32,
}

pub struct Stream {
    _playing: cpal::Stream,
    health: Arc<Health>,
}

impl Stream {
    /// `on_failure` is called once, on the audio thread, if the device goes away.
    pub fn open(
        on_failure: impl Fn() + Clone + Send + 'static,
    ) -> Result<(Self, Feed), cpal::Error> {
        let device =
            cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        let usual = device.default_output_config()?;
        let build = match usual.sample_format() {
            SampleFormat::I16 => Self::build::<i16, _>,
            SampleFormat::U16 => Self::build::<u16, _>,
            SampleFormat::I24 => Self::build::<cpal::I24, _>,
            SampleFormat::I32 => Self::build::<i32, _>,
            _ => Self::build::<f32, _>,
        };
        let buffer_size = BufferSize::Fixed(usual.sample_rate() / BUFFERS_A_SECOND);
        build(&device, StreamConfig { buffer_size, ..usual.config() }, on_failure.clone())
            .or_else(|_| build(&device, usual.config(), on_failure))
    }

    fn build<S: SizedSample + FromSample<i16>, F: Fn() + Send + 'static>(
        device: &cpal::Device,
        config: StreamConfig,
        on_failure: F,
    ) -> Result<(Self, Feed), cpal::Error> {
        let (feed, mut callback) = Callback::new(config.sample_rate, config.channels.into());
        let health = Arc::new(Health::default());
        let (in_callback, in_error) = (health.clone(), health.clone());
        let fill = move |out: &mut [S], _: &cpal::OutputCallbackInfo| {
            in_callback.callbacks.fetch_add(1, Relaxed);
            callback.fill(out);
        };
        // When a sound server dies, this is called in a tight loop until the stream is dropped.
        let fail = move |error: cpal::Error| {
            use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            let passes = matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied);
            if !passes && !in_error.failed.swap(true, Relaxed) {
                on_failure();
            }
        };
        let playing = device.build_output_stream(config, fill, fail, None)?;
        playing.play()?;
        Ok((Self { _playing: playing, health }, feed))
    }

    pub fn has_failed(&self) -> bool {
        self.health.failed.load(Relaxed)
    }

    /// Whether the card has asked for sound since this was last called.
    pub fn was_heard(&self) -> bool {
        self.health.callbacks.swap(0, Relaxed) > 0
    }
}

struct Callback {
    frames: Consumer<(Mix, Volumes)>,
    spent: Producer<Mix>,
    mixer: Box<Mixer>,
    channels: usize,
}

impl Callback {
    fn new(rate: u32, channels: usize) -> (Feed, Self) {
        let (frames_in, frames) = RingBuffer::new(QUEUED_FRAMES);
        let (spent, spent_out) = RingBuffer::new(QUEUED_FRAMES);
        let feed = Feed { frames: frames_in, spent: spent_out };
        (feed, Self { frames, spent, mixer: Mixer::new(rate), channels: channels.max(1) })
    }

    fn fill<S: SizedSample + FromSample<i16>>(&mut self, out: &mut [S]) {
        for _ in 0..self.frames.slots().min(self.spent.slots()) {
            if let Ok((mix, volumes)) = self.frames.pop() {
                self.mixer.volumes = volumes;
                let _ = self.spent.push(self.mixer.follow(mix));
            }
        }
        out.fill(S::EQUILIBRIUM);
        let mut unfilled = out.chunks_exact_mut(self.channels);
        self.mixer.render(unfilled.len(), |samples| {
            for (&[left, right], speakers) in samples.iter().zip(&mut unfilled) {
                match speakers {
                    [first, second, ..] => [*first, *second] = [left, right].map(S::from_sample),
                    only => only.fill(S::from_sample(left.midpoint(right))),
                }
            }
        });
    }
}
