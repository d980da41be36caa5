//! Plays a game with no window and no devices, as fast as the machine can.

use runtime_core::input::InputRecord;
use runtime_render::Renderer;

use crate::cli::Run;
use crate::console::Fallible;
use crate::session::Session;

pub fn play(session: &mut Session, options: &Run) -> Fallible {
    let renderer = options.render_all.then(|| Renderer::new(options.renderer.into()));
    let mut renderer = renderer.transpose()?;
    while !session.is_over() {
        let drawn = session.step(InputRecord::default(), options.render_all)?;
        if let Some(renderer) = renderer.as_mut().filter(|_| drawn) {
            renderer.render(session.game.picture())?;
        }
    }
    Ok(())
}
