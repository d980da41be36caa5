//! Turns presses and releases, which come at any time, into what is down in each frame.

/// The changes that one input can have waiting. More, as from a spinning wheel, would play on
/// after the player has stopped.
const MAX_WAITING: usize = 4;

/// Lets each input change once a frame, so that a tap shorter than a frame is still seen.
#[derive(Debug)]
pub struct Latch<T> {
    down: Vec<T>,
    /// Each entry flips its input, in a later frame than the entry before it for that input.
    waiting: Vec<T>,
}

impl<T> Default for Latch<T> {
    fn default() -> Self {
        Self { down: Vec::new(), waiting: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Latch<T> {
    fn flips(&self, input: T) -> usize {
        self.waiting.iter().filter(|&&waiting| waiting == input).count()
    }

    /// Whether the input is down on the device, which the frames may have yet to hear.
    pub fn is_down(&self, input: T) -> bool {
        self.down.contains(&input) != (self.flips(input) % 2 == 1)
    }

    pub fn set(&mut self, input: T, down: bool) {
        if self.is_down(input) == down {
            return;
        }
        match self.waiting.iter().rposition(|&waiting| waiting == input) {
            Some(last) if self.flips(input) >= MAX_WAITING => drop(self.waiting.remove(last)),
            _ => self.waiting.push(input),
        }
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.waiting.clear();
    }

    /// Starts a frame, and gives what is down in it.
    pub fn next_frame(&mut self) -> &[T] {
        let mut flipped = Vec::new();
        self.waiting.retain(|&input| {
            let must_wait = flipped.contains(&input);
            if !must_wait {
                flipped.push(input);
            }
            must_wait
        });
        for input in flipped {
            match self.down.iter().position(|&down| down == input) {
                Some(at) => drop(self.down.remove(at)),
                None => self.down.push(input),
            }
        }
        &self.down
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames_after(changes: impl IntoIterator<Item = bool>) -> [bool; 6] {
        let mut latch = Latch::default();
        changes.into_iter().for_each(|down| latch.set('a', down));
        std::array::from_fn(|_| latch.next_frame() == ['a'])
    }

    #[test]
    fn taps_within_one_frame_are_each_seen() {
        assert_eq!(frames_after([true, false]), [true, false, false, false, false, false]);
        assert_eq!(frames_after([true, false, true, true]), [true, false, true, true, true, true]);
    }

    #[test]
    fn a_flood_of_taps_ends_soon_and_as_the_input_really_is() {
        let flood = |count| frames_after((0..count).map(|n| n % 2 == 0));
        assert_eq!(flood(100), [true, false, true, false, false, false]);
        assert_eq!(flood(101), [true, false, true, true, true, true]);
    }
}
