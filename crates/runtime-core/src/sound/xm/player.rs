//! Turns a module into sound, tick by tick. It owns no heap memory, so it suits the audio thread.

use super::channel::{Channel, MAX_VOLUME};
use super::module::{MAX_CHANNELS, Module};
use super::position::Position;
use super::voice::Voice;
use crate::sound::clock::Time;
use crate::sound::mixer::{Stereo, Tail};

/// The level of one channel at full volume, panned to one side. It is 2.5 dB under libopenmpt's,
/// at which a loud song overflows by itself and leaves no room for effects.
const CHANNEL_LEVEL: f32 = 0.375 * 0.75;

/// How the game wants the song played.
#[derive(Clone, Copy)]
pub struct Controls {
    /// Samples a second of the output.
    pub rate: u32,
    /// The song's time that passes for each of them.
    pub pace: Time,
    pub pitch: f32,
    /// A bit for each channel.
    pub muted: u64,
    pub looping: bool,
}

impl Controls {
    /// The samples that a quick ramp takes.
    fn quick(self, module: &Module) -> usize {
        (self.rate as f32 * module.mixing.quick_ramp).ceil() as usize
    }
}

#[derive(Clone, Copy)]
struct Strip {
    channel: Channel,
    voice: Voice,
    /// The previous note, while it ramps out under the new one.
    fading: Voice,
    /// The period that `frequency` belongs to.
    period: u16,
    frequency: f64,
}

pub struct Player {
    /// How far the song has been played.
    pub time: Time,
    position: Position,
    global_volume: u8,
    strips: [Strip; MAX_CHANNELS],
    tail: Tail,
}

impl Player {
    pub fn new(module: &Module) -> Self {
        let (channel, voice) = (Channel::new(), Voice::default());
        Self {
            time: 0,
            position: Position::start(module),
            global_volume: MAX_VOLUME,
            strips: [Strip { channel, voice, fading: voice, period: 0, frequency: 0.0 }; _],
            tail: Tail::default(),
        }
    }

    /// Adds the next stretch of the song to `out`.
    pub fn render(&mut self, module: &Module, controls: Controls, mut out: Stereo) {
        self.tail.add_to(out.all());
        let mut done = 0;
        while done < out.len() {
            let run = self.begin_run(module, controls, out.len() - done);
            for strip in &mut self.strips[..module.channels] {
                for voice in [&mut strip.voice, &mut strip.fading] {
                    if !voice.playing {
                        continue;
                    }
                    let wave = &module.samples[usize::from(voice.sample)].wave;
                    if let Some((end, level)) = voice.mix(wave, out.part(done..done + run)) {
                        self.tail.begin(level, out.part(done + end..out.len()));
                    }
                }
                strip.fading.playing = strip.fading.is_audible();
            }
            done += run;
        }
    }

    /// Plays on in silence towards `time`, for at most `ticks`.
    pub fn skip_to(&mut self, module: &Module, controls: Controls, time: Time, ticks: usize) {
        for _ in 0..ticks {
            let Some(ahead @ 1..) = time.checked_sub(self.time) else { return };
            let run = self.begin_run(module, controls, ahead.div_ceil(controls.pace) as usize);
            for Strip { voice, fading, .. } in &mut self.strips[..module.channels] {
                voice.skip(&module.samples[usize::from(voice.sample)].wave, run);
                fading.playing = false;
            }
        }
    }

    /// Plays any tick that is due, and takes the samples up to the next, or `wanted` if fewer.
    fn begin_run(&mut self, module: &Module, controls: Controls, wanted: usize) -> usize {
        while self.position.time <= self.time {
            self.play_tick(module, controls);
        }
        let run = (self.position.time - self.time).div_ceil(controls.pace).min(wanted as u64);
        self.time += run * controls.pace;
        run as usize
    }

    fn play_tick(&mut self, module: &Module, controls: Controls) {
        let has_ended = !controls.looping && self.position.time >= module.length;
        let tick = self.position.tick(module);
        let strips = &mut self.strips[..module.channels];
        if has_ended {
            return strips
                .iter_mut()
                .for_each(|strip| strip.voice.ramp_to([0.0; 2], controls.quick(module)));
        }
        let volume = &mut self.global_volume;
        for (index, strip) in strips.iter_mut().enumerate() {
            match tick.new_row {
                Some(cells) => strip.channel.start_row(module, cells[index], volume),
                None => strip.channel.continue_row(module, tick, volume),
            }
        }
        let level = CHANNEL_LEVEL * f32::from(self.global_volume) / f32::from(MAX_VOLUME);
        let tick_samples = (self.position.tick_length() / controls.pace).max(1) as usize;
        for (index, strip) in strips.iter_mut().enumerate() {
            let level = if controls.muted >> index & 1 == 0 { level } else { 0.0 };
            strip.sound(module, controls, level, tick_samples);
        }
    }
}

impl Strip {
    /// Hands the channel's tone to its voice.
    fn sound(&mut self, module: &Module, controls: Controls, level: f32, tick_samples: usize) {
        let quick = tick_samples.min(controls.quick(module));
        let tone = self.channel.tone(module);
        if let Some(strike) = tone.strike {
            self.fading = self.voice;
            self.fading.ramp_to([0.0; 2], quick);
            let wave = &module.samples[usize::from(strike.sample)].wave;
            self.voice = Voice::start(strike.sample, wave, strike.offset);
        }
        if !self.voice.playing {
            return;
        }
        if tone.period != self.period {
            (self.period, self.frequency) = (tone.period, module.tuning.frequency(tone.period));
        }
        self.voice.set_step(self.frequency * f64::from(controls.pitch) / f64::from(controls.rate));
        let side = |share: f32| if module.mixing.constant_power { share.sqrt() } else { share };
        let gain = [1.0 - tone.pan, tone.pan].map(|share| side(share) * tone.volume * level);
        let is_quick = tone.abrupt || tone.strike.is_some();
        self.voice.ramp_to(gain, if is_quick { quick } else { tick_samples });
    }
}
