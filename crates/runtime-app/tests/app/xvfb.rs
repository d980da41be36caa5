//! A private X server, and real keys and clicks in it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::support::{PATIENCE, Ran, Running, Sandbox};

pub struct Xvfb {
    server: Child,
    pub display: String,
}

impl Xvfb {
    /// Starts a server on a free display, and waits until it is ready.
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24".split(' '));
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.expect("Xvfb is installed, as tests/run makes sure");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { server, display: format!(":{}", number.trim()) }
    }

    /// `hblank` on this display, with no sound.
    pub fn command(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        let mut command = sandbox.command(arguments);
        command.arg("--mute").env("DISPLAY", &self.display);
        command
    }

    /// Starts a game that prints `ready`, and gives its window the focus.
    pub fn play(&self, sandbox: &Sandbox, arguments: &str) -> Running {
        let mut command = self.command(sandbox, arguments);
        command.env("HBLANK_LOG", "hblank=debug");
        let game = Running::start(command);
        game.until("ready");
        self.xdotool(&format!("windowfocus --sync {}", self.window()));
        game
    }

    /// The ID of the only game's window.
    pub fn window(&self) -> String {
        self.xdotool("search --sync --onlyvisible --name .").trim().to_owned()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("timeout");
        command.args([&PATIENCE.as_secs().to_string(), "xdotool"]).args(arguments.split(' '));
        Ran::from(command.env("DISPLAY", &self.display)).ok()
    }
}

impl Drop for Xvfb {
    /// Asks the server to end, so that it removes its socket.
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}
