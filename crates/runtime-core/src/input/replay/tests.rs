use proptest::prelude::*;

use super::*;
use crate::input::{Buttons, StoredFile, WriteResult};

const EXAMPLE: &str = "# frame or inclusive range, then what happens
10-70   right a             # buttons
30      p2 left
80      click 120 96
90      type look at tree   # these characters, then Enter
95      key escape
";

fn parse(source: &str) -> Replay {
    Replay::parse("test.replay", source).unwrap_or_else(|errors| panic!("{}", errors[0]))
}

fn errors(source: &str) -> Vec<String> {
    let errors = Replay::parse("test.replay", source).expect_err("the replay is bad");
    errors.iter().map(Diagnostic::to_string).collect()
}

fn records(replay: &Replay) -> Vec<InputRecord> {
    (0..replay.frames()).map(|frame| replay.record(frame)).collect()
}

fn record_all(records: &[InputRecord]) -> Recorder {
    let mut recorder = Recorder::new(None);
    records.iter().for_each(|record| recorder.push(record));
    recorder
}

#[test]
fn each_kind_of_line_reaches_its_frames() {
    let replay = parse(EXAMPLE);
    let buttons = |frame, player: usize| replay.record(frame).pads[player].buttons;
    assert_eq!(replay.frames(), 96);
    assert_eq!([9, 71].map(|frame| buttons(frame, 0)), [Buttons::default(); 2]);
    let running = Buttons::from_iter([Button::Right, Button::A]);
    assert_eq!([10, 70].map(|frame| buttons(frame, 0)), [running; 2]);
    assert_eq!(buttons(30, 1), Buttons::from_iter([Button::Left]));
    assert_eq!(replay.record(80).pointer, Some([120, 96]));
    assert!(replay.record(80).keys.contains(Key::MouseLeft));
    assert_eq!(replay.record(90).typed, "look at tree\n");
    assert!(replay.record(90).keys.contains(Key::Enter));
    assert_eq!(replay.record(95).keys, Keys::from_iter([Key::Escape]));
    assert_eq!(replay.record(96), InputRecord::default());
}

#[test]
fn spelling_and_line_ends_do_not_matter() {
    let untidy =
        EXAMPLE.replace("10-70   right a", "\t10 – 70\tRIGHT A").replace('\n', " \r\n\r\n");
    assert_eq!(records(&parse(&untidy)), records(&parse(EXAMPLE)));
}

#[test]
fn overlapping_lines_hold_a_button_throughout() {
    let replay = parse("4-8 a\n1-5 a\n9 a\n12 end");
    let down = (0..13).filter(|&frame| replay.record(frame).pads[0].buttons.contains(Button::A));
    assert_eq!(Vec::from_iter(down), Vec::from_iter(1..=9));
}

#[test]
fn a_key_types_its_character_once_unless_the_frame_has_its_own_text() {
    let replay = parse("1-2 key h\n3 key 1 text \"! # é\"\n4 key backspace\n5 key q text \"\"");
    let typed = records(&replay).into_iter().map(|record| record.typed);
    assert_eq!(Vec::from_iter(typed), ["", "h", "", "! # é", "\x08", ""]);
}

#[test]
fn every_bad_line_is_reported_with_its_place_and_a_hint() {
    let errors = errors("1 rigth\n2 a\n9-3 a\nsoon a\n4 click 1\n5 escape\n6 key entr\n9999999999");
    let expected = [
        ["test.replay:1:3", "did you mean `right`?"],
        ["test.replay:3:1", "ends before it starts"],
        ["test.replay:4:1", "expected a frame"],
        ["test.replay:5:9", "expected a y position"],
        ["test.replay:6:3", "write `key escape`"],
        ["test.replay:7:7", "did you mean `enter`?"],
        ["test.replay:8:1", "at most 100000000 frames"],
    ];
    assert_eq!(errors.len(), expected.len());
    for (error, parts) in errors.iter().zip(expected) {
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
    }
}

#[test]
fn a_newer_version_is_refused_without_judging_its_lines() {
    let errors = errors("version 2\n1 wave\n");
    assert!(errors.len() == 1 && errors[0].contains("newer hblank"), "{errors:?}");
}

#[test]
fn a_recording_has_one_line_for_each_stretch() {
    let expected = "version 1
0           stored none
10-70       right a
30          p2 left
80          click 120 96
90          text \"look at tree\\n\"
90          key enter
95          key escape
95          end
";
    assert_eq!(record_all(&records(&parse(EXAMPLE))).finish(), expected);
}

#[test]
fn the_news_of_an_unfinished_recording_is_a_replay() {
    let played = records(&parse(EXAMPLE));
    let mut recorder = record_all(&played[..50]);
    let mut text = recorder.news();
    played[50..].iter().for_each(|record| recorder.push(record));
    text += &recorder.news();
    assert_eq!(records(&parse(&text)), played[..=90]);
}

fn any_pad() -> impl Strategy<Value = Pad> {
    let stick = prop_oneof![Just([0, 0]), Just([100, 0]), [-100..=100i8, -100..=100i8]];
    (0..1u16 << 12, stick).prop_map(|(bits, stick)| Pad { buttons: Buttons(bits), stick })
}

prop_compose! {
    fn any_record()(
        pads in [any_pad(), any_pad()],
        keys in prop::collection::vec(prop::sample::select(Key::ALL), 0..12),
        pointer in any::<Option<[i32; 2]>>(),
        typed in prop_oneof!["", "[a-z #\"\\\\\n\r\x08é]{0,4}"],
        registers in prop::collection::vec(any::<(u8, i32)>(), 0..2),
        failure in prop::option::of(".{0,6}"),
    ) -> InputRecord {
        let written = failure.map(|error| WriteResult { name: "slot1".into(), error: Some(error) });
        let (keys, written) = (Keys::from_iter(keys), Vec::from_iter(written));
        InputRecord { pads, keys, pointer, typed, registers, written, ..Default::default() }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn a_recording_plays_back_every_record(
        mut run in prop::collection::vec(any_record(), 1..20),
        save in prop::collection::vec(any::<u8>(), 1..40),
    ) {
        run[0].platform = Some(Platform::MacOs);
        run[0].stored = vec![StoredFile { name: "slot0".into(), bytes: save.into() }];
        prop_assert_eq!(records(&parse(&record_all(&run).finish())), run);
    }

    #[test]
    fn no_text_panics_the_parser(
        source in "(([0-9]{1,3}|-|–|#|\"|é|\r|\n|p2|key|type|text|click|stick|stored|level|a) ?){0,30}",
    ) {
        match Replay::parse("fuzz", &source) {
            Ok(replay) => prop_assert_eq!(replay.record(replay.frames()), InputRecord::default()),
            Err(errors) => prop_assert!(errors.iter().all(|e| e.to_string().contains("fuzz:"))),
        }
    }
}
