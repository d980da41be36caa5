//! Tests of the simulation through its public interface.

mod adventure;
mod physics;
mod reference;
mod script;
mod sound;
