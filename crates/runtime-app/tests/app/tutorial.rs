//! Follows `docs/tutorial.md` as a reader would, with the page's own code and commands.
//!
//! Each `sh` block is run. Any other block needs a `<!-- test: ... -->` comment above it that says
//! what the reader does with it, so no code on the page goes untried. Games run without a window.

use std::fs;
use std::process::Command;

use crate::support::{Ran, Sandbox, repository};

/// The buttons that stand in for the reader's while the page records a replay.
const PLAYED: &str = "played.replay";

#[derive(Debug)]
struct Step<'a> {
    action: &'a str,
    /// The code block that follows, or nothing.
    code: &'a str,
}

fn steps(page: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    let mut parts = page.split("```");
    while let Some(prose) = parts.next() {
        let actions = prose.lines().filter_map(action_of);
        steps.extend(actions.map(|action| Step { action, code: "" }));
        let Some(block) = parts.next() else { break };
        let (language, code) = block.split_once('\n').unwrap();
        if prose.lines().last().and_then(action_of).is_some() {
            steps.last_mut().unwrap().code = code;
        } else {
            assert_eq!(language, "sh", "this block has no `test:` comment:\n{code}");
            steps.push(Step { action: "run", code });
        }
    }
    steps
}

fn action_of(line: &str) -> Option<&str> {
    line.strip_prefix("<!-- test: ")?.strip_suffix(" -->")
}

struct Reader {
    sandbox: Sandbox,
    /// What the last command printed.
    printed: String,
}

impl Reader {
    fn follow(&mut self, &Step { action, code }: &Step) {
        let sandbox = &self.sandbox;
        match Vec::from_iter(action.splitn(4, ' '))[..] {
            ["skip" | "recorded"] => {}
            ["run"] => code.lines().for_each(|line| self.printed = run(sandbox, line).ok()),
            ["printed"] => assert!(self.printed.contains(code), "{}", self.printed),
            ["check", "fails"] => sandbox.run("check my-game").ends(1, &[code]),
            ["write", path] => sandbox.write(path, code),
            ["append", path] => sandbox.write(path, sandbox.read(path) + code),
            ["copy", from, to] => sandbox.write(to, fs::read(repository().join(from)).unwrap()),
            ["in", path, "replace" | "delete", mark] => edit(sandbox, path, mark, |_| code.into()),
            ["in", path, "precede", mark] => edit(sandbox, path, mark, |it| format!("{code}{it}")),
            _ => panic!("the page has an unknown `test: {action}`"),
        }
    }
}

/// Rewrites the one line of a file that contains `mark`.
fn edit(sandbox: &Sandbox, path: &str, mark: &str, rewrite: impl Fn(&str) -> String) {
    let text = sandbox.read(path);
    let marked = Vec::from_iter(text.split_inclusive('\n').filter(|line| line.contains(mark)));
    let [line] = marked[..] else { panic!("{path} has {} lines with {mark:?}", marked.len()) };
    sandbox.write(path, text.replace(line, &rewrite(line)));
}

/// Runs a command line. One that plays the game is given the page's replay in place of a window.
fn run(sandbox: &Sandbox, line: &str) -> Ran {
    let headless = format!("--headless --input {PLAYED}");
    match line.split_once(' ') {
        Some(("hblank", game)) if game.starts_with("my-game") => {
            sandbox.run(&format!("{} {headless}", game.replace("--dev", "")))
        }
        Some(("hblank", arguments)) => sandbox.run(arguments),
        _ => {
            let mut standalone = Command::new(sandbox.path(line));
            Ran::from(standalone.args(headless.split(' ')).current_dir(sandbox.path("")))
        }
    }
}

#[test]
fn the_tutorial_ends_with_a_tested_and_packed_game_that_has_a_hopper() {
    let page = fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let page = page.replace("\r\n", "\n");
    let steps = steps(&page);
    let mut reader = Reader { sandbox: Sandbox::new(), printed: String::new() };
    reader.sandbox.write(PLAYED, steps.iter().find(|step| step.action == "recorded").unwrap().code);
    for step in &steps {
        println!("{step:?}");
        reader.follow(step);
    }

    let sandbox = &reader.sandbox;
    assert_eq!(sandbox.read("my-game/tests/hopper.out"), "beat a hopper\n");
    for game in ["hblank my-game", "hblank my-game.zip", "./my-game.bin"] {
        assert_eq!(run(sandbox, game).ok(), "beat a hopper\n", "{game}");
    }

    // A leap of 6.5 against a gravity of 0.25 rises 6.25 + 6 + ... + 0.25 pixels.
    let watcher = "
        var ground = 0.0
        var height = 0.0
        on update {
            var hopper = first(Hopper)
            if hopper.on_ground { ground = hopper.y } else { height = max(height, ground - hopper.y) }
            if frame_counter == 200 { print(\"{height:.2}\") }
        }";
    sandbox.write("my-game/watcher.hb", watcher);
    assert_eq!(sandbox.run("my-game --headless --frames 210").ok(), "81.25\n");
}
