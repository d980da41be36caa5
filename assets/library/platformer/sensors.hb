/// What a sensor found.
struct Hit {
    /// Whether there is a surface within reach.
    found: bool,
    /// How far away it is: negative from inside the ground, and the reach if nothing was found.
    distance: float,
    /// In degrees clockwise from a flat floor, so ground that rises to the right is negative.
    angle: float,
    /// The `Solid` that it belongs to, or `none` for the terrain.
    solid: Object,
}

/// Looks from a point towards one side for the terrain or a `Solid`. Only looking down finds one-way
/// platforms.
fn sense(x: float, y: float, side: Side, reach: float = 32.0, layer: int = 0) -> Hit {
    var found = run_sensor(x, y, side, reach, layer)
    return Hit { found: found, distance: sensed_distance(), angle: sensed_angle(), solid: sensed_object() }
}
