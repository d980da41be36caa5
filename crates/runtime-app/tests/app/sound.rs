//! Sound from a script's command to a file, and to a sound server.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{PATIENCE, Running, Sandbox};
use crate::xvfb::Xvfb;

const LEVEL: i16 = 9000;

/// A game with one file as its song and its sound: a twentieth of a second at one level.
fn game(script: &str) -> Sandbox {
    let sandbox = Sandbox::with_game(script);
    let def = "title = \"Hum\"\n[music]\nhum = \"hum.wav\"\n[sounds]\nhum = \"hum.wav\"";
    sandbox.write("game/game.toml", def);
    let sample_format = hound::SampleFormat::Int;
    let format =
        hound::WavSpec { channels: 1, sample_rate: 48_000, bits_per_sample: 16, sample_format };
    let mut wav = hound::WavWriter::create(sandbox.path("game/hum.wav"), format).unwrap();
    (0..2400).for_each(|_| wav.write_sample(LEVEL).unwrap());
    wav.finalize().unwrap();
    sandbox
}

#[test]
fn a_sound_is_written_from_the_first_sample_of_the_frame_that_plays_it() {
    let sandbox = game("on update { if frame_counter == 2 { play_sound(\"hum\", pan: 1) } }");
    sandbox.run("game --headless --frames 7 --audio-out a.wav").ok();
    let wav = hound::WavReader::open(sandbox.path("a.wav")).unwrap();
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    let frames = [0, 0, LEVEL, LEVEL, LEVEL, 0, 0].map(|level| [0, level].repeat(800));
    assert!(samples == frames.concat());
}

#[test]
fn a_damaged_file_is_an_error_when_it_is_checked_or_played() {
    let sandbox = game("on setup { play_music(\"hum\") }");
    sandbox.write("game/hum.wav", &std::fs::read(sandbox.path("game/hum.wav")).unwrap()[..999]);
    for run in ["check game", "game --headless --frames 1"] {
        sandbox.run(run).ends(1, &["cannot play `hum.wav`", "cut off", "game.toml:3"]);
    }
}

/// Starts a PulseAudio server of the sandbox's own, and stops it once it has heard the song.
fn serve_until_heard(sandbox: &Sandbox) {
    let socket = sandbox.path("server.socket").display().to_string();
    let private = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        let home =
            ["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, sandbox.path("")));
        command.args(arguments.split(' ')).envs(home).env_remove("DISPLAY");
        command
    };
    let mut server =
        private("pulseaudio", "-n -v --exit-idle-time=-1 --use-pid-file=no --disable-shm");
    server.arg("--load=module-null-sink rate=48000 format=s16le norewinds=1");
    server.arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={socket}"));
    let server = Running::start(server);
    server.until("Daemon startup complete");
    let mut listener =
        private("parec", "-d null.monitor --format=s16le --rate=48000 --latency-msec=50");
    let mut listener =
        listener.arg(format!("--server=unix:{socket}")).stdout(Stdio::piped()).spawn().unwrap();
    let (mut sample, deadline) = ([0; 2], Instant::now() + PATIENCE);
    while i16::from_le_bytes(sample) != LEVEL && Instant::now() < deadline {
        listener.stdout.as_mut().unwrap().read_exact(&mut sample).unwrap();
    }
    listener.kill().unwrap();
    listener.wait().unwrap();
    assert_eq!(i16::from_le_bytes(sample), LEVEL);
}

#[test]
fn sound_comes_when_a_server_starts_and_again_when_it_restarts() {
    let sandbox = game("on setup {\n play_music(\"hum\")\n print(\"ready\")\n}");
    let socket = sandbox.path("server.socket");
    sandbox.write(
        "alsa.conf",
        format!("pcm.!default {{ type pulse server \"unix:{}\" }}", socket.display()),
    );
    let (x, mut command) = (Xvfb::start(), sandbox.command("game --renderer cpu --scale 1"));
    command.env("DISPLAY", &x.display).env("ALSA_CONFIG_PATH", sandbox.path("alsa.conf"));
    let game = Running::start(command);
    game.until("ready");
    serve_until_heard(&sandbox);
    serve_until_heard(&sandbox);
    assert_eq!(game.kill(), [""; 0], "a missing device is no cause for noise");
}
