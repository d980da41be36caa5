//! Scripts past a limit end in a message and never in a panic or a hang.

use runtime_core::game::{Game, Start};

use super::{game, load, run, show};

fn refusal(script: &str) -> String {
    let mut game = match load(script, &[]) {
        Ok(content) => Game::new(content, Start::default()).unwrap(),
        Err(errors) => return show(&errors[..errors.len().min(3)]),
    };
    show(&game.step(&Default::default(), false).unwrap_err())
}

fn assert_refused(script: &str, words: &str) {
    let report = refusal(script);
    assert!(report.contains(words) && report.contains("main.hb:"), "{report}");
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |open: &str, inside: &str, close: &str| {
        open.repeat(20_000) + inside + &close.repeat(20_000)
    };
    for value in [
        nest("(", "1", ")"),
        nest("[", "1", "]"),
        nest("-", "1", ""),
        nest("1 + ", "1", ""),
        nest("", "a", ".b"),
    ] {
        assert_refused(&format!("var a = {value}"), "nested too deeply");
    }
    assert_refused(&format!("on update {}", nest("{ if true ", "{}", "}")), "nested too deeply");
    assert_refused(&format!("var a: {}", nest("[", "int", "; 1]")), "nested too deeply");
    assert_refused(
        &format!("var a = {}", "\"{".repeat(600) + "1" + &"}\"".repeat(600)),
        "nested too deeply",
    );
}

#[test]
fn nesting_within_the_limit_runs() {
    let sum = "a[n] + (".repeat(160) + "1" + &")".repeat(160);
    let index = "a[".repeat(240) + "n" + &"]".repeat(240);
    let script = format!("var a = [1, 0]\nvar n = 0\non update {{ print({sum}, {index}) }}");
    assert_eq!(run(&mut game(&script), 1), "161 0\n");
}

#[test]
fn long_chains_of_declarations_are_refused() {
    let chain = |line: fn(usize) -> String| (0..5000).map(line).collect::<String>();
    assert_refused(&chain(|n| format!("const C{n} = C{}\n", n + 1)), "too long a chain");
    assert_refused(
        &(chain(|n| format!("object O{}: O{n} {{}}\n", n + 1)) + "object O0 {}"),
        "too many ancestors",
    );
    assert_refused(
        &(chain(|n| format!("struct S{} {{ s: S{n} }}\n", n + 1)) + "struct S0 { n: int }"),
        "deep at most",
    );
}

#[test]
fn a_state_past_its_budget_is_refused() {
    assert_refused("var a: [int; 4000000]\nvar b: [int; 4000000]\nvar c: [int; 4000000]", "64 MiB");
    assert_refused(
        "object O { var a: [int; 100000] }\non update { loop { spawn(O, 0, 0) } }",
        "out of memory",
    );
    assert_refused("object O {}\non update { loop { spawn(O, 0, 0) } }", "too many objects");
    assert_refused("script s() { wait(9) }\non update { loop { start s() } }", "too many scripts");
    assert_refused("on update { var t = \"ab\"\n loop { t += t } }", "too long");
    assert_refused(
        "var a: [text; 99]\non update { for i in 0..99 { a[i] = repeat(\"{i}\", 500000) } }",
        "out of memory",
    );
    assert_refused("on update { var a: [int; 1000000] }", "locals are too large");
    assert_refused(
        "const A = [1; 2000000]\nconst B = [2; 2000000]\nvar n = 0\nvar m = A[n] + B[n]",
        "constants are too large",
    );
}

#[test]
fn costly_commands_pay_for_what_they_cost() {
    assert_refused(
        "on update { var t = repeat(\"x\", 1000000)\n loop { print(t) } }",
        "too much work",
    );
    assert_refused(
        "var a: [int; 1000000]\nvar b = a\non update { loop { a = b } }",
        "too much work",
    );
}

#[test]
fn a_frame_may_have_ten_million_loop_turns() {
    assert_eq!(
        run(&mut game("on update { for i in 0..10000000 { }\n print(\"done\") }"), 1),
        "done\n"
    );
}

#[test]
fn there_is_room_for_65536_objects() {
    let script =
        "object O {}\non update { for i in 0..65536 { spawn(O, 0, 0) }\n print(max_objects_used) }";
    assert_eq!(run(&mut game(script), 1), "65536\n");
}

#[test]
fn slow_arithmetic_and_long_numbers_pay_too() {
    let endless = |body: &str| format!("var n = 1e300\non update {{ loop {{ {body} }} }}");
    assert_refused(&endless(&"var rest = n % 1e-300\n".repeat(30)), "too much work");
    assert_refused(&endless("var shown = \"{n:.1000}\""), "too much work");
}

#[test]
fn overlong_lists_are_refused() {
    let list = |item: fn(usize) -> String| (0..5000).map(item).collect::<String>();
    assert_refused(
        &format!("struct S {{ {} }}", list(|n| format!("f{n}: int,"))),
        "list is too long",
    );
    assert_refused(
        &list(|n| format!("var v{n} = 0\non changed(v{n}) {{}}\n")),
        "too many variables",
    );
}
