//! AGI's special variables and flags.

use super::registers;

registers!(ROOM_VARIABLES = room {
    /// The current room, which is `act`.
    0 ROOM_NO "room_no";
    /// The room before this one.
    1 PREV_ROOM_NO "prev_room_no";
    /// The edge that ego touches: 0 none, 1 horizon, 2 right, 3 bottom, 4 left.
    2 EGO_EDGE_CODE "ego_edge_code";
    /// The score on the status line.
    3 SCORE "score";
    /// The number of another object that touches an edge.
    4 OBJECT_TOUCHING_EDGE "object_touching_edge";
    /// The edge that it touches.
    5 OBJECT_EDGE_CODE "object_edge_code";
    /// Where ego walks: 0 stands, 1 is north, and so on clockwise to 8.
    6 EGO_DIR "ego_dir";
    /// The best possible score.
    7 MAX_SCORE "max_score";
    /// The room left for assets, in lots of 256 bytes, up to 255.
    8 FREE_MEMORY "free_memory" = 255;
    /// Which typed word was unknown, counting from 1, or 0.
    9 UNKNOWN_WORD_NO "unknown_word_no";
    /// The twentieths of a second between cycles. At 0 there is one every frame.
    10 CYCLE_DELAY "cycle_delay";
    /// The clock's seconds.
    11 CLOCK_SECONDS "clock_seconds";
    /// The clock's minutes.
    12 CLOCK_MINUTES "clock_minutes";
    /// The clock's hours.
    13 CLOCK_HOURS "clock_hours";
    /// The clock's days.
    14 CLOCK_DAYS "clock_days";
    /// The stick's dead zone, in percent.
    15 JOYSTICK_SENSITIVITY "joystick_sensitivity" = 35;
    /// The number of ego's sprite. Writing it changes the sprite.
    16 EGO_VIEW_NO "ego_view_no";
    /// The kind of fault that raised `on error`.
    17 ERROR_CODE "error_code";
    /// The line of that fault, up to 255.
    18 ERROR_INFORMATION "error_information";
    /// The ASCII code of the key pressed in this cycle, or 0.
    19 KEY_PRESSED "key_pressed";
    /// 0, a PC.
    20 COMPUTER_TYPE "computer_type";
    /// The half seconds until the next message window closes. At 0 it waits for a key.
    21 WINDOW_CLOSE_TIME "window_close_time";
    /// The number of voices for sound effects.
    22 SOUND_TYPE "sound_type" = 32;
    /// The master volume, from 0 to 15.
    23 SOUND_VOLUME "sound_volume" = 15;
    /// The longest line that can be typed.
    24 MAX_INPUT_LENGTH "max_input_length" = 41;
    /// The item picked from the inventory, or 255 for Escape.
    25 SELECTED_INVENTORY_ITEM "selected_inventory_item";
    /// 0 and 1 are the CGA palettes, 2 Hercules, 3 EGA, and 4 leaves the picture alone.
    26 VIDEO_MODE "video_mode" = 4;
});

registers!(FLAGS = flag {
    /// Ego stands on water.
    0 EGO_ON_WATER "ego_on_water";
    /// Ego is hidden. Setting it hides ego.
    1 EGO_HIDDEN "ego_hidden";
    /// A line was entered in this cycle.
    2 INPUT_ENTERED "input_entered";
    /// Ego stands on a signal area.
    3 EGO_ON_SIGNAL "ego_on_signal";
    /// A `said` matched in this cycle.
    4 INPUT_ACCEPTED "input_accepted";
    /// This is the room's first cycle.
    5 ROOM_IS_NEW "room_is_new";
    /// The game was restarted.
    6 GAME_RESTARTED "game_restarted";
    /// Sound is on.
    9 SOUND_ON "sound_on" = 1;
    /// A save was restored.
    12 GAME_RESTORED "game_restored";
    /// The inventory screen picks an item.
    13 INVENTORY_PICKS "inventory_picks";
    /// Message windows do not block.
    15 WINDOWS_STAY_OPEN "windows_stay_open";
});
