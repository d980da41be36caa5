//! The numbered registers: E02's game and user banks, Pokémon's story and private variables, and
//! AGI's room variables and flags. One ID space covers them all.
//!
//! This module says what each register is. The values live in the script memory, where a script
//! reads one as directly as a variable.

mod game;
mod names;
mod room;
mod story;

pub use game::*;
pub use names::{Form, loose};
pub use room::*;
pub use story::*;

/// The first ID of each bank that is not numbered from 0.
const ROOM_BASE: u32 = 0x1000;
const FLAG_BASE: u32 = 0x2000;
const STORY_BASE: u32 = 0x4000;
const PRIVATE_BASE: u32 = 0x8000;
const USER_BASE: u32 = 0x1_0000;

/// The size of the game, room and flag banks, whose sources number them with a byte.
const BYTE_BANK: u32 = 256;
pub const PRIVATE_COUNT: usize = 14;
/// Story variables from `0x4000` up to this many are zeroed when a level loads.
pub const TEMPORARY_STORY_COUNT: u32 = 0x20;
/// The private variable that holds the map ID of the object that the player talked to.
pub const TALKED_TO: Reg = Reg::private(13);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    Game,
    Room,
    Flag,
    Story,
    Private,
    User,
}

impl Bank {
    pub const SAVED: [Bank; 4] = [Bank::Room, Bank::Flag, Bank::Story, Bank::User];

    /// The bank's register with that number, counting from 0.
    pub const fn at(self, number: u32) -> Reg {
        let base = match self {
            Bank::Game => 0,
            Bank::Room => ROOM_BASE,
            Bank::Flag => FLAG_BASE,
            Bank::Story => STORY_BASE,
            Bank::Private => PRIVATE_BASE,
            Bank::User => USER_BASE,
        };
        Reg(base + number)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Bank::Game => "game",
            Bank::Room => "room",
            Bank::Flag => "flag",
            Bank::Story => "story",
            Bank::Private => "private",
            Bank::User => "user",
        }
    }
}

/// A register's ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(u32);

impl Reg {
    pub const fn game(number: u8) -> Self {
        Bank::Game.at(number as u32)
    }

    pub const fn room(number: u8) -> Self {
        Bank::Room.at(number as u32)
    }

    pub const fn flag(number: u8) -> Self {
        Bank::Flag.at(number as u32)
    }

    /// The story variable `0x4000 + number`.
    pub const fn story(number: u32) -> Self {
        Bank::Story.at(number)
    }

    /// The private variable `0x8000 + number`.
    pub const fn private(number: u32) -> Self {
        Bank::Private.at(number)
    }

    pub const fn id(self) -> u32 {
        self.0
    }

    pub const fn bank(self) -> Bank {
        match self.0 {
            0..ROOM_BASE => Bank::Game,
            ROOM_BASE..FLAG_BASE => Bank::Room,
            FLAG_BASE..STORY_BASE => Bank::Flag,
            STORY_BASE..PRIVATE_BASE => Bank::Story,
            PRIVATE_BASE..USER_BASE => Bank::Private,
            _ => Bank::User,
        }
    }

    /// Its place in its bank.
    pub const fn number(self) -> u32 {
        self.0 - self.bank().at(0).0
    }

    /// What the register holds once `value` is stored in it.
    pub const fn fit(self, value: i64) -> i64 {
        match self.bank() {
            Bank::Game if self.0 == FREEZE_OBJECTS.0 || self.0 == GAME_FLAGS.0 => {
                value as u32 as i64
            }
            Bank::Game | Bank::User => value as i32 as i64,
            Bank::Room => value as u8 as i64,
            Bank::Flag => (value != 0) as i64,
            Bank::Story | Bank::Private => value as u16 as i64,
        }
    }

    /// Its row in the tables, if it has a name.
    pub fn info(self) -> Option<&'static Register> {
        let table = match self.bank() {
            Bank::Game => GAME_REGISTERS,
            Bank::Room => ROOM_VARIABLES,
            Bank::Flag => FLAGS,
            Bank::Story => SPECIAL_STORY_VARIABLES,
            _ => return None,
        };
        let after = table.partition_point(|row| row.ids[0] <= self);
        table[..after].last().filter(|row| row.ids.contains(&self))
    }

    /// Whether it is one of the game registers that E02 leaves unused, which always read 0.
    pub fn is_unused(self) -> bool {
        self.bank() == Bank::Game && self.info().is_none()
    }

    /// Why a script may not write it, if it may not.
    pub fn refusal(self) -> Option<String> {
        let info = self.info()?;
        let Access::ReadOnly(advice) = info.access else { return None };
        Some(format!("`{}` (register {}) is for reference only: {advice}", info.name, self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadWrite,
    /// With what to do in place of writing it.
    ReadOnly(&'static str),
}

/// One row of a register table. A row with two IDs is written `name[0]` and `name[1]`.
#[derive(Debug)]
pub struct Register {
    pub ids: &'static [Reg],
    pub name: &'static str,
    pub access: Access,
    pub default: i32,
    pub doc: &'static str,
}

/// Every register that has a name.
pub fn named() -> impl Iterator<Item = &'static Register> {
    GAME_REGISTERS.iter().chain(ROOM_VARIABLES).chain(FLAGS).chain(SPECIAL_STORY_VARIABLES)
}

/// The sizes of the banks that a game def sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Banks {
    pub story: u32,
    pub user: u32,
}

impl Banks {
    pub fn len(self, bank: Bank) -> u32 {
        match bank {
            Bank::Game | Bank::Room | Bank::Flag => BYTE_BANK,
            Bank::Story => self.story,
            Bank::Private => PRIVATE_COUNT as u32,
            Bank::User => self.user,
        }
    }

    /// The register with that ID, or why there is none.
    pub fn find(self, id: i64) -> Result<Reg, String> {
        match u32::try_from(id).map(Reg) {
            Ok(reg) if reg.number() < self.len(reg.bank()) => Ok(reg),
            Ok(reg) => Err(self.past_the_end(reg.bank(), reg.number().into())),
            Err(_) => Err(format!("no register has the ID {id}")),
        }
    }

    /// The message for a number that a bank is too small to have.
    pub fn past_the_end(self, bank: Bank, number: u64) -> String {
        let (len, id) = (self.len(bank), u64::from(bank.at(0).0).saturating_add(number));
        match bank {
            Bank::Game => format!("no register has the ID {id}: game registers end at 255"),
            Bank::Room | Bank::Flag => {
                format!("there is no {} register {number}: they end at 255", bank.name())
            }
            Bank::Private => {
                format!("no register has the ID {id:#X}: private variables end at 0x800D")
            }
            Bank::Story => format!(
                "no register has the ID {id:#X}: `story_variables` in game.toml gives this game {len}, from 0x4000"
            ),
            Bank::User => format!(
                "there is no user register {number}: `user_registers` in game.toml gives this game {len}"
            ),
        }
    }

    /// Where a register lies among all the stored ones. Private variables belong to a script.
    #[inline]
    pub fn offset(self, reg: Reg) -> Option<u32> {
        let before = match reg.bank() {
            Bank::Game => 0,
            Bank::Room => BYTE_BANK,
            Bank::Flag => 2 * BYTE_BANK,
            Bank::Story => 3 * BYTE_BANK,
            Bank::User => 3 * BYTE_BANK + self.story,
            Bank::Private => return None,
        };
        (reg.number() < self.len(reg.bank())).then_some(before + reg.number())
    }

    /// The register at an offset that [`Self::offset`] gives.
    pub fn at_offset(self, offset: u32) -> Option<Reg> {
        let starts = [Bank::User, Bank::Story, Bank::Flag, Bank::Room, Bank::Game].into_iter();
        let mut starts =
            starts.filter_map(|bank| Some((bank, offset.checked_sub(self.offset(bank.at(0))?)?)));
        starts.find(|&(bank, number)| number < self.len(bank)).map(|(bank, number)| bank.at(number))
    }

    /// How many registers are stored.
    pub fn total(self) -> u32 {
        3 * BYTE_BANK + self.story + self.user
    }
}

/// Declares a table of registers, in order of ID, and a constant for each row.
macro_rules! registers {
    ($table:ident = $bank:ident {$(
        #[doc = $doc:literal]
        $number:literal $(& $second:literal)? $constant:ident $name:literal $(= $default:literal)?
        $(, read_only $advice:literal)?;
    )*}) => {
        $(registers!(@constant $doc $bank $constant $number $($second)?);)*
        pub const $table: &[super::Register] = &[$(super::Register {
            ids: &[super::Reg::$bank($number) $(, super::Reg::$bank($second))?],
            name: $name,
            access: registers!(@or $(super::Access::ReadOnly($advice),)? super::Access::ReadWrite),
            default: registers!(@or $($default,)? 0),
            doc: $doc.trim_ascii(),
        }),*];
    };
    (@or $first:expr $(, $second:expr)?) => { $first };
    (@constant $doc:literal $bank:ident $constant:ident $number:literal) => {
        #[doc = $doc]
        pub const $constant: super::Reg = super::Reg::$bank($number);
    };
    (@constant $doc:literal $bank:ident $constant:ident $number:literal $second:literal) => {
        #[doc = $doc]
        pub const $constant: [super::Reg; 2] = [super::Reg::$bank($number), super::Reg::$bank($second)];
    };
}
use registers;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_table_names_exactly_the_registers_that_e02_uses() {
        let ids: Vec<u32> = GAME_REGISTERS.iter().flat_map(|row| row.ids).map(|r| r.id()).collect();
        assert_eq!(ids, (0..=55).chain(245..=254).collect::<Vec<_>>());
    }

    #[test]
    fn every_named_register_finds_its_own_row() {
        for row in named() {
            assert!(row.ids.iter().all(|reg| reg.info().unwrap().name == row.name), "{}", row.name);
        }
    }

    #[test]
    fn each_bank_wraps_at_its_own_width() {
        assert_eq!(ACT.fit(1 << 31), -(1 << 31));
        assert_eq!(FREEZE_OBJECTS.fit(1 << 31), 1 << 31);
        assert_eq!(Reg::room(3).fit(257), 1);
        assert_eq!(Reg::story(0).fit(-1), 65535);
    }
}
