//! The fields that every object has. Those that most frames read come first, to share a cache line.
//!
//! State that only some objects need belongs in a kind of the embedded library, whose fields Rust
//! finds with [`Program::field`](super::Program::field).

use std::marker::PhantomData;

use super::command::TypeName;
use super::word::Word;
use crate::assets::SpriteId;

/// An object's first word is its handle, and its second its class and whether it is dying.
pub(super) const HEADER_WORDS: u32 = 2;

/// A field of an object, of a known type.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Field<T>(pub(super) u32, pub(super) PhantomData<fn() -> T>);

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

#[derive(Debug)]
pub struct FieldInfo {
    pub name: &'static str,
    pub ty: TypeName,
    pub default: fn() -> i64,
    /// A field with no doc is hidden from games.
    pub doc: &'static str,
}

macro_rules! fields {
    ($($(#[doc = $doc:literal])? $constant:ident $name:ident: $ty:ty = $default:expr;)*) => {
        #[expect(non_camel_case_types, reason = "the members only number the fields")]
        enum Order {
            $($name),*
        }

        $(
            $(#[doc = $doc])?
            pub const $constant: Field<$ty> = Field(HEADER_WORDS + Order::$name as u32, PhantomData);
        )*

        pub const ALL: &[FieldInfo] = &[$(FieldInfo {
            name: stringify!($name),
            ty: TypeName::of::<$ty>(),
            default: || <$ty>::into_word($default),
            doc: concat!($($doc)?).trim_ascii(),
        }),*];
    };
}

fields! {
    /// Where it is in the level, in pixels. A status object's place is on the screen.
    X x: f64 = 0.0;
    /// Grows downwards.
    Y y: f64 = 0.0;
    /// Yours to use. `freeze_objects` can freeze the objects that have bit 28, 29, 30 or 31 set.
    FLAGS flags: i64 = 0;
    /// Above 0, it runs only while within this many pixels of a screen's view.
    ACTIVE_RANGE active_range: i64 = 0;
    /// What it shows, or `none`.
    SPRITE sprite: Option<SpriteId> = None;
    /// The sprite's frame, counting from 0.
    FRAME frame: i64 = 0;
    /// Higher is nearer the viewer. Planes count down from -1, and cover the objects whose priority is at most theirs.
    PRIORITY priority: i64 = 0;
    /// Whether its sprite is drawn.
    VISIBLE visible: bool = true;
    /// Mirrors the sprite from left to right.
    FLIP_X flip_x: bool = false;
    /// Mirrors the sprite from top to bottom.
    FLIP_Y flip_y: bool = false;
    /// Turns the sprite clockwise about its origin, in degrees.
    ROTATION rotation: f64 = 0.0;
    /// Stretches the sprite's width.
    SCALE_X scale_x: f64 = 1.0;
    /// Stretches the sprite's height.
    SCALE_Y scale_y: f64 = 1.0;
    /// From 0, unseen, to 1, opaque.
    OPACITY opacity: f64 = 1.0;
    /// A colour, `0xRRGGBB`, that multiplies the sprite's.
    TINT tint: i64 = 0xFF_FFFF;
    /// Another indexed sprite, in whose colours it is drawn, or `none`.
    PALETTE palette: Option<SpriteId> = None;
    ANIMATION animation_number: i64 = 0;
    ANIMATION_CLOCK animation_clock: i64 = 0;
    /// The width of its box. At 0 the box is the sprite's.
    WIDTH width: f64 = 0.0;
    /// The height of its box.
    HEIGHT height: f64 = 0.0;
    /// How far the box's centre is to the right of `x`.
    BOX_X box_x: f64 = 0.0;
    /// How far the box's centre is below `y`.
    BOX_Y box_y: f64 = 0.0;
    /// The ID of the map object that spawned it, or 0.
    MAP_ID map_id: i64 = 0;
    /// Whether it outlives the level.
    PERSISTENT persistent: bool = false;
}
