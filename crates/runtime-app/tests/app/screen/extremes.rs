//! No value in a register, a field or a command's argument makes a frame panic, hang or grow
//! without bound, and describing a frame leaves no trace in the state.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use runtime_core::registers::{self, Access, Bank};
use runtime_core::script::{CommandInfo, Effect, Parameter, fields};

use super::*;

const TOPICS: [&str; 4] =
    ["Screens, players and cameras", "Layers and tiles", "Colours, fades and water", "Painting"];
/// The user registers that choose the change, the painting, and then each argument.
const CHOICES: usize = 16;
const MOST_DRAWS: usize = 1 << 20;

const PRELUDE: &str = "
const INTS = [0, 1, 0, 1, 2, -1, 3, 7, 8, 9, 40, 65, 255, 256, -300, 2147483647, -2147483648, 1 << 62, 0x7FFFFFFFFFFFFFFF, 1 << 63]
fn whole(at: int) -> int { return INTS[reg_get(U2 + at) % len(INTS)] }
fn real(at: int) -> float {
    var odd = [sqrt(-1.0), exp(1000.0), -exp(1000.0), exp(700.0), exp(-700.0), 0.5, -2.5, 45.0]
    var choice = reg_get(U2 + at)
    return if choice % 2 == 0 { odd[choice / 2 % len(odd)] } else { float(INTS[choice / 2 % len(INTS)]) }
}
fn words(at: int) -> text {
    var texts = [\"chart\", \"chart\", \"sea\", \"things\", \"\", \"  é\\n漢 long words \\n\"]
    return texts[reg_get(U2 + at) % len(texts)]
}
object Mark: Boundary {
    active_range = 5
    on inside { frame += 1 }
    on draw { paint() }
}
var marks: [Object; 3]
on act_init {
    marks = [spawn(Mark, 9, 9, sprite: \"middle\"), spawn(Mark, 30, 9, sprite: \"bars\"), first(Mark)]
    set_player(0, marks[0])
}
on draw { paint() }
on error {}
";

/// An expression that gives a parameter any value of its type.
fn argument(at: usize, ty: &str) -> String {
    match ty {
        "int" => format!("whole({at})"),
        "float" => format!("real({at})"),
        "text" => format!("words({at})"),
        "bool" => format!("whole({at}) > 0"),
        "Object" => format!("marks[reg_get(U2 + {at}) % 3]"),
        _ => format!("pick_{}(reg_get(U2 + {at}))", ty.to_lowercase()),
    }
}

fn call(command: &CommandInfo) -> String {
    let argument = |(at, parameter): (usize, &Parameter)| match parameter.name {
        "colours" => format!("[{}, 5]", argument(at, "int")),
        _ => argument(at, parameter.ty.name),
    };
    let arguments: Vec<_> = command.params.iter().enumerate().map(argument).collect();
    let call = format!("{}({})", command.name, arguments.join(", "));
    if command.result.name.is_empty() { call } else { format!("var result = {call}") }
}

fn script() -> String {
    let topics = runtime_core::commands::topics().filter(|topic| TOPICS.contains(&topic.title));
    let commands = topics
        .flat_map(|topic| topic.commands)
        .map(|command| &command.info)
        .filter(|info| !info.doc.is_empty());
    let (paints, changes): (Vec<_>, Vec<_>) =
        commands.partition(|info| info.effect == Effect::Paints);
    let writable = registers::GAME_REGISTERS
        .iter()
        .filter(|row| row.access == Access::ReadWrite)
        .flat_map(|row| row.ids);
    let writes = writable
        .chain([&registers::VIDEO_MODE])
        .map(|register| format!("reg_set({}, whole(0))", register.id()));
    let settings = fields::ALL.iter().filter(|field| !field.doc.is_empty());
    let settings = settings.map(|field| {
        format!("{}.{} = {}", argument(1, "Object"), field.name, argument(0, field.ty.name))
    });
    let actions: Vec<_> = changes.into_iter().map(call).chain(writes).chain(settings).collect();
    let paints: Vec<_> = paints.into_iter().map(call).collect();

    let mut script = PRELUDE.to_owned();
    for (head, chooser, lines) in [("on update", "R0", actions), ("fn paint()", "R1", paints)] {
        let arms = lines
            .iter()
            .enumerate()
            .map(|(at, line)| format!("if {chooser} % {} == {at} {{ {line} }}\n", lines.len()));
        writeln!(script, "{head} {{\n{}}}", arms.collect::<String>()).unwrap();
    }
    let pickers = [
        ("sprite", "\"chart\", \"changing\", \"other\", none"),
        ("font", "\"chart\", none"),
        ("Side", "Side.Left, Side.Up, Side.Right, Side.Down"),
        ("Align", "Align.Left, Align.Centre, Align.Right"),
        ("Canvas", "Canvas.Level, Canvas.Screen, Canvas.Picture"),
    ];
    for (ty, options) in pickers {
        let name = ty.to_lowercase();
        let arms = options
            .split(", ")
            .enumerate()
            .map(|(at, option)| format!("if n % 4 == {at} {{ return {option} }}\n"));
        writeln!(
            script,
            "fn pick_{name}(n: int) -> {ty} {{\n{}return pick_{name}(n + 1)\n}}",
            arms.collect::<String>()
        )
        .unwrap();
    }
    script
}

#[test]
fn no_value_breaks_a_frame_and_describing_one_changes_no_state() {
    let layers =
        "<imagelayer name='sea' repeatx='1' parallaxx='0.5'><image source='bars.png'/></imagelayer>"
            .to_owned()
            + &chart_layer("", "")
            + "<objectgroup name='things'><object id='1' type='Mark' gid='65' x='2' y='12'/>
            <object id='2' gid='3' x='9' y='20' width='13' rotation='30'/></objectgroup>";
    let level = Level { script: &script(), layers, act: "water_level = 10", ..Level::default() };
    let games = [(); 2].map(|()| {
        let mut play = level.start();
        play.run(1);
        play.0
    });
    let start = games[0].snapshot();
    let parts = std::cell::RefCell::new((games, Renderer::new(Backend::Cpu).unwrap()));
    let config = Config {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let frames = prop::collection::vec(prop::array::uniform::<_, CHOICES>(0..10_000_i32), 1..100);
    let drawn = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&frames, |frames| {
        let (games, renderer) = &mut *parts.borrow_mut();
        games.iter_mut().for_each(|game| game.restore(&start));
        for choices in frames {
            let ran = [0, 1].map(|which| {
                let game = &mut games[which];
                (0..)
                    .zip(choices)
                    .for_each(|(at, choice)| game.sim.memory.set_reg(Bank::User.at(at), choice));
                game.step(&InputRecord::default(), which == 0).is_ok()
            });
            prop_assert_eq!(ran[0], ran[1]);
            if !ran[0] {
                break;
            }
            drawn.set(drawn.get() + 1);
            let picture = games[0].picture();
            prop_assert!(
                picture.views.iter().map(|view| view.draws().len()).sum::<usize>() < MOST_DRAWS
            );
            renderer.render(picture).unwrap();
        }
        prop_assert_eq!(games[0].hash(), games[1].hash());
        Ok(())
    });
    outcome.unwrap();
    assert!(drawn.get() > 5000, "faults cut the runs to {} frames", drawn.get());
}
