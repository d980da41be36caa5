//! E02's game registers.

use super::{Reg, registers};

/// The bits that describe the host and not the game, which the state's hash leaves out.
pub const HOST_BITS: [(Reg, i64); 7] = [
    (HOST_PLATFORM, -1),
    (VSYNC, -1),
    (GAME_FLAGS, FPS_DISPLAY_FLAG as i64),
    (FRAME_SKIP_COUNT, -1),
    (FRAME_SKIP, -1),
    (FRAME_LOCK, -1),
    (PIC_COUNT, -1),
];

/// The bits of [`GAME_FLAGS`].
pub const FPS_DISPLAY_FLAG: i32 = 1;
pub const XM_SONG_FLAG: i32 = 2;

registers!(GAME_REGISTERS = game {
    /// 0 for one screen, 2 for split screen.
    0 SCREEN_MODE "screen_mode", read_only "use `set_screen_mode(mode)`";
    /// The screen being drawn: 0 is the only or top one, 1 the bottom one.
    1 CURR_SCREEN "curr_screen", read_only "the runtime sets it for each screen's `draw`; `set_screen_mode(mode)` chooses the screens";
    /// Bit 0 freezes palette animation, 1 tile animation, 3 all objects, and 28 to 31 the objects whose `flags` have the same bit.
    2 FREEZE_OBJECTS "freeze_objects";
    /// The current act. A write takes effect when `in_level` is set to 0.
    3 ACT "act";
    /// The current zone. A write takes effect when `in_level` is set to 0.
    4 ZONE "zone";
    /// The previous level's act until `act_init` ends, and then the current one.
    5 LAST_ACT "last_act";
    /// The previous level's zone until `act_init` ends, and then the current one.
    6 LAST_ZONE "last_zone";
    /// 0 until `act_init` ends, and then 1. Writing 0 loads `zone` and `act` at the next frame.
    7 IN_LEVEL "in_level";
    /// 1 on Windows, 2 on Linux, 3 on macOS.
    8 HOST_PLATFORM "host_platform", read_only "it describes the computer, and no command changes it";
    /// The player being processed, 0 or 1.
    9 CURR_PLAYER "curr_player", read_only "use `set_curr_player(n)`";
    /// The `xx` of the `Zxx` effect that raised `xm_event`.
    10 XM_EFFECT_PARAM "xm_effect_param";
    /// The tiles needed to cover one screen's width.
    11 TILES_LENGTH_X "tiles_length_x", read_only "it follows `resolution` in game.toml and the map's tile size";
    /// The tiles needed to cover one screen's height.
    12 TILES_LENGTH_Y "tiles_length_y", read_only "it follows `resolution` in game.toml and `set_screen_mode(mode)`";
    /// The width of one screen's view.
    13 SCREEN_ACTIVE_WIDTH "screen_active_width", read_only "set `resolution` in game.toml";
    /// The height of one screen's view, which split screen halves.
    14 SCREEN_ACTIVE_HEIGHT "screen_active_height", read_only "it follows `resolution` in game.toml and `set_screen_mode(mode)`";
    /// The width of the game's resolution.
    15 SCREEN_ACTUAL_WIDTH "screen_actual_width", read_only "set `resolution` in game.toml";
    /// The height of the game's resolution.
    16 SCREEN_ACTUAL_HEIGHT "screen_actual_height", read_only "set `resolution` in game.toml";
    /// `vpxr` of the current screen.
    17 MAIN_VPX "mainvpx";
    /// `vpyr` of the current screen.
    18 MAIN_VPY "mainvpy";
    /// The level X at the left edge of each screen.
    19 & 20 VPXR "vpxr";
    /// The level Y at the top edge of each screen.
    21 & 22 VPYR "vpyr";
    /// The left bound of each player and camera.
    23 & 24 LEVEL_BOUND_X1 "level_bound_x1";
    /// The top bound.
    25 & 26 LEVEL_BOUND_Y1 "level_bound_y1";
    /// The right bound, exclusive.
    27 & 28 LEVEL_BOUND_X2 "level_bound_x2";
    /// The bottom bound, exclusive.
    29 & 30 LEVEL_BOUND_Y2 "level_bound_y2";
    /// Where the left bound is going. A bound jumps while out of view, and moves 2 pixels a frame in view.
    31 & 32 TARGET_LEVEL_BOUND_X1 "target_level_bound_x1";
    /// Where the top bound is going.
    33 & 34 TARGET_LEVEL_BOUND_Y1 "target_level_bound_y1";
    /// Where the right bound is going.
    35 & 36 TARGET_LEVEL_BOUND_X2 "target_level_bound_x2";
    /// Where the bottom bound is going.
    37 & 38 TARGET_LEVEL_BOUND_Y2 "target_level_bound_y2";
    /// 1 makes the segment between the left and right bounds loop.
    39 & 40 X_LOOP_ACTIVE "x_loop_active";
    /// 1 makes the segment between the top and bottom bounds loop.
    41 & 42 Y_LOOP_ACTIVE "y_loop_active";
    /// Added to the viewport's X for planes that have parallax. Looping adjusts it.
    43 & 44 BG_OFFSET_X "bg_offset_x";
    /// Added to the viewport's Y for planes that have parallax. Looping adjusts it.
    45 & 46 BG_OFFSET_Y "bg_offset_y";
    /// The width of the looping segment, which `set_player_target_bounds` sets.
    47 & 48 X_LOOP_SIZE "x_loop_size";
    /// The height of the looping segment, which `set_player_target_bounds` sets.
    49 & 50 Y_LOOP_SIZE "y_loop_size";
    /// The level palette on display.
    51 CURR_PALETTE "curr_palette", read_only "use `switch_palette(id)`";
    /// Shakes the picture sideways: 4 gives the offsets 4, -4, 3, -3 and so on to 0.
    52 VPX_BOUNCE "vpx_bounce";
    /// Shakes the picture up and down in the same way.
    53 VPY_BOUNCE "vpy_bounce";
    /// The level Y from which the underwater colours apply.
    54 WATER_LEVEL "water_level";
    /// Goes up by 1 at the end of each frame that is not paused.
    55 FRAME_COUNTER "frame_counter";
    /// The frames from a press to its first repeat.
    245 KEY_INITIAL_DELAY "key_initial_delay" = 20;
    /// The frames between one repeat and the next.
    246 KEY_REPEAT_DELAY "key_repeat_delay" = 4;
    /// 0 off, 1 in fullscreen only, 2 in a window only, 3 always.
    247 VSYNC "vsync" = 1;
    /// Bit 0 shows the frame rate. Bit 1 is set while the song is an XM module.
    248 GAME_FLAGS "game_flags";
    /// Counts up to `frame_skip` and starts again. A frame is drawn when it is 0.
    249 FRAME_SKIP_COUNT "frame_skip_count";
    /// The frames left undrawn after each drawn one.
    250 FRAME_SKIP "frame_skip";
    /// 0 runs 60 frames a second, and 1 as many as the computer can.
    251 FRAME_LOCK "frame_lock";
    /// The number of the next screenshot.
    252 PIC_COUNT "piccount";
    /// 0 runs and 1 is paused. A greater n runs n more frames and then pauses.
    253 GAME_PAUSED "game_paused";
    /// The live objects, frozen or not, apart from status objects.
    254 MAX_OBJECTS_USED "max_objects_used", read_only "it counts objects, so use `spawn` and `destroy`";
});
