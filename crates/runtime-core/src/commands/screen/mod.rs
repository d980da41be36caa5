//! The screen commands.

use super::Topic;

pub const TOPICS: &[Topic] = &[];
