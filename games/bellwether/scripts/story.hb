// The state of the story. It is kept in story variables, so that the maps can read it: an object
// with `needs_variable` and `needs_value` is there only while that variable has that value.

const TITLE = 0
const MILL = 1
const ORCHARD = 2
const WOOD = 3
const PASTURE = 4
const GREEN = 5
const POND = 6
const FAIRGROUND = 7

const CROOK_TAKEN = 0x4070
const WHEEL_TURNS = 0x4071
const APPLE_STATE = 0x4072
const HAT_TAKEN = 0x4073
const BRIDGE_OPEN = 0x4074
const BELL_STATE = 0x4075
const FAIR_BEGUN = 0x4076
const FLOUR_DELIVERED = 0x4077
const APPLE_DELIVERED = 0x4078

// The apple and the bell each start up a tree, at 0.
const FALLEN = 1
const PICKED_UP = 2

// These choose what the stand-in sprites 101 to 105 show...
const BAKER_LOOK = 0x4020
const MILLER_LOOK = 0x4021
const MAYOR_LOOK = 0x4022
const WARDEN_LOOK = 0x4023
const ADMIRAL_LOOK = 0x4024

// ...and these are the numbers, in game.toml, of the sprites that they change to.
const GLAD = 11
const AWAKE = 12
const HATTED = 13
const FED = 14
const BELLED = 15

fn is_set(variable: int) -> bool { return reg_get(variable) != 0 }
