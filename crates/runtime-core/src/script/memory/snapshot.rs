//! Copying and hashing the part of the memory that is state.

use std::hash::{Hash, Hasher};

use super::tasks::Tasks;
use super::texts::Texts;
use super::{Memory, Objects, is_text};
use crate::registers::HOST_BITS;
use crate::script::limits::STATE_START;
use crate::script::word::Text;

/// Processors disagree on the sign of the NaN that an operation gives, and on nothing else.
const NAN: i64 = 0x7FF8 << 48;

/// The state of a [`Memory`] between two frames. It fits only a memory of the same program.
#[derive(Clone)]
pub struct MemorySnapshot {
    words: Vec<i64>,
    objects: Objects,
    texts: Texts,
    tasks: Tasks,
    bytes: usize,
}

impl MemorySnapshot {
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Memory {
    fn state_words(&self) -> &[i64] {
        &self.machine.words[STATE_START as usize..self.objects.top as usize]
    }

    pub fn snapshot(&self) -> MemorySnapshot {
        MemorySnapshot {
            words: self.state_words().to_vec(),
            objects: self.objects.clone(),
            texts: self.texts.clone(),
            tasks: self.tasks.clone(),
            bytes: self.state_bytes(),
        }
    }

    pub fn restore(&mut self, snapshot: &MemorySnapshot) {
        self.machine.words[STATE_START as usize..][..snapshot.words.len()]
            .copy_from_slice(&snapshot.words);
        self.objects.clone_from(&snapshot.objects);
        self.texts.clone_from(&snapshot.texts);
        self.tasks.clone_from(&snapshot.tasks);
        self.scratch_texts = None;
    }

    pub(super) fn hash_words(&self, words: &[i64], hasher: &mut impl Hasher) {
        let is_special = |&word: &i64| is_text(word) || word == NAN | i64::MIN;
        for run in words.split_inclusive(is_special) {
            let (plain, last) =
                run.split_at(run.len() - run.last().filter(|w| is_special(w)).iter().len());
            hasher.write(bytemuck::cast_slice(plain));
            match last {
                [word] if is_text(*word) => self.text(Text(*word)).hash(hasher),
                [_] => hasher.write_i64(NAN),
                _ => {}
            }
        }
    }
}

impl Hash for Memory {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (game, rest) = self.state_words().split_at(256);
        let mut game = game.to_vec();
        for (reg, bits) in HOST_BITS {
            game[reg.number() as usize] &= !bits;
        }
        hasher.write(bytemuck::cast_slice(&game));
        self.hash_words(rest, hasher);
        (self.objects.last_serial, self.tasks.clock, self.tasks.last_id).hash(hasher);
        for task in &self.tasks.list {
            task.hash(hasher);
            self.hash_words(self.tasks.stack(task), hasher);
        }
    }
}
