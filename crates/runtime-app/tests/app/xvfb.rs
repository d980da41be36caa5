//! A private X server, and real keys and clicks in it.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{PATIENCE, Ran, Running, Sandbox};

pub struct Xvfb {
    server: Child,
    pub display: String,
    /// The server keeps its screen in a file here.
    screen: tempfile::TempDir,
}

impl Xvfb {
    /// Starts a server on a free display, and waits until it is ready.
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24".split(' '));
        let screen = tempfile::tempdir().unwrap();
        command.arg("-fbdir").arg(screen.path());
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.expect("Xvfb is installed, as tests/run makes sure");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { server, display: format!(":{}", number.trim()), screen }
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

    /// Waits until a pixel of the screen is `0xRRGGBB`. A window opens at the screen's top left.
    #[track_caller]
    pub fn await_colour(&self, [x, y]: [u32; 2], colour: u32) {
        let file = std::fs::File::open(self.screen.path().join("Xvfb_screen0")).unwrap();
        let pixels_start = file.metadata().unwrap().len() - 1280 * 800 * 4;
        let (deadline, mut pixel) = (Instant::now() + PATIENCE, [0; 4]);
        loop {
            file.read_exact_at(&mut pixel, pixels_start + u64::from(y * 1280 + x) * 4).unwrap();
            let seen = u32::from_le_bytes(pixel) & 0xFF_FFFF;
            if seen == colour {
                return;
            }
            assert!(Instant::now() < deadline, "{x}, {y} is {seen:06X}, and not {colour:06X}");
            std::thread::sleep(Duration::from_millis(5));
        }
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
