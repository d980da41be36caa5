/// Half a turn, in radians.
const PI = 3.141592653589793

/// A whole turn, in radians.
const TAU = 2 * PI
