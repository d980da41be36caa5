//! The game's own 60 Hz clock, which no monitor can speed up or slow down.
//!
//! Each frame has a deadline, counted from an origin so that errors do not add up. A frame or two
//! of lateness, as behind a 50 Hz monitor, is made up. A longer stall is forgiven instead, because
//! a burst of frames would play on while the player cannot react.

use std::time::{Duration, Instant};

const FRAMES_PER_SECOND: u32 = 60;
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);

/// The most frames run back to back. Four keep the pace down to 15 pictures a second.
const MAX_CATCH_UP: u32 = 4;

/// How often the frame rate is worked out: often enough to follow, seldom enough to read.
const RATE_WINDOW: Duration = Duration::from_millis(500);

/// Lateness is counted in steps of this, up to `LATENESS_STEPS` of them.
const LATENESS_STEP: Duration = Duration::from_micros(50);
const LATENESS_STEPS: usize = 1000;
const ON_TIME: Duration = Duration::from_millis(2);

pub struct Pacer {
    origin: Instant,
    frames: u64,
}

impl Pacer {
    /// A clock whose first frame is due at `now`.
    pub fn new(now: Instant) -> Self {
        Self { origin: now, frames: 0 }
    }

    pub fn deadline(&self) -> Instant {
        self.origin + Duration::from_secs(self.frames) / FRAMES_PER_SECOND
    }

    /// How many frames to run at `now`. They count as run.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        if now >= self.deadline() + FRAME * MAX_CATCH_UP {
            *self = Self::new(now);
        }
        let before = self.frames;
        while self.deadline() <= now {
            self.frames += 1;
        }
        (self.frames - before) as u32
    }
}

/// Measures frames a second, for the display.
pub struct RateMeter {
    since: Instant,
    frames: u32,
}

impl RateMeter {
    pub fn new(now: Instant) -> Self {
        Self { since: now, frames: 0 }
    }

    /// Counts a frame that starts at `now`, and gives the rate whenever there is a new one.
    pub fn count(&mut self, now: Instant) -> Option<f32> {
        let elapsed = now - self.since;
        let rate = (elapsed >= RATE_WINDOW).then(|| self.frames as f32 / elapsed.as_secs_f32());
        if rate.is_some() {
            *self = Self::new(now);
        }
        self.frames += 1;
        rate
    }
}

/// How long after their deadlines frames started, in a fixed amount of memory.
pub struct Lateness {
    counts: Vec<u64>,
    worst: Duration,
}

impl Default for Lateness {
    fn default() -> Self {
        Self { counts: vec![0; LATENESS_STEPS], worst: Duration::ZERO }
    }
}

impl Lateness {
    pub fn count(&mut self, late: Duration) {
        self.counts[step_of(late).min(LATENESS_STEPS - 1)] += 1;
        self.worst = self.worst.max(late);
    }

    /// A bound on the lateness of this share of the frames.
    fn within(&self, share: f64) -> Duration {
        let wanted = (self.counts.iter().sum::<u64>() as f64 * share).ceil() as u64;
        let mut seen = 0;
        let step = self.counts[..LATENESS_STEPS - 1].iter().position(|count| {
            seen += count;
            seen >= wanted
        });
        step.map_or(self.worst, |step| (LATENESS_STEP * (step as u32 + 1)).min(self.worst))
    }
}

fn step_of(late: Duration) -> usize {
    late.div_duration_f64(LATENESS_STEP) as usize
}

impl std::fmt::Display for Lateness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let frames: u64 = self.counts.iter().sum();
        let on_time: u64 = self.counts[..step_of(ON_TIME)].iter().sum();
        let [median, p99, p999, worst] =
            [0.5, 0.99, 0.999, 1.0].map(|share| self.within(share).as_secs_f64() * 1000.0);
        write!(f, "frames={frames} within_2ms={on_time} ")?;
        write!(f, "median_ms={median:.2} p99_ms={p99:.2} p999_ms={p999:.2} worst_ms={worst:.2}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs the window's loop for a minute on a simulated clock, and counts each second's frames.
    /// Presenting blocks until the monitor's next refresh, as with VSync.
    fn frames_each_second(monitor_hz: f64) -> [u32; 60] {
        let start = Instant::now();
        let (mut pacer, mut now, mut counts) = (Pacer::new(start), start, [0; 60]);
        while let Some(count) = counts.get_mut((now - start).as_secs() as usize) {
            *count += pacer.take_due(now);
            let refreshes = ((now - start).as_secs_f64() * monitor_hz + 0.01).ceil();
            let presented = start + Duration::from_secs_f64(refreshes / monitor_hz);
            now = presented.max(pacer.deadline() + Duration::from_micros(400));
        }
        counts
    }

    #[test]
    fn every_monitor_gets_sixty_frames_a_second() {
        for hz in (50..=240).map(f64::from).chain([30.0, 59.94]) {
            let counts = frames_each_second(hz);
            assert!(counts.iter().sum::<u32>().abs_diff(3600) <= 2, "{hz} Hz");
            assert!(counts.iter().all(|count| count.abs_diff(60) <= 2), "{hz} Hz: {counts:?}");
        }
    }

    #[test]
    fn waking_early_runs_nothing() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let due = [0, 1, 16, 17, 18].map(|ms| pacer.take_due(start + Duration::from_millis(ms)));
        assert_eq!(due, [1, 0, 0, 1, 0]);
    }

    #[test]
    fn a_long_stall_causes_no_burst() {
        for stall in [100, 1000, 3_600_000].map(Duration::from_millis) {
            let start = Instant::now();
            let mut pacer = Pacer::new(start);
            pacer.take_due(start);
            assert_eq!(pacer.take_due(start + stall), 1);
            assert_eq!(pacer.deadline(), start + stall + FRAME);
        }
    }

    #[test]
    fn the_meter_gives_the_rate_at_which_frames_start() {
        let start = Instant::now();
        let mut meter = RateMeter::new(start);
        let rates = (0..=100).filter_map(|n| meter.count(start + Duration::from_millis(20) * n));
        assert_eq!(Vec::from_iter(rates), [50.0; 4]);
    }

    #[test]
    fn lateness_is_summed_up_in_percentiles() {
        let mut lateness = Lateness::default();
        for (frames, micros) in [(990, 120), (9, 3020), (1, 80_000)] {
            (0..frames).for_each(|_| lateness.count(Duration::from_micros(micros)));
        }
        let summary = "median_ms=0.15 p99_ms=0.15 p999_ms=3.05 worst_ms=80.00";
        assert_eq!(lateness.to_string(), format!("frames=1000 within_2ms=990 {summary}"));
    }
}
