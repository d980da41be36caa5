//! The special story variables, which the runtime writes.

use super::registers;

registers!(SPECIAL_STORY_VARIABLES = story {
    /// The steps that an adventure's ego has walked.
    0x30 STEPS_WALKED "steps_walked";
    /// The levels entered, restarts included.
    0x31 LEVELS_ENTERED "levels_entered";
    /// The whole minutes played, not counting pauses.
    0x32 MINUTES_PLAYED "minutes_played";
    /// The seconds played since the last whole minute.
    0x33 SECONDS_PLAYED "seconds_played";
    /// The zone that is loaded, which lets a title screen read a slot's.
    0x34 STORY_ZONE "story_zone";
    /// The act that is loaded.
    0x35 STORY_ACT "story_act";
    /// The times that this game has been saved.
    0x36 TIMES_SAVED "times_saved";
});
