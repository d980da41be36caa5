//! The objects that a map spawns, and what their properties set.

use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::{Game, Start};

use super::{content, show};

const SCRIPT: &str = "
    enum Mood { Calm, Angry }
    var stage = 1
    object Crab {
        var health = 1
        var mood = Mood.Calm
        var friend: Crab
        on setup { print(map_id, x, y, health, mood, if alive(friend) { friend.health } else { 0 }) }
    }";

/// What frame 0 prints, and its errors or else its warnings. Each object is on a line of its own.
fn enter(objects: &[&[(&str, &str, &str)]]) -> (String, Vec<Diagnostic>) {
    let objects = objects.iter().zip(1..).map(|(properties, id): (_, u32)| {
        let properties = properties.iter().map(|(name, ty, value)| format!(r#"<property name="{name}" type="{ty}" value="{value}"/>"#));
        let properties: String = properties.collect();
        format!("\n<object id=\"{id}\" class=\"Crab\" x=\"{id}0\" y=\"5.5\"><properties>{properties}</properties></object>")
    });
    let map = format!(
        r#"<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"><objectgroup name="o">{}</objectgroup></map>"#,
        objects.collect::<String>()
    );
    let files = [("zone00/zone.toml", "[act.0]\nmap = \"a.tmx\""), ("zone00/a.tmx", &map)];
    let mut game = Game::new(content(SCRIPT, &files), Start::default()).unwrap();
    let errors = game.step(&Default::default(), false).err();
    (game.output().printed.clone(), errors.unwrap_or_else(|| game.output().warnings.clone()))
}

#[test]
fn properties_and_references_are_set_before_any_setup() {
    let (printed, _) = enter(&[
        &[("friend", "object", "2"), ("mood", "string", "Angry")],
        &[("health", "string", "7")],
    ]);
    assert_eq!(printed, "1 10 5.5 1 Angry 7\n2 20 5.5 7 Calm 0\n");
}

#[test]
fn an_object_appears_only_if_its_variable_has_the_value() {
    let needs =
        |variable, value| [("needs_variable", "string", variable), ("needs_value", "int", value)];
    let (printed, _) = enter(&[
        &needs("stage", "2"),
        &needs("stage", "1"),
        &needs("0x4070", "1"),
        &needs("U2", "0"),
    ]);
    assert_eq!(printed, "2 20 5.5 1 Calm 0\n4 40 5.5 1 Calm 0\n");
}

#[test]
fn a_misspelt_or_misfitting_property_is_an_error_and_a_stray_one_a_warning() {
    let cases = [
        (("helth", "int", "3"), true, "did you mean `health`?"),
        (("mood", "string", "Angri"), true, "did you mean `Angry`?"),
        (("health", "float", "1.5"), true, "expected `int`"),
        (("designers_note", "string", "hi"), false, "no variable `designers_note`"),
    ];
    for (property, is_error, words) in cases {
        let (_, found) = enter(&[&[], &[property]]);
        let report = show(&found);
        assert!(report.contains(words) && report.contains("zone00/a.tmx:3"), "{report}");
        assert_eq!(found[0].is_error(), is_error, "{report}");
    }
}
