//! The `hblank` executable: the host that gives the simulation its input, and shows, sounds and
//! stores what comes out.

mod audio;
mod check;
mod cli;
mod console;
mod controls;
mod dev;
mod feed;
mod headless;
mod menu;
mod new;
mod pack;
mod platform;
mod screenshot;
mod session;
mod settings;
mod store;
mod testing;
mod window;

use std::process::ExitCode;

use clap::CommandFactory;
use cli::{Cli, Command, Run};
use console::Fallible;
use session::Session;

fn main() -> ExitCode {
    let command = Cli::read();
    // The libraries' own warnings mean little to a player, so they are shown only on request.
    env_logger::init_from_env(env_logger::Env::new().filter_or("HBLANK_LOG", "off"));
    let Err(faults) = perform(command) else { return ExitCode::SUCCESS };
    faults.0.iter().for_each(console::report);
    ExitCode::FAILURE
}

fn perform(command: Command) -> Fallible {
    match command {
        Command::Run(options) => run(&options),
        Command::Check { game } => check::run(&game),
        Command::New { dir, template } => new::run(&dir, template),
        Command::Test(options) => testing::run(&options),
        Command::Pack { game, output, standalone } => pack::run(&game, &output, standalone),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hblank", &mut script);
            Ok(console::print(&String::from_utf8_lossy(&script))?)
        }
    }
}

fn run(options: &Run) -> Fallible {
    let Some(game) = options.game.clone().or_else(pack::own_game) else {
        Cli::refuse("name a game to play, or make one with `hblank new DIR`")
    };
    let mut session = Session::start(&game, options)?;
    let play = if options.headless { headless::play } else { window::play };
    let outcome = play(&mut session, options);
    session.finish(outcome, options)
}
