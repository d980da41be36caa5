//! The physics commands.

use super::Topic;

pub const TOPICS: &[Topic] = &[];
