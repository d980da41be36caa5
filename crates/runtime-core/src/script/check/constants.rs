//! Builds expressions, folding those whose parts are constant.

use super::Checker;
use super::ir::{Expr, Kind, TextPart};
use crate::script::bytecode::{Arithmetic, to_int};
use crate::script::limits::{MAX_CONSTANT_WORDS, MAX_TEXT_BYTES};
use crate::script::program::FormatSpec;
use crate::script::source::Span;
use crate::script::types::{ClassId, Type};
use crate::script::word::Word;

/// Folding makes copies on the way to a table, so it may use this many times the tables' limit.
const MAX_FOLDED_WORDS: usize = 8 * MAX_CONSTANT_WORDS as usize;
/// A repeat longer than this stays an instruction, unless a constant is needed.
const MAX_FOLDED_REPEAT: u32 = 64;

impl Checker<'_> {
    pub(super) fn text(&mut self, text: &str, span: Span) -> Expr {
        if text.len() > MAX_TEXT_BYTES {
            return self
                .error(span, format!("this text is too long: the most is {MAX_TEXT_BYTES} bytes"));
        }
        if !self.text_words.contains_key(text) {
            if !self.has_room_to_fold(text.len() / size_of::<i64>(), span) {
                return Expr::error(span);
            }
            self.text_words.insert(text.to_owned(), self.texts.constant(text));
        }
        Expr::word(self.text_words[text], Type::Text, span)
    }

    fn has_room_to_fold(&mut self, words: usize, span: Span) -> bool {
        self.folded_words += words;
        if self.folded_words > MAX_FOLDED_WORDS {
            self.error(span, format!("the constants are too large: together they may hold {MAX_CONSTANT_WORDS} values"));
        }
        self.folded_words <= MAX_FOLDED_WORDS
    }

    /// A constant of that type, whose words `make` gives.
    pub(super) fn table(&mut self, ty: Type, span: Span, make: impl FnOnce() -> Vec<i64>) -> Expr {
        if !self.has_room_to_fold(self.types.size(&ty) as usize, span) {
            return Expr::error(span);
        }
        let words = make();
        let kind = if ty.is_aggregate() {
            Kind::Table(words.into())
        } else {
            Kind::Word(*words.first().unwrap_or(&0))
        };
        Expr::new(kind, ty, span)
    }

    /// The value that a variable with none of its own starts with.
    pub(super) fn blank(&mut self, ty: Type, span: Span) -> Expr {
        match &ty {
            _ if !self.has_defaults(&ty) => self.zero(ty, span),
            Type::Struct(id) => {
                let fields = self.types.structs[id.index()]
                    .fields
                    .clone()
                    .into_iter()
                    .zip(self.struct_defaults(*id).to_vec());
                let values = fields
                    .map(|(field, default)| default.unwrap_or_else(|| self.blank(field.ty, span)))
                    .collect();
                self.aggregate(values, ty, span)
            }
            _ => {
                let item = self.blank(ty.item().cloned().unwrap_or(Type::Error), span);
                self.repeat(item, ty, span)
            }
        }
    }

    pub(super) fn zero(&mut self, ty: Type, span: Span) -> Expr {
        let zero = Expr::int(0, span);
        if ty.is_aggregate() {
            Expr::new(Kind::Repeat(Box::new(zero)), ty, span)
        } else {
            Expr { ty, ..zero }
        }
    }

    pub(super) fn aggregate(&mut self, items: Vec<Expr>, ty: Type, span: Span) -> Expr {
        if ty == Type::Error || items.iter().any(Expr::is_error) {
            Expr::error(span)
        } else if items.iter().all(|item| item.words().is_some()) {
            self.table(ty, span, || {
                items.iter().filter_map(Expr::words).flatten().copied().collect()
            })
        } else {
            Expr::new(Kind::Aggregate(items), ty, span)
        }
    }

    pub(super) fn repeat(&mut self, item: Expr, ty: Type, span: Span) -> Expr {
        let is_short = self.types.size(&ty) <= MAX_FOLDED_REPEAT;
        let repeat = Expr::new(Kind::Repeat(Box::new(item)), ty, span);
        if is_short { self.fold_repeats(repeat) } else { repeat }
    }

    /// Writes out the repeats in a value that may then be constant.
    pub(super) fn fold_repeats(&mut self, value: Expr) -> Expr {
        let (ty, span) = (value.ty.clone(), value.span);
        match value.kind {
            Kind::Repeat(item) if ty != Type::Error => {
                let (item, size) = (self.fold_repeats(*item), self.types.size(&ty) as usize);
                match item.words() {
                    Some(words) => {
                        self.table(ty, span, || words.iter().copied().cycle().take(size).collect())
                    }
                    None => Expr::new(Kind::Repeat(Box::new(item)), ty, span),
                }
            }
            Kind::Aggregate(items) => {
                let items = items.into_iter().map(|item| self.fold_repeats(item)).collect();
                self.aggregate(items, ty, span)
            }
            _ => value,
        }
    }

    pub(super) fn must_be_constant(&mut self, value: Expr, what: &str) -> Expr {
        let value = self.fold_repeats(value);
        if value.words().is_some() || value.is_error() {
            return value;
        }
        if let Kind::Arithmetic(_, a, b) = &value.kind
            && a.as_word().is_some()
            && b.as_word() == Some(0)
        {
            return self.error(value.span, "division by zero");
        }
        let help = "it may use literals, other constants, operators and the maths commands";
        self.error_with_help(value.span, format!("{what} must be known before the game runs"), help)
    }

    pub(super) fn constant_class(&mut self, kind: &Expr) -> Option<ClassId> {
        match (&kind.ty, kind.as_word().and_then(Option::<ClassId>::from_word)) {
            (Type::Kind(_), Some(class)) => return Some(class),
            (Type::Error, _) => {}
            _ => _ = self.error(kind.span, "expected the name of a kind of object"),
        }
        None
    }

    /// What lies at an offset into a struct or an array.
    pub(super) fn part(&mut self, whole: Expr, offset: u32, ty: Type, span: Span) -> Expr {
        let range = offset as usize..(offset + self.types.size(&ty)) as usize;
        let kind = match whole.kind {
            Kind::Table(words) => {
                return self.table(ty, span, || words.get(range).unwrap_or(&[]).to_vec());
            }
            Kind::Fixed(address) => Kind::Fixed(address + offset),
            Kind::Part(outer, before) => Kind::Part(outer, before + offset),
            _ => Kind::Part(Box::new(whole), offset),
        };
        Expr::new(kind, ty, span)
    }

    pub(super) fn arithmetic(
        &mut self,
        operation: Arithmetic,
        a: Expr,
        b: Expr,
        ty: Type,
        span: Span,
    ) -> Expr {
        if a.is_error() || b.is_error() {
            return Expr::error(span);
        }
        // A division by zero is left to fail when it runs, where `on error` can see it.
        match a.as_word().zip(b.as_word()).and_then(|(a, b)| operation.apply(a, b).ok()) {
            Some(word) => Expr::word(word, ty, span),
            None => Expr::new(Kind::Arithmetic(operation, Box::new(a), Box::new(b)), ty, span),
        }
    }

    /// Joins texts and values into one text.
    pub(super) fn format(&mut self, parts: Vec<TextPart>, span: Span) -> Expr {
        let mut joined: Vec<TextPart> = Vec::new();
        for part in parts {
            let parts = match part {
                TextPart::Value(value, spec) if spec == FormatSpec::default() => {
                    match (value.as_word(), &value.ty) {
                        (_, Type::Error) => return value,
                        (Some(word), Type::Text) => {
                            vec![TextPart::Literal(self.texts.get(word).to_owned())]
                        }
                        (Some(word), Type::Int) => vec![TextPart::Literal(word.to_string())],
                        _ => match value.kind {
                            Kind::Format(inner) => inner,
                            _ => vec![TextPart::Value(value, spec)],
                        },
                    }
                }
                other => vec![other],
            };
            for part in parts {
                match (joined.last_mut(), part) {
                    (_, TextPart::Literal(text)) if text.is_empty() => {}
                    (Some(TextPart::Literal(last)), TextPart::Literal(text))
                        if last.len() <= MAX_TEXT_BYTES =>
                    {
                        last.push_str(&text)
                    }
                    (_, part) => joined.push(part),
                }
            }
        }
        match joined.as_slice() {
            [] => self.text("", span),
            [TextPart::Literal(text)] => self.text(text, span),
            [TextPart::Value(value, spec)]
                if value.ty == Type::Text && *spec == FormatSpec::default() =>
            {
                value.clone()
            }
            _ => Expr::new(Kind::Format(joined), Type::Text, span),
        }
    }
}

pub fn float_from(value: Expr) -> Expr {
    let span = value.span;
    let kind = match value.as_word() {
        Some(int) => Kind::Word((int as f64).into_word()),
        None => Kind::ToFloat(Box::new(value)),
    };
    Expr::new(kind, Type::Float, span)
}

pub fn int_from(value: Expr) -> Expr {
    let span = value.span;
    let kind = match value.as_word() {
        Some(float) => Kind::Word(to_int(f64::from_word(float))),
        None => Kind::ToInt(Box::new(value)),
    };
    Expr::new(kind, Type::Int, span)
}
