//! The sound card, as the game sees it: always there, and never in the way.
//!
//! Opening a device can take long and fail, so a thread of its own does it, watches the stream, and
//! opens another whenever that one dies. Until there is one, frames are dropped.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

use runtime_core::sound::{Mix, Volumes};

use super::stream::{Feed, Stream};

/// The first wait before trying for a device again. It doubles while there is none.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// A stream that asks for no sound for this long is dead, even if it has reported nothing.
const PATIENCE: Duration = Duration::from_secs(3);

enum Signal {
    StreamFailed,
    Close,
}

pub struct Speaker {
    feed: Option<Feed>,
    new_feeds: Receiver<Feed>,
    signals: SyncSender<Signal>,
    volumes: Volumes,
}

impl Speaker {
    pub fn open() -> Self {
        let (feeds, new_feeds) = mpsc::channel();
        let (signals, inbox) = mpsc::sync_channel(8);
        let keeper = Keeper { feeds, signals: signals.clone(), inbox };
        let thread = std::thread::Builder::new().name("sound card".into());
        if let Err(error) = thread.spawn(move || keeper.run()) {
            log::warn!("playing without sound: {error}");
        }
        Self { feed: None, new_feeds, signals, volumes: Volumes::default() }
    }

    /// Plays the frame that has just been stepped. When frames stop coming, so does the sound.
    pub fn submit(&mut self, mix: Mix) {
        if let Some(feed) = self.new_feeds.try_iter().last() {
            self.feed = Some(feed);
        }
        if let Some(feed) = &mut self.feed {
            feed.send(mix, self.volumes);
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.signals.try_send(Signal::Close);
    }
}

/// The thread that keeps a stream open.
struct Keeper {
    feeds: Sender<Feed>,
    signals: SyncSender<Signal>,
    inbox: Receiver<Signal>,
}

impl Keeper {
    fn run(self) {
        let mut retry = FIRST_RETRY;
        let mut warned = false;
        loop {
            // ALSA would print its complaints at every try. They go to a fresh buffer instead.
            #[cfg(target_os = "linux")]
            let _ = alsa::Output::local_error_handler();
            let signals = self.signals.clone();
            match Stream::open(move || drop(signals.try_send(Signal::StreamFailed))) {
                Ok((stream, feed)) => {
                    if self.feeds.send(feed).is_err() || !self.outlives(stream) {
                        return;
                    }
                    log::warn!("the sound device has gone; sound returns when one is back");
                    retry = FIRST_RETRY;
                }
                Err(error) if !warned => log::warn!("playing without sound for now: {error}"),
                Err(_) => retry = LONGEST_RETRY.min(retry * 2),
            }
            warned = true;
            if let Ok(Signal::Close) = self.inbox.recv_timeout(retry) {
                return;
            }
        }
    }

    /// Waits for the stream to die, or for the speaker to close, which gives false.
    fn outlives(&self, stream: Stream) -> bool {
        while !stream.has_failed() {
            match self.inbox.recv_timeout(PATIENCE) {
                Ok(Signal::Close) | Err(RecvTimeoutError::Disconnected) => return false,
                Err(RecvTimeoutError::Timeout) if !stream.was_heard() => break,
                _ => {}
            }
        }
        true
    }
}
