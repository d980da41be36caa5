/// A rectangle that gets `enter`, `inside` and `leave`. Any object can handle those: extend this one
/// to choose what they are tested against.
object Boundary {
    /// `Centre` or `Box` of a player, `Camera` for the centre of a screen's view, or `View` for all of it.
    var test: BoundaryTest = usual_boundary_test()
}

/// Fades the screens to a colour, and waits until they are covered.
script fade_out(frames: int = 30, colour: int = 0x000000) {
    fade_to(colour, frames)
    if frames > 0 { wait(frames) }
}

/// Fades the screens in from a colour, and waits until they are clear. The colour -1 is that of the
/// last fade, or black.
script fade_in(frames: int = 30, colour: int = -1) {
    fade_from(colour, frames)
    if frames > 0 { wait(frames) }
}
