//! The game def's `[sprites]` and `[fonts]`: images cut into a grid.

use std::ops::RangeInclusive;

use toml::de::DeValue;

use super::reader::{Item, Table};
use super::{MAX_DELAY, MAX_NUMBER};
use crate::assets::sprite::{DEFAULT_DELAY, MAX_FRAMES};
use crate::assets::{Animation, AnimationFrame, FileRef, LoopMode, Site};
use crate::picture::{Colour, MAX_IMAGE_SIDE, Rect};

const SIDE: i64 = MAX_IMAGE_SIDE as i64;

#[derive(Clone, Debug)]
pub struct SheetDef {
    pub image: FileRef,
    pub colour_key: Option<Colour>,
    pub frame: Option<([u16; 2], Site)>,
    pub margin: u16,
    pub spacing: u16,
}

impl SheetDef {
    fn read(table: &mut Table) -> Option<Self> {
        let image = table.require("image").and_then(Item::file);
        let colour_key = table.get("colour_key").and_then(Item::colour);
        let frame = table.get("frame");
        let size = frame.map(|item| item.ints(["width", "height"], 1..=SIDE));
        let frame = match size {
            Some(size) => Some(size?).zip(frame.map(Item::site)),
            None => None,
        };
        Some(Self { image: image?, colour_key, frame, margin: 0, spacing: 0 })
    }
}

#[derive(Clone, Debug)]
pub struct SpriteDef {
    pub sheet: SheetDef,
    pub number: Option<(u32, Site)>,
    pub origin: Option<[i32; 2]>,
    pub hit_box: Option<Rect>,
    pub animations: Vec<AnimationDef>,
}

impl SpriteDef {
    pub(super) fn read(table: &mut Table) -> Option<Self> {
        let sheet = SheetDef::read(table);
        let [margin, spacing] = ["margin", "spacing"].map(|key| table.int(key, 0..=SIDE));
        let number = table.get("number");
        let number = number.and_then(|item| Some((item.int(0..=MAX_NUMBER)?, item.site())));
        let origin = table.get("origin").and_then(|item| item.ints(["x", "y"], -SIDE..=SIDE));
        let hit_box = table.get("hit_box").and_then(|item| {
            let [x, y, width, height] = item.ints(["x", "y", "width", "height"], -SIDE..=SIDE)?;
            let area = (width >= 0 && height >= 0).then_some(Rect::new(x, y, width, height));
            item.expect(area, "a box whose width and height are not negative")
        });
        let animations = table.named("animations").into_iter();
        let animations = animations.filter_map(AnimationDef::read).collect();
        let sheet =
            SheetDef { margin: margin.unwrap_or(0), spacing: spacing.unwrap_or(0), ..sheet? };
        Some(Self { sheet, number, origin, hit_box, animations })
    }
}

/// An animation whose frames are not yet checked against its sprite's.
#[derive(Clone, Debug)]
pub struct AnimationDef {
    /// Runs of frames, each from its first to its last, which may be the lower.
    runs: Vec<[u32; 2]>,
    /// One for all frames, or one for each.
    delays: Vec<u32>,
    mode: LoopMode,
    ping_pong: bool,
    pub name: String,
    pub site: Site,
}

impl AnimationDef {
    fn read(item: Item) -> Option<Self> {
        let plain = |frames: Item| Self {
            runs: one_or_list(frames, read_run),
            delays: vec![DEFAULT_DELAY],
            mode: LoopMode::From(0),
            ping_pong: false,
            name: item.key.to_owned(),
            site: frames.site(),
        };
        let def = match item.raw() {
            DeValue::Table(_) => item.table(|table| {
                let frames = table.require("frames");
                let options = ["delay", "loop", "loop_from"].map(|key| table.get(key));
                Some(plain(frames?).with_options(options))
            })??,
            _ => plain(item),
        };
        let fits = (1..=MAX_FRAMES).contains(&def.length());
        item.expect(fits.then_some(def), format_args!("from 1 to {MAX_FRAMES} frames long"))
    }

    fn with_options(mut self, [delay, repeat, loop_from]: [Option<Item>; 3]) -> Self {
        let length = self.length();
        if let Some(item) = delay {
            let delays = one_or_list(item, |item| item.int(1..=MAX_DELAY));
            let fits = delays.len() <= 1 || delays.len() == length;
            let wanted = format_args!("one number, or one for each of the {length} frames");
            self.delays = item.expect(fits.then_some(delays), wanted).unwrap_or_default();
        }
        let from = loop_from.and_then(|item| item.int(0..=length as i64 - 1));
        self.mode = LoopMode::From(from.unwrap_or(0));
        match repeat.map(|item| (item, item.raw())) {
            None | Some((_, DeValue::Boolean(true))) => {}
            Some((_, DeValue::Boolean(false))) => self.mode = LoopMode::Once,
            Some((_, DeValue::String(word))) if word == "ping-pong" => self.ping_pong = true,
            Some((item, _)) => item.fail("`loop` must be `true`, `false` or \"ping-pong\"".into()),
        }
        self
    }

    pub fn length(&self) -> usize {
        self.runs.iter().map(|[first, last]| first.abs_diff(*last) as usize + 1).sum()
    }

    pub fn highest_frame(&self) -> u32 {
        self.runs.iter().flatten().copied().max().unwrap_or(0)
    }

    pub fn expand(&self) -> Animation {
        let numbers = self.runs.iter().flat_map(|&[first, last]| {
            let step = move |by| if first <= last { first + by } else { first - by };
            (0..=first.abs_diff(last)).map(step)
        });
        let delays = self.delays.iter().copied().cycle().chain(std::iter::repeat(DEFAULT_DELAY));
        let frames = numbers.zip(delays).map(|(frame, delay)| AnimationFrame { frame, delay });
        let animation =
            Animation { name: self.name.clone(), frames: frames.collect(), mode: self.mode };
        if self.ping_pong { animation.there_and_back() } else { animation }
    }
}

fn one_or_list<T>(item: Item, read: impl Fn(Item) -> Option<T>) -> Vec<T> {
    if item.raw().is_array() { item.list(read) } else { read(item).into_iter().collect() }
}

/// A frame's number, or a run such as `"0-7"`.
fn read_run(item: Item) -> Option<[u32; 2]> {
    const FRAMES: RangeInclusive<i64> = 0..=MAX_FRAMES as i64 - 1;
    let Some(text) = item.raw().as_str() else { return item.int(FRAMES).map(|frame| [frame; 2]) };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let [first, last] = [first, last].map(|end| end.trim().parse().ok());
    item.expect(first.zip(last).map(<[u32; 2]>::from), "frame numbers, or a run such as \"0-7\"")
}

#[derive(Clone, Debug)]
pub struct FontDef {
    pub sheet: SheetDef,
    /// The characters of the cells in order. Without it they count up from `first`.
    pub chars: Option<(String, Site)>,
    pub first: char,
    pub proportional: bool,
    pub spacing: Option<i32>,
    pub space_width: Option<u16>,
    pub line_height: Option<u32>,
}

impl FontDef {
    pub(super) fn read(table: &mut Table) -> Option<Self> {
        table.require("frame");
        let sheet = SheetDef::read(table);
        let chars = table.get("chars").and_then(|item| Some((item.text()?.into(), item.site())));
        let first = table.get("first").and_then(|item| match item.raw().as_str() {
            Some(text) => item.expect(text.parse().ok(), "one character, or its code"),
            None => item.expect(char::from_u32(item.int(0..=0x10_FFFF)?), "a character's code"),
        });
        let proportional = table.bool("proportional").unwrap_or(false);
        let spacing = table.int("spacing", -SIDE..=SIDE);
        let space_width = table.int("space_width", 0..=SIDE);
        let line_height = table.int("line_height", 1..=SIDE);
        let (sheet, first) = (sheet?, first.unwrap_or(' '));
        Some(Self { sheet, chars, first, proportional, spacing, space_width, line_height })
    }
}
