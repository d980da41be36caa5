//! Small games in temporary folders, and runs of the executable.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// How long a test waits for something that should happen at once, on a machine under load.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

/// A folder to run `hblank` in. It is the user's home too, so no test touches the real one.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A sandbox whose folder `game` holds a game of one script.
    pub fn with_game(script: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("game/game.toml", "title = \"Test Game\"\nresolution = [256, 224]\n");
        sandbox.write("game/main.hb", script);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `hblank` with arguments that are separated by spaces, and with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hblank"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.path("home")).env("XDG_DATA_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("HBLANK_LOG");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::from(&mut self.command(arguments))
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Ran {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    /// Checks that it ended with `status`, and that its output has each of `parts`.
    #[track_caller]
    pub fn ends(&self, status: i32, parts: &[&str]) {
        let text = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, Some(status), "{text}");
        for part in parts {
            assert!(text.contains(part), "no {part:?} in:\n{text}");
        }
    }
}

/// A run that is still going. Dropping it kills it.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    /// Starts a command, with both of its streams read as one.
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        let lines_read = BufReader::new(reader).lines().map_while(Result::ok);
        std::thread::spawn(move || lines_read.map(|line| sender.send(line)).all(|it| it.is_ok()));
        Self { child: command.spawn().unwrap(), lines }
    }

    /// Waits for a line that contains `part`, and gives the lines up to and with it.
    #[track_caller]
    pub fn until(&self, part: &str) -> Vec<String> {
        let (mut seen, deadline) = (Vec::new(), std::time::Instant::now() + PATIENCE);
        while seen.last().is_none_or(|line: &String| !line.contains(part)) {
            let left = deadline.checked_duration_since(std::time::Instant::now());
            match left.map(|left| self.lines.recv_timeout(left)) {
                Some(Ok(line)) => seen.push(line),
                _ => panic!("no {part:?} came, after {seen:#?}"),
            }
        }
        seen
    }

    /// Waits for it to succeed, and gives the rest of its lines.
    #[track_caller]
    pub fn finish(mut self) -> Vec<String> {
        let rest = Vec::from_iter(std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()));
        let ended = self.lines.try_recv() == Err(mpsc::TryRecvError::Disconnected);
        assert!(ended && self.child.wait().unwrap().success(), "{rest:#?}");
        rest
    }

    /// Kills it, and gives the rest of its lines.
    pub fn kill(mut self) -> Vec<String> {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        self.lines.iter().collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A PNG file's size and RGBA bytes.
pub fn read_png(path: &Path) -> ([u32; 2], Vec<u8>) {
    let mut png = png::Decoder::new(BufReader::new(fs::File::open(path).unwrap()));
    png.set_transformations(png::Transformations::ALPHA);
    let mut png = png.read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let frame = png.next_frame(&mut pixels).unwrap();
    ([frame.width, frame.height], pixels)
}
