//! Tiled's custom properties.

use std::sync::Arc;

use crate::assets::{FileRef, Site};
use crate::diagnostic::Diagnostic;
use crate::picture::Colour;

/// Cheap to clone, since every placed copy of a tile or template inherits its properties.
#[derive(Clone, Debug, Default)]
pub struct Properties(pub(super) Option<Arc<[Property]>>);

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub value: Value,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Int(i64),
    Float(f64),
    Bool(bool),
    /// Transparent black when unset.
    Colour(Colour),
    File(FileRef),
    /// The ID of an object of the same map, or 0 for none.
    Object(u32),
    Class(Properties),
    List(Vec<Value>),
}

impl Properties {
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.iter().find(|property| property.name == name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Property> {
        self.0.as_deref().unwrap_or_default().iter()
    }

    /// False if absent, and an error if it is not a bool.
    pub fn flag(&self, name: &str) -> Result<bool, Diagnostic> {
        self.get(name).map_or(Ok(false), Property::bool)
    }

    pub fn int(&self, name: &str) -> Result<Option<i64>, Diagnostic> {
        self.get(name).map(Property::int).transpose()
    }

    pub fn float(&self, name: &str) -> Result<Option<f64>, Diagnostic> {
        self.get(name).map(Property::float).transpose()
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>, Diagnostic> {
        self.get(name).map(Property::text).transpose()
    }
}

/// Tiled makes a new property a string, so text that spells a value of the wanted type counts.
impl Property {
    pub fn bool(&self) -> Result<bool, Diagnostic> {
        match &self.value {
            Value::Bool(value) => Ok(*value),
            _ => self.parse("a bool"),
        }
    }

    pub fn int(&self) -> Result<i64, Diagnostic> {
        match self.value {
            Value::Int(value) => Ok(value),
            Value::Float(value) if value.fract() == 0.0 => Ok(value as i64),
            _ => self.parse("a whole number"),
        }
    }

    pub fn float(&self) -> Result<f64, Diagnostic> {
        match self.value {
            Value::Int(value) => Ok(value as f64),
            Value::Float(value) => Ok(value),
            _ => self.parse("a number"),
        }
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.mismatch("a string")),
        }
    }

    fn parse<T: std::str::FromStr>(&self, wanted: &str) -> Result<T, Diagnostic> {
        match &self.value {
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
        .ok_or_else(|| self.mismatch(wanted))
    }

    /// The error for a property that is not `wanted`, such as "a bool".
    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        self.site.error(format!("the property `{}` must be {wanted}", self.name))
    }
}
