//! Reads TOML by asking for keys, so that one run reports every mistake in a def.
//!
//! A wrong value is reported and reads as absent. The keys that were asked of a table are its real
//! keys: any other is reported with the nearest of them.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::assets::palette::parse_colour;
use crate::assets::{FileRef, Files, MAX_FAULTS, Site, Source};
use crate::diagnostic::{Diagnostic, nearest};
use crate::picture::Colour;

/// The largest def. Ten thousand sprites with their animations take about 3 MiB.
const MAX_DEF_BYTES: u64 = 8 << 20;

const BACKSLASH_HELP: &str =
    "a backslash between double quotes starts an escape: write `/`, or use single quotes";

/// Gives the def at `path` to `read`. Returns `None` if it is not TOML at all.
pub fn read_def<T>(
    files: &Files,
    path: &str,
    faults: &mut Vec<Diagnostic>,
    read: impl FnOnce(&mut Table) -> T,
) -> Option<T> {
    let source =
        files.read_source_at_most(path, MAX_DEF_BYTES).map_err(|fault| faults.push(fault)).ok()?;
    let root = DeTable::parse(&source.text);
    let root = root.map_err(|error| faults.push(syntax_fault(&source, &error))).ok()?;
    let def = Def { source: Arc::clone(&source), faults: RefCell::default() };
    let value = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let result = Item { def: &def, key: path, value: &value }.table(read);
    let mut found = def.faults.into_inner();
    found.sort_by_key(|fault| fault.place.as_ref().map(|place| place.line));
    faults.extend(found);
    result
}

fn syntax_fault(source: &Arc<Source>, error: &toml::de::Error) -> Diagnostic {
    let fault = Site::new(source, error.span().unwrap_or_default()).error(error.message());
    let about_escapes = ["escape", "unicode"].iter().any(|word| error.message().contains(word));
    if about_escapes { fault.help(BACKSLASH_HELP) } else { fault }
}

struct Def {
    source: Arc<Source>,
    faults: RefCell<Vec<Diagnostic>>,
}

impl Def {
    fn report(&self, span: Range<usize>, fault: impl FnOnce(Site) -> Diagnostic) {
        if self.faults.borrow().len() < MAX_FAULTS {
            self.faults.borrow_mut().push(fault(Site::new(&self.source, span)));
        }
    }
}

pub struct Table<'a> {
    item: Item<'a>,
    entries: &'a DeTable<'a>,
    asked: Vec<&'static str>,
    required: Vec<&'static str>,
}

impl<'a> Table<'a> {
    pub fn get(&mut self, key: &'static str) -> Option<Item<'a>> {
        if !self.asked.contains(&key) {
            self.asked.push(key);
        }
        self.entries.get(key).map(|value| Item { def: self.item.def, key, value })
    }

    pub fn require(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.required.push(key);
        self.get(key)
    }

    pub fn int<T: TryFrom<i64>>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<i64>,
    ) -> Option<T> {
        self.get(key)?.int(range)
    }

    pub fn bool(&mut self, key: &'static str) -> Option<bool> {
        self.get(key)?.bool()
    }

    pub fn text(&mut self, key: &'static str) -> Option<&'a str> {
        self.get(key)?.text()
    }

    /// The readable elements of a list, which may be absent.
    pub fn list<T>(&mut self, key: &'static str, read: impl Fn(Item<'a>) -> Option<T>) -> Vec<T> {
        self.get(key).map(|item| item.list(read)).unwrap_or_default()
    }

    /// The entries of a table whose keys the author chooses, in the order of the file.
    pub fn named(&mut self, key: &'static str) -> Vec<Item<'a>> {
        let Some(Item { def, .. }) = self.get(key) else { return Vec::new() };
        let value = &self.entries[key];
        let entries = Item { def, key, value }.entries().into_iter().flatten();
        let mut items: Vec<_> =
            entries.map(|(key, value)| Item { def, key: key.get_ref(), value }).collect();
        items.sort_by_key(|item| item.value.span().start);
        items
    }

    pub fn site(&self) -> Site {
        self.item.site()
    }

    fn finish(mut self) {
        let def = self.item.def;
        for key in self.entries.keys().filter(|key| !self.asked.contains(&key.get_ref().as_ref())) {
            let known = || self.asked.iter().copied();
            let shares_a_word = |real: &&str| real.split('_').any(|word| word == key.get_ref());
            let meant = nearest(key.get_ref(), known()).or_else(|| known().find(shares_a_word));
            self.required.retain(|&required| Some(required) != meant);
            def.report(key.span(), |site| {
                site.error(format!("unknown key `{}`", key.get_ref())).help(match meant {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!(
                        "the keys here are `{}`. A key belongs to the nearest `[table]` above it",
                        self.asked.join("`, `")
                    ),
                })
            });
        }
        for key in self.required.iter().filter(|&&key| !self.entries.contains_key(key)) {
            self.item.fail(format!("`{}` needs the key `{key}`", self.item.key));
        }
    }
}

/// A value, with the key that errors call it by.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    def: &'a Def,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    pub fn site(self) -> Site {
        Site::new(&self.def.source, self.value.span())
    }

    pub fn raw(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn report(self, fault: impl FnOnce(Site) -> Diagnostic) {
        self.def.report(self.value.span(), fault);
    }

    pub fn fail(self, message: String) {
        self.report(|site| site.error(message));
    }

    /// Reports that the value must be `wanted`, unless something was `found`.
    pub fn expect<T>(self, found: Option<T>, wanted: impl std::fmt::Display) -> Option<T> {
        if found.is_none() {
            self.fail(format!("`{}` must be {wanted}", self.key));
        }
        found
    }

    fn entries(self) -> Option<&'a DeTable<'a>> {
        self.expect(self.raw().as_table(), "a table of keys")
    }

    pub fn table<T>(self, read: impl FnOnce(&mut Table<'a>) -> T) -> Option<T> {
        let entries = self.entries()?;
        let mut table = Table { item: self, entries, asked: Vec::new(), required: Vec::new() };
        let result = read(&mut table);
        table.finish();
        Some(result)
    }

    pub fn list<T>(self, read: impl Fn(Self) -> Option<T>) -> Vec<T> {
        let values = self.expect(self.raw().as_array(), "a list in square brackets");
        values.into_iter().flatten().filter_map(|value| read(Self { value, ..self })).collect()
    }

    pub fn text(self) -> Option<&'a str> {
        self.expect(self.raw().as_str(), "text in quotes")
    }

    pub fn bool(self) -> Option<bool> {
        self.expect(self.raw().as_bool(), "`true` or `false`, without quotes")
    }

    pub fn int<T: TryFrom<i64>>(self, range: RangeInclusive<i64>) -> Option<T> {
        let (low, high) = (range.start(), range.end());
        self.expect(whole(self.raw(), &range), format_args!("a whole number from {low} to {high}"))
    }

    /// A list of whole numbers, each of which `names` explains.
    pub fn ints<T: TryFrom<i64>, const N: usize>(
        self,
        names: [&str; N],
        range: RangeInclusive<i64>,
    ) -> Option<[T; N]> {
        let numbers = self.raw().as_array().and_then(|values| {
            values.iter().map(|value| whole(value.get_ref(), &range)).collect::<Option<Vec<T>>>()
        });
        let (names, low, high) = (names.join(", "), range.start(), range.end());
        let wanted = format_args!("`[{names}]`, in whole numbers from {low} to {high}");
        self.expect(numbers.and_then(|numbers| numbers.try_into().ok()), wanted)
    }

    pub fn float(self, range: RangeInclusive<f64>) -> Option<f64> {
        let (low, high) = (range.start(), range.end());
        let number = number(self.raw()).filter(|number| range.contains(number));
        self.expect(number, format_args!("a number from {low} to {high}"))
    }

    pub fn colour(self) -> Option<Colour> {
        self.expect(self.raw().as_str().and_then(parse_colour), "a colour such as \"#ff8800\"")
    }

    pub fn file(self) -> Option<FileRef> {
        let name = self.expect(self.raw().as_str(), "a path in quotes")?;
        if name.contains(char::is_control) {
            self.report(|site| site.error("this path holds an escape").help(BACKSLASH_HELP));
            return None;
        }
        Some(FileRef { name: name.to_owned(), site: self.site() })
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(int) => Some(i64::from_str_radix(int.as_str(), int.radix()).ok()? as f64),
        _ => value.as_float()?.as_str().parse().ok(),
    }
}

fn whole<T: TryFrom<i64>>(value: &DeValue, range: &RangeInclusive<i64>) -> Option<T> {
    let whole = number(value).filter(|number| number.fract() == 0.0)? as i64;
    T::try_from(whole).ok().filter(|_| range.contains(&whole))
}
