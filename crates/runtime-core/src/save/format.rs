//! A save's file: the line `hblank save VERSION CHECKSUM`, and then JSON.
//!
//! That first line keeps its form in every version, so any release can tell a whole file from a
//! damaged one. The checksum is the CRC-32 of all that follows the line, in hexadecimal.

use serde_json::{Map, Value as Json, json};

use super::Save;
use crate::registers::Bank;
use crate::script::Value;

pub const VERSION: u32 = 1;
const MARK: &str = "hblank save ";
/// JSON cannot tell a float from an int or a name from a text, and has no NaN. No field has these names.
const FLOAT: &str = "$float";
const NAME: &str = "$name";

/// Whether a file is a save of any version, with nothing missing or changed.
pub fn is_whole(bytes: &[u8]) -> bool {
    unwrap(bytes).is_some()
}

fn unwrap(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (line, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let (version, checksum) =
        str::from_utf8(line).ok()?.strip_prefix(MARK)?.trim_end().split_once(' ')?;
    (u32::from_str_radix(checksum, 16).ok()? == crc32fast::hash(body))
        .then_some((version.parse().ok()?, body))
}

impl Save {
    pub fn encode(&self) -> Vec<u8> {
        let banks = Bank::SAVED.iter().zip(&self.banks).map(|(bank, values)| {
            let used = values.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
            (bank.name().to_owned(), json!(values[..used]))
        });
        let body = json!({
            "zone": self.zone,
            "act": self.act,
            "entered": self.is_entered,
            "registers": banks.collect::<Map<_, _>>(),
            "variables": record(&self.variables),
            "adventure": self.adventure.as_ref().map(to_json),
        });
        let body = body.to_string() + "\n";
        format!("{MARK}{VERSION} {:08x}\n{body}", crc32fast::hash(body.as_bytes())).into_bytes()
    }

    /// The error says why, to follow "it cannot be read, since".
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (version, body) = unwrap(bytes).ok_or("it is damaged")?;
        if version > VERSION {
            return Err(format!("a later hblank wrote it, in format {version}"));
        }
        let json: Json =
            serde_json::from_slice(body).map_err(|cause| format!("it is damaged: {cause}"))?;
        let number = |name: &str| {
            json[name].as_u64().and_then(|number| u32::try_from(number).ok()).unwrap_or(0)
        };
        let bank = |bank: Bank| {
            json["registers"][bank.name()]
                .as_array()
                .into_iter()
                .flatten()
                .map(|v| v.as_i64().unwrap_or(0))
                .collect()
        };
        Ok(Self {
            zone: number("zone"),
            act: number("act"),
            is_entered: json["entered"].as_bool().unwrap_or(true),
            banks: Bank::SAVED.map(bank).into(),
            variables: json["variables"].as_object().map(fields).unwrap_or_default(),
            adventure: Some(from_json(&json["adventure"])).filter(|value| *value != Value::None),
        })
    }
}

fn record(fields: &[(String, Value)]) -> Json {
    Json::Object(fields.iter().map(|(name, value)| (name.clone(), to_json(value))).collect())
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::None | Value::Object(_) | Value::Task(_) => Json::Null,
        Value::Int(int) => json!(int),
        Value::Float(float) => json!({ FLOAT: format!("{float:?}") }),
        Value::Bool(bool) => json!(bool),
        Value::Text(text) => json!(text),
        Value::Name(name) => json!({ NAME: name }),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Record(fields) => record(fields),
    }
}

/// In order of name.
fn fields(object: &Map<String, Json>) -> Vec<(String, Value)> {
    let mut fields: Vec<_> =
        object.iter().map(|(name, value)| (name.clone(), from_json(value))).collect();
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    fields
}

fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::Bool(bool) => Value::Bool(*bool),
        Json::Number(number) => number.as_i64().map_or(Value::None, Value::Int),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(object) => match (json[FLOAT].as_str(), json[NAME].as_str()) {
            (Some(float), _) => float.parse().map_or(Value::None, Value::Float),
            (_, Some(name)) => Value::Name(name.to_owned()),
            _ => Value::Record(fields(object)),
        },
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::None),
            any::<i64>().prop_map(Value::Int),
            any::<f64>().prop_map(Value::Float),
            Just(Value::Float(f64::NEG_INFINITY)),
            any::<bool>().prop_map(Value::Bool),
            any::<String>().prop_map(Value::Text),
            "[a-z]{1,6}".prop_map(Value::Name),
        ];
        leaf.prop_recursive(3, 24, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
                prop::collection::btree_map("[a-z]{1,4}", inner, 1..4)
                    .prop_map(|map| Value::Record(map.into_iter().collect())),
            ]
        })
    }

    fn save_of(value: Value) -> Save {
        let banks = vec![vec![1], vec![], vec![0, 65535], vec![-5]];
        Save {
            zone: 2,
            act: 7,
            is_entered: true,
            banks,
            variables: vec![("v".into(), value)],
            adventure: None,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_save_reads_back_exactly(value in values()) {
            let save = save_of(value);
            prop_assert_eq!(Save::decode(&save.encode()), Ok(save));
        }

        #[test]
        fn a_cut_or_changed_body_is_never_whole(value in values(), at: prop::sample::Index, flip in 1..=255u8) {
            let mut bytes = save_of(value).encode();
            prop_assert!(!is_whole(&bytes[..at.index(bytes.len())]));
            let body = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1;
            let at = body + at.index(bytes.len() - body);
            bytes[at] ^= flip;
            prop_assert!(!is_whole(&bytes));
        }
    }

    #[test]
    fn a_later_format_is_whole_but_is_not_read() {
        let bytes = format!("{MARK}99 {:08x}\nanything", crc32fast::hash(b"anything"));
        assert!(is_whole(bytes.as_bytes()));
        assert!(Save::decode(bytes.as_bytes()).unwrap_err().contains("format 99"));
    }
}
