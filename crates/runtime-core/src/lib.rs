//! hblank's simulation. It knows no window, GPU or audio device.
//!
//! A frame is a pure function of the state and an input record: see [`game::Game::step`]. Modules
//! import only from those in the groups above them here.

pub mod diagnostic;
pub mod input;
pub mod picture;
pub mod registers;

pub mod assets;

pub mod sound;

pub mod script;

pub mod save;
pub mod screen;

pub mod physics;

pub mod adventure;

pub mod sim;

pub mod commands;

pub mod game;
