//! Times what is too short to time from outside a process, for `tests/bench/run`.
//!
//! Usage: `timings levels|snapshots|frames|tiers GAME`

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use runtime_core::assets::Files;
use runtime_core::game::{Content, Game, Start, Step};
use runtime_core::input::InputRecord;
use runtime_core::registers;

const REPEATS: usize = 500;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (timing, folder): (fn(Game) -> Step, _) = match &arguments[..] {
        [name, folder] if name == "levels" => (levels, folder),
        [name, folder] if name == "snapshots" => (snapshots, folder),
        [name, folder] if name == "frames" => (frames, folder),
        [name, folder] if name == "tiers" => (tiers, folder),
        _ => {
            eprintln!("usage: timings levels|snapshots|frames|tiers GAME");
            return ExitCode::from(2);
        }
    };
    let Err(faults) = open(Path::new(folder)).and_then(timing) else { return ExitCode::SUCCESS };
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    ExitCode::FAILURE
}

fn open(folder: &Path) -> Step<Game> {
    let files = Files::open(folder).map_err(|fault| vec![fault])?;
    Game::new(Content::load(files)?, Start { zone: None, act: None })
}

fn milliseconds(work: impl FnOnce() -> Step) -> Step<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

fn median_milliseconds(mut work: impl FnMut() -> Step) -> Step<f64> {
    let mut times = (0..REPEATS).map(|_| milliseconds(&mut work)).collect::<Step<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[REPEATS / 2])
}

fn step(game: &mut Game) -> Step {
    game.step(&InputRecord::default(), true)
}

/// A game played until it quits, first by the interpreter alone and then with the native tier.
fn tiers(game: Game) -> Step {
    for (name, has_native_tier) in [("interpreted", false), ("native", true)] {
        let content = Content::load(game.content().assets.files.clone())?;
        if !has_native_tier {
            content.program.native.force(false);
        }
        let mut game = Game::new(content, Start::default())?;
        let time = milliseconds(|| {
            while !game.output().quit {
                game.step(&InputRecord::default(), false)?;
            }
            Ok(())
        })?;
        print!("{name}={time} ");
    }
    println!();
    Ok(())
}

/// The whole frame in which each level loads, with its map and its song not yet read.
fn levels(mut game: Game) -> Step {
    step(&mut game)?;
    let content = game.content().clone();
    let zones = content.assets.zones.iter();
    let levels = zones.flat_map(|(&zone, def)| def.acts.keys().map(move |&act| (zone, act)));
    let start = (content.assets.game.start_zone, content.assets.game.start_act);
    for (zone, act) in levels.filter(|&level| level != start) {
        let wanted = [(registers::ZONE, zone), (registers::ACT, act), (registers::IN_LEVEL, 0)];
        for (register, value) in wanted {
            game.sim.write_register(register, value.into())?;
        }
        println!("zone={zone} act={act} ms={}", milliseconds(|| step(&mut game))?);
    }
    Ok(())
}

fn snapshots(mut game: Game) -> Step {
    (0..10).try_for_each(|_| step(&mut game))?;
    let kept = game.snapshot();
    let snapshot = median_milliseconds(|| {
        black_box(game.snapshot());
        Ok(())
    })?;
    let restore = median_milliseconds(|| {
        game.restore(black_box(&kept));
        Ok(())
    })?;
    let (snapshot, restore) = (snapshot * 1000.0, restore * 1000.0);
    println!("snapshot_us={snapshot} restore_us={restore} bytes={}", kept.bytes());
    Ok(())
}

fn frames(mut game: Game) -> Step {
    let first = milliseconds(|| step(&mut game))?;
    println!("first_ms={first} median_ms={}", median_milliseconds(|| step(&mut game))?);
    Ok(())
}
