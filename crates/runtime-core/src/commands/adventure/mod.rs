//! The adventure commands.

use super::Topic;

pub const TOPICS: &[Topic] = &[];
