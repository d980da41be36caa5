//! Makes each frame's input record from its three sources: the player or a replay, the host's own
//! changes to registers, and the store.

use runtime_core::input::{InputRecord, Replay, StoredFile};
use runtime_core::registers::Reg;

use crate::platform;
use crate::store::Store;

pub struct Feed {
    replay: Option<Replay>,
    store: Store,
    registers: Vec<(Reg, i32)>,
    frame: u64,
}

impl Feed {
    pub fn new(replay: Option<Replay>, store: Store) -> Self {
        Self { replay, store, registers: Vec::new(), frame: 0 }
    }

    /// How many records it has given.
    pub fn frames(&self) -> u64 {
        self.frame
    }

    /// Goes back or forward with a game that was rewound.
    pub fn seek(&mut self, frame: u64) {
        self.frame = frame;
    }

    /// Changes a game register at the start of the next frame.
    pub fn set_register(&mut self, id: Reg, value: i32) {
        self.registers.retain(|&(waiting, _)| waiting != id);
        self.registers.push((id, value));
    }

    /// The value that the next frame will give a register, if any.
    pub fn waiting_value(&self, id: Reg) -> Option<i32> {
        self.registers.iter().find(|&&(waiting, _)| waiting == id).map(|&(_, value)| value)
    }

    pub fn store(&mut self, files: &[StoredFile]) {
        files.iter().for_each(|file| self.store.write(file.clone()));
    }

    /// Whether the next frame's input comes from a replay.
    pub fn is_replaying(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| self.frame < replay.frames())
    }

    /// The next frame's record. The player's input, `live`, counts once any replay has ended.
    pub fn next(&mut self, live: InputRecord) -> InputRecord {
        let replay = self.replay.as_ref().filter(|_| self.is_replaying());
        let mut record = replay.map_or(live, |replay| replay.record(self.frame));
        let has_saves = replay.is_some_and(Replay::has_saves);
        if self.frame == 0 {
            record.platform.get_or_insert(platform::HOST);
            if !has_saves {
                record.stored = self.store.load_all();
            }
        }
        let mut failures = std::mem::replace(&mut record.written, self.store.results());
        for result in &mut record.written {
            match failures.iter().position(|failure| failure.name == result.name) {
                Some(at) => *result = failures.remove(at),
                None if has_saves => result.error = None,
                None => {}
            }
        }
        record.registers.extend(self.registers.drain(..).map(|(it, value)| (it.id() as u8, value)));
        self.frame += 1;
        record
    }
}
