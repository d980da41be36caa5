//! The sample script of TWIGZ's manual. It needs `HBLANK_SHARED`, and is skipped without.

use std::path::Path;

use runtime_core::game::Content;

use super::{files, play, start};

/// The manual prints the file as one line, with a space wherever a line ends.
fn sample() -> Option<String> {
    let path = Path::new(&std::env::var_os("HBLANK_SHARED")?).join("sources/twigz-scripts.txt");
    let manual = std::fs::read_to_string(path).unwrap();
    let line = manual.lines().find(|line| line.contains("\"End Script\" 2 ")).unwrap();
    let outside_quotes = |(at, part): (usize, &str)| match at % 2 {
        0 => part.replace(' ', "\r\n"),
        _ => part.to_owned(),
    };
    Some(line.split('"').enumerate().map(outside_quotes).collect::<Vec<_>>().join("\""))
}

#[test]
fn it_loads_with_a_warning_for_the_script_that_it_lacks() {
    let Some(sample) = sample() else { return };
    let content = Content::load(files(&sample, "")).unwrap();
    assert!(content.warnings.iter().any(|warning| warning.message.contains("no script 7")));

    let mut game = start(files(&sample, "on act_init { start run_script(4) }"));
    let line = 1 + sample.lines().position(|line| line.ends_with(",7")).unwrap();
    let fault = play(&mut game, 1).unwrap_err();
    assert!(fault.contains("no script 7") && fault.contains(&format!("1.scr:{line}")), "{fault}");
}

#[test]
fn scripts_1_and_2_set_the_room_up() {
    let Some(sample) = sample() else { return };
    let script = "
        on setup { R1 = 9 }
        on update {
            if frame_counter == 1 {
                print(ego.x, ego.y, ego.direction, ego.priority, ego.walk_area, ego_view_no)
                print(actor(2).x, actor(2).y, R1, has_item(4001), fade_amount() > 0.9)
            }
            if frame_counter == 40 { print(fade_amount()) }
        }";
    let printed = play(&mut start(files(&sample, script)), 41);
    assert_eq!(printed.unwrap(), "5 99 1 3 2 1\n75 75 0 true true\n0\n");
}

#[test]
fn script_3_has_its_seven_lines_spoken_in_turn() {
    let Some(sample) = sample() else { return };
    let script = r#"
        var heard = ""
        script converse() {
            wait(40)
            run_script(3)
            print("facing {ego.direction}")
        }
        on act_init { start converse() }
        on update {
            for who in all(Actor) {
                if who.speech != "" && who.speech != heard {
                    heard = who.speech
                    print("\"Say\",{who.number},\"{replace(heard, "\n", "~")}\"")
                }
            }
        }"#;
    let printed = play(&mut start(files(&sample, script)), 1500).unwrap();
    let mut wanted: Vec<_> = sample.lines().filter(|line| line.starts_with("\"Say\"")).collect();
    assert_eq!(wanted.len(), 7);
    wanted.push("facing 3");
    assert_eq!(printed.lines().collect::<Vec<_>>(), wanted);
}

#[test]
fn script_5_guards_one_line_with_each_if() {
    let Some(sample) = sample() else { return };
    for (six, one, wanted) in [(49, 5, "0 0\n"), (50, 6, "50 50\n")] {
        let script = format!(
            "script try() {{
                wait(1)
                R6 = {six}
                R1 = {one}
                run_script(5)
                wait(5)
                print(R6, vpxr[0])
            }}
            on act_init {{ start try() }}"
        );
        assert_eq!(play(&mut start(files(&sample, &script)), 9).unwrap(), wanted);
    }
}
