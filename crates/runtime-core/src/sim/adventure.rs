//! An adventure's part of a save.

use super::Sim;
use crate::adventure::cast::{self, Progress};
use crate::script::{Value, fields};

impl Sim {
    /// The room's actors and hot-spots, those of its map that are gone, and its switched areas.
    pub fn saved_adventure(&self) -> Value {
        let Some(library) = &self.adventure.library else { return Value::None };
        let (memory, types) = (&self.memory, &self.content.program.types);
        let members = cast::members(memory, library);
        let present: rustc_hash::FxHashSet<_> =
            members.iter().map(|&member| memory.get(member, fields::MAP_ID)).collect();
        let placed = self.level.placements.iter().filter(|p| types.is_a(p.class, library.hotspot));
        let gone = placed.map(|placement| placement.id.into()).filter(|id| !present.contains(id));
        let lists = [
            ("cast", members.iter().map(|&member| cast::describe(memory, member)).collect()),
            ("gone", gone.map(Value::Int).collect()),
            ("switched", self.state.adventure.switched.iter().copied().map(Value::Int).collect()),
        ];
        let mut record = Vec::from(lists.map(|(name, list)| (name.to_owned(), Value::List(list))));
        record.push(("entry_left".to_owned(), Value::Int(self.entry_progress() as i64)));
        Value::Record(record)
    }

    fn entry_progress(&self) -> Progress {
        if self.state.flow.initialising.is_some() {
            Progress::InActInit
        } else if !self.state.adventure.scripts_have_run {
            Progress::BeforeScripts
        } else if self.memory.is_running(self.state.adventure.entry) {
            Progress::InEntryScript
        } else {
            Progress::Done
        }
    }
}
