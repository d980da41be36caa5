//! The sound commands.

use super::Topic;

pub const TOPICS: &[Topic] = &[];
