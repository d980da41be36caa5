//! The ways to write a register: `r4`, `U2`, `0x4070`, `frame_counter`.

use super::{Bank, Banks, Reg, named};

/// The form in which built-in names are compared: no case, no underscores, no leading `Func_`.
pub fn loose(name: &str) -> String {
    let prefixed = name.get(..5).is_some_and(|head| head.eq_ignore_ascii_case("func_"));
    let rest = if prefixed { &name[5..] } else { name };
    rest.chars().filter(|&c| c != '_').map(|c| c.to_ascii_lowercase()).collect()
}

/// What a numbered form such as `U2` or `R2` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Id,
    Value,
}

impl Banks {
    /// Reads a numbered form. It gives `None` for a name that is not one.
    pub fn numbered(self, name: &str) -> Option<Result<(Reg, Form), String>> {
        let (letter, digits) = name.split_at_checked(1)?;
        let (bank, form) = match letter {
            "r" => (Bank::Game, Form::Value),
            "U" => (Bank::User, Form::Id),
            "R" => (Bank::User, Form::Value),
            "V" => (Bank::Room, Form::Id),
            "v" => (Bank::Room, Form::Value),
            "F" => (Bank::Flag, Form::Id),
            "f" => (Bank::Flag, Form::Value),
            _ => return None,
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(match digits.parse().unwrap_or(u64::MAX) {
            number if number < self.len(bank).into() => Ok((bank.at(number as u32), form)),
            number => Err(self.past_the_end(bank, number)),
        })
    }

    /// Reads an ID, a numbered form or a name, as a map's property gives one.
    pub fn parse(self, text: &str) -> Option<Result<Reg, String>> {
        let id = text.strip_prefix("0x").map_or(text.parse(), |hex| i64::from_str_radix(hex, 16));
        if let Ok(id) = id {
            return Some(self.find(id));
        }
        let numbered = self.numbered(text).map(|found| found.map(|(reg, _)| reg));
        numbered.or_else(|| {
            named().find(|row| loose(row.name) == loose(text)).map(|row| Ok(row.ids[0]))
        })
    }
}
