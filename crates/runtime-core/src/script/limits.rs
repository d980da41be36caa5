//! The limits of the language. Each is far above what a real game needs, and exists so that a
//! mistake ends in a message and not in a hang or a crash.

/// The memory is this many words, a power of two so that masking an address checks it. The system
/// gives pages only as they are touched.
pub(super) const MEMORY_WORDS: usize = 1 << 24;
/// The stack starts at address 0, so a waiting script resumes at the addresses that it left.
pub(super) const CONSTANTS_START: u32 = 1 << 20;
/// Everything from here on is state.
pub(super) const STATE_START: u32 = 1 << 22;

/// No call may begin past this many words of stack, which is some 100,000 calls deep.
pub const MAX_STACK_WORDS: u32 = 1 << 19;
/// The most words in one function's parameters and locals. A frame fits above the deepest call.
pub const MAX_FRAME_WORDS: u32 = CONSTANTS_START - MAX_STACK_WORDS;
/// The most words in all constant tables together.
pub const MAX_CONSTANT_WORDS: u32 = STATE_START - CONSTANTS_START;
/// The most words in one array, struct or object.
pub const MAX_VALUE_WORDS: u32 = 1 << 22;
/// One budget for variables, objects, text and waiting scripts, so that limits cannot multiply.
pub const MAX_STATE_BYTES: usize = 64 << 20;

/// A handle keeps the object's slot in this many low bits.
pub(super) const SLOT_BITS: u32 = 18;
pub const MAX_OBJECTS: usize = 1 << SLOT_BITS;
pub const MAX_RUNNING_SCRIPTS: usize = 1 << 18;
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// The work allowed in a frame. A call or a turn of a short loop costs 1.
pub const WORK_PER_FRAME: i64 = 50_000_000;
/// A loop's turn or a call costs 1 more for each this many instructions in the loop or function.
pub(super) const INSTRUCTIONS_PER_WORK: u32 = 64;
/// For that, a command or the making of a text counts as this many instructions.
pub(super) const INSTRUCTIONS_PER_COMMAND: u32 = 8;
/// Copying or scanning this many words costs 1.
pub(super) const WORDS_PER_WORK: usize = 16;

/// How deep expressions, blocks and types may nest. Each operator of a chain is one level.
pub const MAX_NESTING: usize = 500;
/// How deep the checker may recurse, through nesting and constants that are defined by constants.
pub const MAX_CHECK_DEPTH: usize = 2000;
/// How deep structs and arrays may hold each other, and how long a line of inheritance may be.
pub const MAX_TYPE_DEPTH: usize = 64;
/// The most fields in a struct, members in an enum, or parameters.
pub const MAX_MEMBERS: usize = 4096;
/// The most variables whose changes a game asks about.
pub const MAX_WATCHES: usize = 4096;
pub const MAX_CLASSES: usize = 1 << 14;
/// The most bytes of script in one game, some 400,000 lines.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;
/// A `for` loop or a `[T]` parameter sees a copy of an array that may change under it, up to this
/// many words. A larger array is read in place.
pub const MAX_COPIED_WORDS: u32 = 1 << 16;
/// A run lists at most this many errors, since later ones mostly follow from earlier ones.
pub const MAX_ERRORS: usize = 1000;
