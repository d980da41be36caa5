//! The language's types, and how values of each are laid out in words.
//!
//! A zero word is a valid value of every type: 0, `false`, `""`, an enum's first member, `none`.

use std::sync::Arc;

use crate::registers::{Bank, Reg};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(super) u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    EnumId
    StructId
    FunctionId
    /// A kind of object. Kinds are numbered parent first, so a kind and its subtypes are a range.
    ClassId
}

impl ClassId {
    /// `Object`, which every kind extends.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AssetKind {
    Sprite,
    Sound,
    Song,
    Font,
}

impl AssetKind {
    pub const ALL: [Self; 4] = [Self::Sprite, Self::Sound, Self::Song, Self::Font];

    pub fn name(self) -> &'static str {
        ["sprite", "sound", "song", "font"][self as usize]
    }

    /// The table of `game.toml` that declares them.
    pub fn table(self) -> &'static str {
        ["sprites", "sounds", "music", "fonts"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// What a function without a result gives.
    Void,
    Int,
    Float,
    Bool,
    Text,
    Asset(AssetKind),
    Enum(EnumId),
    Struct(StructId),
    Array(Arc<Type>, u32),
    /// A parameter that takes an array of any length. Its word holds an address and a length.
    Slice(Arc<Type>),
    Object(ClassId),
    /// A kind of object as a value, for `spawn`.
    Kind(ClassId),
    Function(Arc<Signature>),
    /// What `start` gives.
    Task,
    /// The type of `none` until it meets a reference.
    None,
    /// Stands for whatever could not be checked, and fits everywhere, so one mistake is one error.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    pub result: Type,
    pub is_script: bool,
}

impl Signature {
    /// Whether a function can stand where this one is wanted. A function can stand for a script.
    pub fn accepts(&self, other: &Signature) -> bool {
        self.params == other.params
            && self.result == other.result
            && self.is_script >= other.is_script
    }
}

impl Type {
    pub fn of_register(reg: Reg) -> Self {
        if reg.bank() == Bank::Flag { Type::Bool } else { Type::Int }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Type::Int | Type::Float)
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Type::Struct(_) | Type::Array(..))
    }

    pub fn can_be_none(&self) -> bool {
        use Type::*;
        matches!(self, Object(_) | Kind(_) | Function(_) | Task | Asset(_) | None)
    }

    /// The type of an array's or slice's items.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Type::Array(item, _) | Type::Slice(item) => Some(item),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EnumType {
    pub name: String,
    pub members: Vec<String>,
}

/// A field of a struct or an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub offset: u32,
    /// Declared by the runtime or its library, and so hidden by a game's field of the same name.
    pub built_in: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructType {
    pub name: String,
    pub fields: Vec<Member>,
    pub size: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClassType {
    pub name: String,
    pub parent: Option<ClassId>,
    /// One past the last of its subtypes.
    pub end: u32,
    pub built_in: bool,
    /// Its own, without the parent's.
    pub fields: Vec<Member>,
}

/// Every declared type of a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types {
    pub enums: Vec<EnumType>,
    pub structs: Vec<StructType>,
    pub classes: Vec<ClassType>,
    /// The names of the game's assets, in order of ID, for each [`AssetKind`].
    pub assets: [Vec<String>; 4],
}

impl Types {
    /// The words that a value takes. It saturates, so that the checker can refuse a huge one.
    pub fn size(&self, ty: &Type) -> u32 {
        match ty {
            Type::Void => 0,
            Type::Struct(id) => self.structs[id.index()].size,
            Type::Array(item, len) => self.size(item).saturating_mul(*len),
            _ => 1,
        }
    }

    /// Whether `class` is `ancestor` or extends it.
    #[inline]
    pub fn is_a(&self, class: ClassId, ancestor: ClassId) -> bool {
        (ancestor.0..self.classes[ancestor.index()].end).contains(&class.0)
    }

    /// The class, its parent, and so on up to `Object`.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.classes[class.index()].parent)
    }

    /// All of a class's fields, its own first.
    pub fn fields(&self, class: ClassId) -> impl Iterator<Item = &Member> {
        self.lineage(class).flat_map(|class| &self.classes[class.index()].fields)
    }

    /// The type as a script writes it.
    pub fn name(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "nothing".into(),
            Type::Int => "int".into(),
            Type::Float => "float".into(),
            Type::Bool => "bool".into(),
            Type::Text => "text".into(),
            Type::Asset(kind) => kind.name().into(),
            Type::Enum(id) => self.enums[id.index()].name.clone(),
            Type::Struct(id) => self.structs[id.index()].name.clone(),
            Type::Array(item, len) => format!("[{}; {len}]", self.name(item)),
            Type::Slice(item) => format!("[{}]", self.name(item)),
            Type::Object(class) => self.classes[class.index()].name.clone(),
            Type::Kind(class) => format!("kind({})", self.classes[class.index()].name),
            Type::Function(signature) => {
                let params: Vec<_> = signature.params.iter().map(|ty| self.name(ty)).collect();
                let keyword = if signature.is_script { "script" } else { "fn" };
                match &signature.result {
                    Type::Void => format!("{keyword}({})", params.join(", ")),
                    result => format!("{keyword}({}) -> {}", params.join(", "), self.name(result)),
                }
            }
            Type::Task => "script".into(),
            Type::None => "none".into(),
            Type::Error => "?".into(),
        }
    }
}
