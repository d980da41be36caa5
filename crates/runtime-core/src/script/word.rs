//! Rust's view of script values. Each is one 64-bit word, and its Rust type says which script type
//! it has, so a command's signature is written once.

use std::marker::PhantomData;

use super::types::{ClassId, FunctionId};
use crate::assets::{FontId, SongId, SoundId, SpriteId};
use crate::input::{Button, Key};

/// An enum that Rust declares for scripts.
#[derive(Debug)]
pub struct EnumDeclaration {
    pub name: &'static str,
    pub members: &'static [&'static str],
}

/// A Rust type that stands for a script type.
pub trait Word: Sized {
    /// The type as a script writes it.
    const TYPE: &'static str;
    const ENUM: Option<&'static EnumDeclaration> = None;
    const SHAPE: Shape = Shape::One;

    fn from_word(word: i64) -> Self;
    fn into_word(self) -> i64;
}

/// How many values of a type a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    One,
    List,
    Rest,
}

macro_rules! words {
    ($($ty:ty = $name:literal, |$word:pat_param| $from:expr, |$value:pat_param| $into:expr;)*) => {$(
        impl Word for $ty {
            const TYPE: &'static str = $name;

            #[inline]
            fn from_word($word: i64) -> Self {
                $from
            }

            #[inline]
            fn into_word(self) -> i64 {
                let $value = self;
                $into
            }
        }
    )*};
}

/// A text in the memory. Only the memory keeps one alive, so other state stores a `String`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text(pub(super) i64);

/// A reference to an object, or `none`. It never names another object once its own is gone, and
/// references order as their objects were spawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectRef(pub(super) i64);

impl ObjectRef {
    pub const NONE: Self = Self(0);
}

/// A script that was started, or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TaskId(pub(super) i64);

impl TaskId {
    pub const NONE: Self = Self(0);
}

/// The name of a script or function with no parameters, or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScriptName(pub Option<FunctionId>);

/// Things that may be `none` are stored as their number plus 1.
pub(super) fn optional(word: i64) -> Option<u32> {
    (word as u32).checked_sub(1)
}

words! {
    () = "", |_| (), |()| 0;
    i64 = "int", |word| word, |value| value;
    f64 = "float", |word| f64::from_bits(word as u64), |value| value.to_bits() as i64;
    bool = "bool", |word| word != 0, |value| value.into();
    Text = "text", |word| Self(word), |text| text.0;
    ObjectRef = "Object", |word| Self(word), |object| object.0;
    TaskId = "script", |word| Self(word), |task| task.0;
    ScriptName = "script()",
        |word| Self(optional(word).map(FunctionId)),
        |name| name.0.map_or(0, |id| i64::from(id.0) + 1);
    Option<ClassId> = "kind(Object)",
        |word| optional(word).map(ClassId),
        |id| id.map_or(0, |id| i64::from(id.0) + 1);
    Option<SpriteId> = "sprite",
        |word| optional(word).map(|id| SpriteId(id as _)),
        |id| id.map_or(0, |id| i64::from(id.0) + 1);
    Option<SoundId> = "sound",
        |word| optional(word).map(|id| SoundId(id as _)),
        |id| id.map_or(0, |id| i64::from(id.0) + 1);
    Option<SongId> = "song",
        |word| optional(word).map(|id| SongId(id as _)),
        |id| id.map_or(0, |id| i64::from(id.0) + 1);
    Option<FontId> = "font",
        |word| optional(word).map(|id| FontId(id as _)),
        |id| id.map_or(0, |id| i64::from(id.0) + 1);
}

/// A `[T]` parameter. [`Memory::items`](super::Memory::items) reads it.
#[derive(Clone, Copy, Debug)]
pub struct List<T>(pub(super) Slice, PhantomData<T>);

/// A last parameter that takes all the remaining arguments.
#[derive(Clone, Copy, Debug)]
pub struct Rest<T>(pub List<T>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Slice {
    pub address: u32,
    pub len: u32,
}

impl Slice {
    #[inline]
    pub fn from_word(word: i64) -> Self {
        Self { address: (word >> 32) as u32, len: word as u32 }
    }

    #[inline]
    pub fn into_word(self) -> i64 {
        i64::from(self.address) << 32 | i64::from(self.len)
    }
}

impl<T: Word> Word for List<T> {
    const TYPE: &'static str = T::TYPE;
    const ENUM: Option<&'static EnumDeclaration> = T::ENUM;
    const SHAPE: Shape = Shape::List;

    fn from_word(word: i64) -> Self {
        Self(Slice::from_word(word), PhantomData)
    }

    fn into_word(self) -> i64 {
        self.0.into_word()
    }
}

impl<T: Word> Word for Rest<T> {
    const TYPE: &'static str = T::TYPE;
    const ENUM: Option<&'static EnumDeclaration> = T::ENUM;
    const SHAPE: Shape = Shape::Rest;

    fn from_word(word: i64) -> Self {
        Self(List::from_word(word))
    }

    fn into_word(self) -> i64 {
        self.0.into_word()
    }
}

/// Lets scripts use an enum that has the constants `ALL` and `NAMES`. With a body, it declares the
/// enum too. Scripts see an enum once a command or a built-in field has it in its signature.
macro_rules! script_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $member:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name {
            $($(#[$doc])* $member),*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$member),*];
            pub const NAMES: &[&str] = &[$(stringify!($member)),*];
        }

        $crate::script::script_enum!($name);
    };
    ($name:ident) => {
        impl $crate::script::Word for $name {
            const TYPE: &'static str = stringify!($name);
            const ENUM: Option<&'static $crate::script::EnumDeclaration> =
                Some(&$crate::script::EnumDeclaration { name: Self::TYPE, members: &Self::NAMES });

            fn from_word(word: i64) -> Self {
                *Self::ALL.get(word as usize).unwrap_or(&Self::ALL[0])
            }

            fn into_word(self) -> i64 {
                self as i64
            }
        }
    };
}
pub(crate) use script_enum;

script_enum!(Button);
script_enum!(Key);
