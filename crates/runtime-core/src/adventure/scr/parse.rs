//! Groups a `.scr` file's lines into scripts, and a script's into guards and blocks.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use super::lines::{self, Line, Order};
use super::table::Action;
use super::{Fault, Faulty};
use crate::diagnostic::Diagnostic;

/// After this many bad lines the file is most likely not a script file at all.
const MAX_FAULTS: usize = 50;
/// The compiler recurses on guards and blocks.
const MAX_NESTING: usize = 100;

#[derive(Debug)]
pub struct Script {
    /// Its number's line.
    pub span: Range<usize>,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub enum Step {
    Plain(Order),
    /// An `IF` or an `ELSE`, and what it guards.
    Guard(Order, Box<Step>),
    Block(Vec<Step>),
}

/// A script's lines. It is broken if one of them could not be read.
struct Listing {
    number: i64,
    span: Range<usize>,
    orders: Vec<Order>,
    is_broken: bool,
}

/// Gives the scripts by number. One that has an error is there, with no steps.
pub fn parse(text: &str, faults: &mut Vec<Fault>) -> BTreeMap<i64, Script> {
    let mut scripts = BTreeMap::new();
    for listing in listings(text, faults) {
        let (number, span) = (listing.number, listing.span.clone());
        let steps = if listing.is_broken { Ok(Vec::new()) } else { structure(listing) };
        let steps = steps.map_err(|fault| faults.push(fault)).unwrap_or_default();
        if scripts.insert(number, Script { span: span.clone(), steps }).is_some() {
            faults.push(error(&span, format!("there is already a script {number} in this file")));
        }
    }
    faults.truncate(MAX_FAULTS);
    scripts
}

fn error(span: &Range<usize>, message: impl Into<String>) -> Fault {
    (span.clone(), Diagnostic::error(message))
}

/// The numbers before the first command are the count, any offsets, and the first script's number.
fn listings(text: &str, faults: &mut Vec<Fault>) -> Vec<Listing> {
    let (mut listings, mut header) = (Vec::<Listing>::new(), Vec::new());
    let listing = |(number, span)| Listing { number, span, orders: Vec::new(), is_broken: false };
    for line in lines::lines(text) {
        let order = match lines::read(line) {
            Ok(Line::Numbers(numbers)) if listings.is_empty() => {
                header.extend(numbers.into_iter().map(|number| (number, line.span())));
                continue;
            }
            Ok(Line::Numbers(numbers)) if numbers.len() == 1 => {
                listings.push(listing((numbers[0], line.span())));
                continue;
            }
            Ok(Line::Numbers(_)) => Err(error(&line.span(), "expected one script's number")),
            Ok(Line::Order(order)) => Ok(order),
            Err(fault) => Err(fault),
        };
        if listings.is_empty() {
            listings.extend(header.pop().map(listing));
        }
        match (listings.last_mut(), order) {
            (Some(listing), Ok(order)) => listing.orders.push(order),
            (None, Ok(order)) => {
                faults.push(error(
                    &order.span,
                    "a script must start with its number, alone on a line",
                ));
                listings.push(Listing { is_broken: true, ..listing((1, order.span)) });
            }
            (listing, Err(fault)) => {
                listing.into_iter().for_each(|listing| listing.is_broken = true);
                faults.push(fault);
            }
        }
        if faults.len() >= MAX_FAULTS {
            return listings;
        }
    }
    let found = listings.len();
    if let Some((count, span)) = header.first().filter(|(count, _)| *count != found as i64) {
        let message = format!("this says that the file has {count} scripts, but it has {found}");
        faults.push((span.clone(), Diagnostic::warning(message)));
    }
    listings
}

fn structure(Listing { number, span, orders, .. }: Listing) -> Faulty<Vec<Step>> {
    let mut last = orders.iter().rev().filter(|order| order.command.action != Action::Nothing);
    if last.next().is_none_or(|order| order.command.action != Action::EndScript) {
        let span = orders.last().map_or(&span, |order| &order.span);
        return Err(error(span, format!("script {number} must end with `\"End Script\"`")));
    }
    Parser { orders: orders.into_iter().peekable() }.block(None, 0)
}

struct Parser {
    orders: Peekable<vec::IntoIter<Order>>,
}

impl Parser {
    /// The steps up to the end of the `opening` block, or of the script.
    fn block(&mut self, opening: Option<&Order>, depth: usize) -> Faulty<Vec<Step>> {
        let (mut steps, mut has_if) = (Vec::new(), false);
        while let Some(order) = self.orders.next() {
            match order.command.action {
                Action::EndBlock if opening.is_some() => return Ok(steps),
                Action::EndBlock => return Err(error(&order.span, "there is no `BLOCK` to end")),
                Action::Else if !has_if => {
                    return Err(error(
                        &order.span,
                        "this `ELSE` has no `IF` before it in its block",
                    ));
                }
                Action::If(_) => has_if = true,
                _ => {}
            }
            steps.push(self.step(order, depth)?);
        }
        opening
            .map_or(Ok(steps), |order| Err(error(&order.span, "this `BLOCK` has no `END BLOCK`")))
    }

    fn step(&mut self, order: Order, depth: usize) -> Faulty<Step> {
        if depth > MAX_NESTING {
            return Err(error(
                &order.span,
                format!("guards and blocks may nest {MAX_NESTING} deep"),
            ));
        }
        match order.command.action {
            Action::Block => Ok(Step::Block(self.block(Some(&order), depth + 1)?)),
            Action::If(_) | Action::Else => {
                let is_step =
                    |next: &Order| !matches!(next.command.action, Action::Else | Action::EndBlock);
                let Some(next) = self.orders.next_if(is_step) else {
                    return Err(error(&order.span, "this needs a command or a `BLOCK` to guard"));
                };
                // A guard and its block are one level.
                let depth = depth + usize::from(next.command.action != Action::Block);
                Ok(Step::Guard(order, Box::new(self.step(next, depth)?)))
            }
            _ => Ok(Step::Plain(order)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::super::table::COMMANDS;

    /// For a long run, set `HBLANK_FUZZ` to a number of cases.
    #[test]
    fn any_jumble_is_read_or_faulted_within_the_file() {
        const SCRAPS: [&str; 16] = [
            "\n",
            "\n",
            "\r\n",
            "\n1\n",
            "\n2\n",
            ",1",
            ",1,2",
            ",",
            "\"",
            " ",
            "\u{A0}",
            "é",
            ",.5",
            ",-9e999",
            "\x1A",
            "\n\"End Script\"\n",
        ];
        let cases = std::env::var("HBLANK_FUZZ").map_or(300, |cases| cases.parse().unwrap());
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[5; 32]);
        let mut roll = |sides: usize| random.next_u32() as usize % sides;
        for _ in 0..cases {
            let mut text = String::from("1\n");
            for _ in 0..roll(20) {
                let command = &COMMANDS[roll(COMMANDS.len())];
                text += &format!("\n\"{}\"{}", command.name, ",1".repeat(command.params.len()));
                if roll(4) == 0 {
                    let at = text.floor_char_boundary(text.len().saturating_sub(roll(9)));
                    text.insert_str(at, SCRAPS[roll(SCRAPS.len())]);
                }
            }
            text += "\n\"End Script\"";
            let mut faults = Vec::new();
            let scripts = super::parse(&text, &mut faults);
            assert!(faults.iter().all(|(span, _)| text.get(span.clone()).is_some()), "{text}");
            assert!(!scripts.is_empty() || !faults.is_empty(), "{text}");
        }
    }
}
