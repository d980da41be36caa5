//! The screens' part in a frame.

use super::{Game, Step};
use crate::physics;
use crate::picture::{Colour, Palette, Rect};
use crate::registers as reg;
use crate::screen::{self, Canvas, Extent, Scene, Visitor};
use crate::script::{Event, Object, TaskSetup, fields};
use crate::sim::Sim;

/// An object that handles any of these is a boundary.
const BOUNDARY_EVENTS: [Event; 3] = [Event::Enter, Event::Inside, Event::Leave];

impl Game {
    /// Sets the registers that describe the screen, before frame 0.
    pub(super) fn start_screens(&mut self) {
        let [width, height] = self.sim.content.assets.game.resolution;
        self.sim.memory.set_reg(reg::SCREEN_ACTUAL_WIDTH, width as i32);
        self.sim.memory.set_reg(reg::SCREEN_ACTUAL_HEIGHT, height as i32);
        self.enter_screens();
    }

    /// Resets viewports, bounds, looping, offsets, bounce, palette, water and freeze flags for a level.
    pub(super) fn enter_screens(&mut self) {
        let Sim { state, memory, level, .. } = &mut self.sim;
        state.screen.enter_level(memory, &level.screen);
        let unmet = level.conditions.iter().filter(|(_, condition)| !condition.holds(memory));
        state.screen.absent = unmet.map(|(id, _)| *id).collect();
    }

    /// Boundary events, bounds, viewports, looping, and palette and tile animation.
    pub(super) fn update_screens(&mut self) -> Step {
        if self.sim.state.flow.initialising.is_none() {
            self.send_boundary_events()?;
        }
        let extents = self.player_extents();
        let Sim { state, memory, level, .. } = &mut self.sim;
        state.screen.move_views(memory, &level.screen, extents);
        state.screen.animate(memory);
        Ok(())
    }

    /// A fade that a pause handler began goes on during the pause.
    pub(super) fn update_paused_screens(&mut self) {
        let fade = &mut self.sim.state.screen.fade;
        if fade.runs_paused {
            fade.advance();
        }
    }

    pub(super) fn advance_bounce(&mut self) {
        screen::advance_bounce(&mut self.sim.memory);
    }

    fn player_extents(&self) -> [Option<Extent>; 2] {
        self.players().map(|player| player.map(|player| self.extent(player)))
    }

    /// An object's box, or its position if it has none.
    fn extent(&self, object: Object) -> Extent {
        let memory = &self.sim.memory;
        match physics::hit_box(memory, &self.sim.content.assets, object) {
            Some(area) => [area.span(0), area.span(1)],
            None => [fields::X, fields::Y].map(|field| [memory.get(object, field); 2]),
        }
    }

    /// Tests each boundary in spawn order, against player 0 and then player 1.
    fn send_boundary_events(&mut self) -> Step {
        let memory = &self.sim.memory;
        if BOUNDARY_EVENTS.iter().all(|&event| memory.listeners(event).is_empty()) {
            return Ok(());
        }
        let mut boundaries = std::mem::take(&mut self.sim.screen.boundaries);
        boundaries.clear();
        boundaries.extend(BOUNDARY_EVENTS.iter().flat_map(|&event| memory.listeners(event)));
        boundaries.sort_by_key(|&object| memory.reference(object));
        boundaries.dedup();
        let (extents, activity) = (self.player_extents(), self.activity());
        let visitors = self.sim.state.screen.visits.begin(memory, extents);
        for &boundary in &boundaries {
            if activity.is_active(&self.sim.memory, boundary) {
                self.test_boundary(boundary, &visitors)?;
            }
        }
        self.sim.screen.boundaries = boundaries;
        Ok(())
    }

    fn test_boundary(&mut self, boundary: Object, visitors: &[Visitor; 2]) -> Step {
        let area = self.extent(boundary);
        for (number, visitor) in visitors.iter().enumerate() {
            let Sim { state, memory, level, screen, .. } = &mut self.sim;
            let may_fire = || {
                let (id, class) = (memory.get(boundary, fields::MAP_ID), memory.class_of(boundary));
                let placement =
                    level.placements.iter().find(|p| i64::from(p.id) == id && p.class == class);
                placement
                    .and_then(|placement| placement.fires_if.as_ref())
                    .is_none_or(|condition| condition.holds(memory))
            };
            for &event in state.screen.visits.test(
                memory,
                screen.boundary,
                (boundary, area),
                visitor,
                may_fire,
            ) {
                self.as_player(number, |game| {
                    game.send_to(boundary, event, TaskSetup::default(), &[number as i64])
                })?;
            }
        }
        Ok(())
    }

    /// Runs `draw` for each screen, and describes the picture if asked to. It leaves the state as it was.
    pub(super) fn draw_screens(&mut self, describe: bool) -> Step {
        self.sim.screen.painting.begin_frame(describe);
        let outcome = (0..screen::screen_count(&self.sim.memory))
            .try_for_each(|screen| self.run_draw(screen));
        screen::select_screen(&mut self.sim.memory, 0);
        outcome?;
        if describe {
            let Sim { content, memory, state, level, screen, .. } = &mut self.sim;
            let scene = Scene {
                assets: &content.assets,
                memory,
                state: &state.screen,
                level: &level.screen,
                map: level.map.as_deref(),
                painting: &screen.painting,
                fps: self.fps,
            };
            screen.describer.describe(&scene, &mut self.picture);
        }
        Ok(())
    }

    /// Runs the game's `draw` and then the objects'. Frozen objects still draw.
    fn run_draw(&mut self, screen: usize) -> Step {
        screen::select_screen(&mut self.sim.memory, screen);
        for at in 0..self.program.handlers(Event::Draw).len() {
            let handler = self.program.handlers(Event::Draw)[at];
            if handler.zone.is_none_or(|only| only == self.sim.level.zone) {
                self.sim.screen.painting.begin_handler(screen, Canvas::Screen, None);
                self.call(handler.function, None, TaskSetup::default(), &[])?;
            }
        }
        let count = self.sim.memory.listeners(Event::Draw).len();
        if count == 0 {
            return Ok(());
        }
        let (activity, players) = (self.activity(), self.players());
        for at in 0..count {
            let memory = &self.sim.memory;
            let object = memory.listeners(Event::Draw)[at];
            if !activity.is_in_range(memory, object) {
                continue;
            }
            let canvas = if memory.is_status(object) { Canvas::Screen } else { Canvas::Level };
            self.sim.screen.painting.begin_handler(screen, canvas, Some(object));
            let draw =
                |game: &mut Self| game.send_to(object, Event::Draw, TaskSetup::default(), &[]);
            match players.iter().position(|&player| player == Some(object)) {
                Some(number) => self.as_player(number, draw)?,
                None => draw(self)?,
            };
        }
        Ok(())
    }
}

/// What the inspector shows and edits.
impl Game {
    /// Each screen's part of the picture, and the level's pixel at its top left corner.
    pub fn screens(&self) -> Vec<(Rect, [i64; 2])> {
        let memory = &self.sim.memory;
        (0..screen::screen_count(memory)).map(|screen| screen::place_of(memory, screen)).collect()
    }

    /// The level's palettes, above water.
    pub fn palettes(&self) -> Vec<Palette> {
        let (state, level) = (&self.sim.state.screen, &self.sim.level.screen);
        let colours = |id| state.palette.shown(&level.colours, id as u8, Colour::CLEAR).entries;
        (0..level.colours.count()).map(|id| Palette(colours(id).map(|entry| entry.dry))).collect()
    }

    pub fn set_palette_colour(&mut self, palette: u8, index: u8, colour: Colour) {
        let Sim { state, level, .. } = &mut self.sim;
        state
            .screen
            .palette
            .edit(&level.screen.colours, palette, index, |entry| entry.dry = colour);
    }
}
