//! Reads custom properties, and lays an element's own over those that it inherits.

use rustc_hash::FxHashSet;

use super::Reader;
use super::xml::{self, Element};
use crate::assets::FileRef;
use crate::assets::tiled::properties::{Properties, Property, Value};
use crate::diagnostic::Diagnostic;
use crate::picture::Colour;

/// The properties of `owner`.
pub fn read(owner: Element) -> Result<Properties, Diagnostic> {
    let elements = owner.all("properties").flat_map(|list| list.all("property"));
    let property = |element: Element| {
        Ok(Property { name: element.text("name"), value: value(element)?, site: element.site() })
    };
    let list = elements.map(property).collect::<Result<Vec<_>, Diagnostic>>()?;
    Ok(Properties((!list.is_empty()).then(|| list.into())))
}

fn value(element: Element) -> Result<Value, Diagnostic> {
    let text = element.get("value").unwrap_or_else(|| element.content());
    let kind = element.get("type").unwrap_or("string");
    let word = Some(text.trim()).filter(|word| !word.is_empty());
    let value = match kind {
        "int" => word.map_or(Some(0), |word| word.parse().ok()).map(Value::Int),
        "float" => word.map_or(Some(0.0), |word| word.parse().ok()).map(Value::Float),
        "bool" => word.map_or(Some(false), xml::flag).map(Value::Bool),
        "color" => word.map_or(Some(Colour::CLEAR), xml::colour).map(Value::Colour),
        "object" => word.map_or(Some(0), |word| word.parse().ok()).map(Value::Object),
        "file" => Some(Value::File(FileRef { name: text.to_owned(), site: element.site() })),
        "class" => {
            element.check_depth()?;
            Some(Value::Class(read(element)?))
        }
        "list" => {
            element.check_depth()?;
            Some(Value::List(element.all("item").map(value).collect::<Result<_, _>>()?))
        }
        _ => Some(Value::Text(text.to_owned())),
    };
    value.ok_or_else(|| element.site_of("value").error(format!("this is not a valid `{kind}`")))
}

impl Reader<'_> {
    /// `own`, followed by those of `inherited` that it does not replace.
    pub(super) fn inherit(
        &mut self,
        element: Element,
        own: Properties,
        inherited: &Properties,
    ) -> Result<Properties, Diagnostic> {
        match (&own.0, &inherited.0) {
            (_, None) => return Ok(own),
            (None, _) => return Ok(inherited.clone()),
            _ => self.charge(element, inherited.iter().map(property_bytes).sum())?,
        }
        let names: FxHashSet<_> = own.iter().map(|property| &property.name).collect();
        let kept = inherited.iter().filter(|property| !names.contains(&property.name));
        Ok(Properties(Some(own.iter().chain(kept).cloned().collect())))
    }
}

fn property_bytes(property: &Property) -> usize {
    size_of::<Property>() + property.name.len() + value_bytes(&property.value)
}

fn value_bytes(value: &Value) -> usize {
    match value {
        Value::Text(text) | Value::File(FileRef { name: text, .. }) => text.len(),
        Value::List(items) => items.iter().map(|item| size_of::<Value>() + value_bytes(item)).sum(),
        _ => 0,
    }
}
