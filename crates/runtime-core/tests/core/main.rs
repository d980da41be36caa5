//! Tests of the simulation through its public interface.

mod sound;
