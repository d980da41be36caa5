//! Changing a game's files while it runs.

use runtime_core::game::{Game, Start};

use super::{content, game, run};

#[test]
fn variables_and_objects_are_kept_by_name() {
    let mut game = game(
        r#"
        var rings = 0
        var pet: Dog
        object Cat {}
        object Dog { var name = ""; var speed = 1; var age = 0; var noise = "woof" }
        on act_init { spawn(Cat, 0, 0); pet = spawn(Dog, 5, 0, name: "Rex {act}") }
        on update { rings += 1; pet.age += 1 }"#,
    );
    run(&mut game, 3);
    let edited = r#"
        var added = "new"
        var pet: Dog
        var rings = 100
        object Dog { var tricks = rings * 2; var age = 50; var speed = 4; var name = ""; var noise = "yap" }
        on update { print(added, rings, pet.name, pet.x, pet.age, pet.speed, pet.tricks, pet.noise, max_objects_used) }"#;
    game.reload(content(edited, &[])).unwrap();
    assert_eq!(run(&mut game, 1), "new 3 Rex 0 5 3 4 6 yap 1\n");
}

#[test]
fn a_waiting_script_goes_on_if_unchanged_and_restarts_if_changed() {
    let script = |extra: &str, word: &str| {
        format!(
            r#"{extra}
            script pause() {{ wait(1) }}
            object Dog {{ script steady(name: text) {{ for i in 0..9 {{ print(name, i, x); pause() }} }} }}
            script edited(from: int) {{ for i in from..9 {{ print("{word}", i); pause() }} }}
            on act_init {{ start spawn(Dog, 7, 0).steady("steady"); start edited(3) }}"#
        )
    };
    let mut game = game(&script("", "old"));
    run(&mut game, 2);
    game.reload(content(&script("object Ant {}\nfn more() { print(\"other text\") }", "new"), &[]))
        .unwrap();
    assert_eq!(run(&mut game, 2), "steady 2 7\nnew 3\nsteady 3 7\nnew 4\n");
}

#[test]
fn the_objects_of_an_edited_map_follow_it() {
    let with_map = |objects: &str| {
        let map = format!(
            r#"<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"><objectgroup name="o">{objects}</objectgroup></map>"#
        );
        let script = "object Dog { on update { y += 1; print(map_id, x, y) } }";
        content(script, &[("zone00/zone.toml", "[act.0]\nmap = \"a.tmx\""), ("zone00/a.tmx", &map)])
    };
    let dog = |id: u32, x: u32| format!(r#"<object id="{id}" class="Dog" x="{x}" y="0"/>"#);
    let mut game =
        Game::new(with_map(&(dog(1, 10) + &dog(2, 20) + &dog(3, 30))), Start::default()).unwrap();
    run(&mut game, 2);
    game.reload(with_map(&(dog(1, 10) + &dog(2, 25) + &dog(4, 40)))).unwrap();
    assert_eq!(run(&mut game, 1), "1 10 3\n2 25 1\n4 40 1\n");
}
