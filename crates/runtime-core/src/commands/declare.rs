//! The `commands!` macro, by which a command's name, signature, doc and body are written once.

use crate::script::{Arguments, CommandInfo, Fault};
use crate::sim::Sim;

pub struct Command {
    pub info: CommandInfo,
    pub run: fn(&mut Sim, Arguments) -> Result<i64, Fault>,
}

/// A section of the reference.
pub struct Topic {
    pub title: &'static str,
    pub commands: &'static [Command],
}

/// Declares a [`Topic`].
///
/// ```text
/// commands! { "Levels":
///     /// Loads a level at the next frame's start.
///     changes fn set_level(sim, zone: i64, act: i64 = 0) { ... }
/// }
/// ```
///
/// The first word is what the command does: `changes`; `paints`; `reads`, whose `sim` is shared;
/// `works`, which changes no state either but may make a text, charge work or use a buffer; or
/// `pure`, which has no `sim` and can be used in a `const`. Parameters and results are the types that
/// implement [`Argument`](crate::script::Argument), and a default is written as in a script. A body
/// may use `?` and `return Err(...)`. A command with no doc is for the embedded library alone.
macro_rules! commands {
    ($title:literal: $($(#[doc = $doc:literal])* $effect:ident fn $name:ident $params:tt $(-> $result:ty)? $body:block)*) => {
        $crate::commands::Topic {
            title: $title,
            commands: &[$(
                $crate::commands::commands!(@one $effect $name $params [$($result)?] concat!($($doc),*), $body)
            ),*],
        }
    };
    (@one pure $name:ident ($($param:ident: $ty:ty $(= $default:expr)?),*) [$result:ty] $doc:expr, $body:block) => {
        $crate::commands::Command {
            info: $crate::commands::commands!(@info Reads $name ($($param: $ty $(= $default)?),*) [$result] $doc, Some(|words| {
                let mut _words = words.iter().copied();
                $(let $param = <$ty as $crate::script::Word>::from_word(_words.next().unwrap_or(0));)*
                let result: $result = $body;
                Ok($crate::script::Word::into_word(result))
            })),
            run: |_, _| unreachable!("the VM calls a pure command itself"),
        }
    };
    (@one reads $($rest:tt)*) => { $crate::commands::commands!(@sim Reads [&] $($rest)*) };
    (@one works $($rest:tt)*) => { $crate::commands::commands!(@sim Reads [&mut] $($rest)*) };
    (@one paints $($rest:tt)*) => { $crate::commands::commands!(@sim Paints [&mut] $($rest)*) };
    (@one changes $($rest:tt)*) => { $crate::commands::commands!(@sim Changes [&mut] $($rest)*) };
    (@sim $effect:ident [$($borrow:tt)*] $name:ident ($sim:ident $(, $param:ident: $ty:ty $(= $default:expr)?)* $(,)?) [$($result:ty)?] $doc:expr, $body:block) => {
        $crate::commands::Command {
            info: $crate::commands::commands!(@info $effect $name ($($param: $ty $(= $default)?),*) [$($result)?] $doc, None),
            run: |sim, mut _arguments| {
                $(let $param: $ty = _arguments.take(&sim.memory)?;)*
                let $sim: $($borrow)* $crate::sim::Sim = sim;
                let result: $crate::commands::commands!(@result $($result)?) = $body;
                Ok($crate::script::Word::into_word(result))
            },
        }
    };
    (@info $effect:ident $name:ident ($($param:ident: $ty:ty $(= $default:expr)?),*) [$($result:ty)?] $doc:expr, $pure:expr) => {
        $crate::script::CommandInfo {
            name: stringify!($name),
            params: &[$($crate::script::Parameter {
                name: stringify!($param),
                ty: <$ty as $crate::script::Argument>::NAME,
                default: $crate::commands::commands!(@default $($default)?),
            }),*],
            result: $crate::script::TypeName::of::<$crate::commands::commands!(@result $($result)?)>(),
            effect: $crate::script::Effect::$effect,
            doc: $doc.trim_ascii(),
            pure: $pure,
        }
    };
    (@result) => { () };
    (@result $result:ty) => { $result };
    (@default) => { None };
    (@default $default:expr) => { Some(stringify!($default)) };
}
pub(crate) use commands;
