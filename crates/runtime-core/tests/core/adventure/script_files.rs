//! `.scr` files as people write them, well and badly.
//!
//! The random test is seeded. For a long run, set `HBLANK_FUZZ` to a number of cases.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use runtime_core::game::{Content, Game, Start};

use super::{files, play, start};

const SHOW: &str = "script show() { print(R1) }";

#[test]
fn every_layout_of_a_file_gives_the_same_scripts() {
    let body = "1\n\"Change BinVar\",1,7\n\"Load Script\",2\n\"End Script\"\n2\n\
                \"Call Script\",\"show\"\n\"End Script\"";
    for header in ["2\n", "2\n9\n61\n", "2\n46\n1\n", "2 46 197\n", ""] {
        let plain = format!("{header}{body}");
        let layouts = [
            plain.replace('\n', "\r\n"),
            plain.replace('\n', " \t\n\n  ").replace(',', " , "),
            format!("\u{FEFF}// A comment.\n{plain}\r\n\x1A"),
            plain,
        ];
        for scr in layouts {
            let mut game = start(files(&scr, SHOW));
            assert_eq!(game.content().warnings, [], "{scr}");
            assert_eq!(play(&mut game, 1).unwrap(), "7\n", "{scr}");
        }
    }
}

#[test]
fn a_mistake_gets_its_file_and_line_and_what_was_meant() {
    let cases = [
        (r#""Chose Actor",1"#, r#"did you mean `"Choose Actor"`"#),
        (r#""fade in""#, r#"did you mean `"Fade In"`"#),
        (r#""Walk To",1,2,3"#, r#"did you mean `"Actor Walk To"`"#),
        ("Wait,1", r#"did you mean `"Wait"`"#),
        (r#""Place Actor",5"#, r#"write "Place Actor",<x>,<y>"#),
        (r#""Say",1,"Hello"#, "no closing"),
        (r#""Say",1,5"#, "<text> must be between"),
        (r#""Wait",-1"#, "0 or more"),
        (r#""INC BV",1.5"#, "a whole number"),
        (r#""INC BV",256"#, "`user_registers`"),
        (r#""Change BinVar",1,99999999999"#, "32 bits"),
        (r#""ELSE""#, "no `IF`"),
        (r#""BLOCK""#, "no `END BLOCK`"),
        (r#""END BLOCK""#, "no `BLOCK`"),
        (r#""Load Script","shwo""#, "did you mean `show`"),
    ];
    for (line, wanted) in cases {
        let scr = format!("1\n1\n\n{line}\n\"End Script\"\n");
        let found = Content::check(files(&scr, SHOW));
        let [fault] = &found[..] else { panic!("{line} gave {found:?}") };
        let report = fault.to_string();
        assert!(fault.is_error() && report.contains("zone00/1.scr:4:"), "{report}");
        assert!(report.contains(wanted), "{report}");
    }
}

#[test]
fn one_run_reports_the_mistakes_of_every_script() {
    let scr = "3\n1\n\"Fade In\"\n2\n\"Fade Inn\"\n\"End Script\"\n2\n\"End Script\"\n";
    let found = Content::check(files(scr, ""));
    let lines: Vec<_> = found.iter().map(|fault| fault.place.as_ref().unwrap().line).collect();
    assert_eq!(lines, [3, 5, 7], "{found:?}");
}

#[test]
fn blocks_nest_to_the_limit_and_no_further() {
    let nested = |depth| {
        let [open, close] = ["\"IF BV Equals\",0,0\n\"BLOCK\"\n", "\"END BLOCK\"\n"];
        let (open, close) = (open.repeat(depth), close.repeat(depth));
        files(&format!("1\n1\n{open}\"Call Script\",\"show\"\n{close}\"End Script\""), SHOW)
    };
    assert_eq!(play(&mut start(nested(100)), 1).unwrap(), "0\n");
    assert!(Content::check(nested(50_000))[0].message.contains("may nest 100 deep"));
}

#[test]
fn a_hundred_scripts_run_at_once() {
    let starts = "\"Load Script\",2\n".repeat(100);
    let scr = format!(
        "2\n1\n{starts}\"Wait\",.2\n\"Call Script\",\"show\"\n\"End Script\"\n\
         2\n\"Wait\",.1\n\"INC BV\",1\n\"End Script\""
    );
    assert_eq!(play(&mut start(files(&scr, SHOW)), 13).unwrap(), "100\n");
}

/// Lines with `#` for a number, which the random test puts together and then damages.
const LINES: &str = r#""Say",#,"A~b, {c}"|"End Dialogue"|"Choose Actor",#|"Place Actor",#,#
    |"Load Costume",#,#,#|"Set Frames",#,#,#,#|"Do Animation",#|"Stop Animation"|"Set Delay",#
    |"Ego Face Actor",#|"Actor Face Ego",#|"Actor Face Actor",#,#|"Add To Inventory",#
    |"Load Level",#|"Set TopX",#|"Change BinVar",#,#|"BinVar Status",#|"Wait",.02
"Load Script",#,#|"Wait",#|"Fade In"|"Ego Animating",#|"Set Current Poly",#,#|"INC BV",#
    |"IF BV Less",#,#|"IF BV GE",#,#
"BLOCK"
"DEC BV",#
"END BLOCK"
"ELSE"|"Actor Walk To",#,#,#|"Walk To Object",#,#|"Set Direction",#,#|"Set Head Direction",#,#
    |"Set ZIndex",#,#|"Close Files"|"End Script""#;
const NUMBERS: [&str; 6] = ["-1", "-2", "255", "2147483647", "-2147483648", "1e300"];
const DAMAGE: [&str; 10] = ["\"", ",", "\n", "\r", "é", "\0", "-", "\n2\n", ".", "\"BLOCK\"\n"];

#[test]
fn no_file_makes_loading_or_playing_panic() {
    let cases = std::env::var("HBLANK_FUZZ").map_or(40, |cases| cases.parse().unwrap());
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]);
    let mut roll = |sides: usize| random.next_u32() as usize % sides;
    let lines: Vec<_> = LINES.split('|').collect();
    let mut played = 0;
    for _ in 0..cases {
        let mut scr = String::from("3\n");
        for number in 1..=3 {
            let body: Vec<_> = (0..roll(12)).map(|_| lines[roll(lines.len())]).collect();
            scr += &format!("{number}\n{}\n\"Fade Out\"\n\"End Script\"\n", body.join("\n"));
        }
        while scr.contains('#') {
            let small = roll(4).to_string();
            scr = scr.replacen('#', NUMBERS.get(roll(200)).unwrap_or(&&*small), 1);
        }
        for _ in 0..roll(6).saturating_sub(2) {
            let at = scr.floor_char_boundary(roll(scr.len()));
            let end = scr.floor_char_boundary(at + roll(4));
            scr.replace_range(at..end, DAMAGE[roll(DAMAGE.len())]);
        }
        match Content::load(files(&scr, "")) {
            Ok(content) => {
                play(&mut Game::new(content, Start::default()).unwrap(), 60).ok();
                played += 1;
            }
            Err(faults) => {
                let is_in_the_file = |report: String| report.contains("zone00/1.scr:");
                assert!(faults.iter().map(ToString::to_string).all(is_in_the_file), "{scr}");
            }
        }
    }
    assert!(played > cases / 10, "too few files were good enough to play");
}
