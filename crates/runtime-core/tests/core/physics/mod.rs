//! Terrain, movers and the platform controller, played on maps that the tests draw.

mod controller;
mod curves;
mod safety;
mod stage;
mod terrain;
