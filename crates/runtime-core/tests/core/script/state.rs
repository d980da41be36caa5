//! Snapshots and the state's hash.

use runtime_core::game::Game;
use runtime_core::input::{InputRecord, Platform};

use super::{game, run, step};

const BUSY: &str = r#"
    var log = ""
    object Spark {
        var name = "spark {random(100)}"
        on setup { start fade() }
        script fade() {
            var before = name + pause(1 + random(5))
            log = slice(before + log, 0, 40)
            destroy(self)
        }
    }
    script pause(frames: int) -> text { wait(frames); return "{frames}" }
    on update { for i in 0..random(30) { spawn(Spark, i, 0) } }
    on draw { for spark in all(Spark) { draw_text("{spark.name} {log}", 0, 0) } }
"#;

fn hashes(game: &mut Game, frames: usize) -> Vec<u64> {
    (0..frames).map(|_| (run(game, 1), game.hash()).1).collect()
}

#[test]
fn a_restored_game_goes_the_same_way_again() {
    let mut game = game(BUSY);
    run(&mut game, 20);
    let snapshot = game.snapshot();
    let first = hashes(&mut game, 60);
    game.restore(&snapshot);
    assert_eq!(hashes(&mut game, 60), first);
    assert!(first.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn the_hash_leaves_out_the_host_and_which_frames_were_drawn() {
    let (mut plain, mut other) = (game(BUSY), game(BUSY));
    let registers = vec![(247, 3), (248, 1), (250, 3), (251, 1), (252, 9)];
    run(&mut plain, 1);
    step(
        &mut other,
        &InputRecord { registers, platform: Some(Platform::Windows), ..Default::default() },
    );
    assert_eq!(hashes(&mut plain, 80), hashes(&mut other, 80));
}

#[test]
fn the_hash_takes_all_nans_alike_and_sees_every_variable() {
    let hash = |value: &str| {
        hashes(&mut game(&format!("var zero = 0.0\nvar v = 0.0\non update {{ v = {value} }}")), 1)
    };
    assert_eq!(hash("zero / zero"), hash("-(zero / zero)"));
    assert_ne!(hash("zero + 1"), hash("zero + 2"));
}
