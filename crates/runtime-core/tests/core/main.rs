//! Tests of the simulation through its public interface.

mod adventure;
mod sound;
