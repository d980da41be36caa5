//! The story variables' three sizes, and those that the runtime writes.

use runtime_core::game::{Game, Start};

use super::{content, game, load, run, show};

#[test]
fn each_size_ends_at_its_last_normal_variable() {
    for (count, last) in [(256, 0x40FF), (288, 0x411F), (368, 0x416F)] {
        let def = format!("title = \"Test\"\nstory_variables = {count}");
        let script =
            |id: u32| format!("on update {{ reg_set({id}, 65537); print(reg_get({id})) }}");
        let mut game =
            Game::new(content(&script(last), &[("game.toml", &def)]), Start::default()).unwrap();
        assert_eq!(run(&mut game, 1), "1\n");
        assert!(
            show(&load(&script(last + 1), &[("game.toml", &def)]).err().unwrap())
                .contains("story_variables")
        );
    }
}

#[test]
fn the_runtime_counts_the_time_played_and_leaves_normal_variables_alone() {
    let mut game = game(
        "on update {
            if frame_counter == 61 * 60 {
                var touched = 0
                for id in 0x4070..0x4170 { touched += reg_get(id) }
                print(reg_get(0x4032), reg_get(0x4033), touched)
            }
        }",
    );
    assert_eq!(run(&mut game, 61 * 60 + 1), "1 1 0\n");
}
