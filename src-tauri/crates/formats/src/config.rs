//! `.baton/config.json`: the project's settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::Text;
use crate::{Diagnostic, json, words};

/// The newest format that this program reads and writes.
pub const FORMAT: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Config {
    /// The format, if it is newer than `FORMAT`. Nothing else is read from such a file.
    pub newer_format: Option<u64>,
    /// By the rule's name as a `words::key`. `None` turns the rule off.
    pub levels: BTreeMap<String, Option<Level>>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Error,
    Warning,
}

impl Config {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let object = json::read_object(&text)?;
        let wrong = |key: &str, cause: String, remedy: &str| {
            Diagnostic::new(json::line_of(&text, key), cause, remedy)
        };
        let whole = |value: &Value| {
            value.to_string().trim_matches('"').trim_end_matches(".0").parse::<u64>().ok()
        };
        match json::member(&object, "format").map(whole) {
            Some(Some(format)) if format > FORMAT => {
                return Ok(Self { newer_format: Some(format), ..Self::default() });
            }
            Some(None) => {
                return Err(wrong(
                    "format",
                    "its format is not a whole number".into(),
                    "Write \"format\": 1.",
                ));
            }
            _ => {}
        }
        let mut levels = BTreeMap::new();
        let rules = match json::member(&object, "rules") {
            None | Some(Value::Null) => return Ok(Self::default()),
            Some(Value::Object(rules)) => rules,
            Some(_) => {
                let remedy = "Write them as {\"rule-name\": \"warning\"}.";
                return Err(wrong("rules", "its rules are not an object".into(), remedy));
            }
        };
        for (rule, level) in rules {
            let level = match level.as_str().map(words::key).as_deref() {
                Some("error") => Some(Level::Error),
                Some("warning" | "warn") => Some(Level::Warning),
                Some("off") => None,
                _ => {
                    let cause = format!("{level} is not a level for {rule}");
                    return Err(wrong(rule, cause, "Use \"error\", \"warning\" or \"off\"."));
                }
            };
            levels.insert(words::key(rule), level);
        }
        Ok(Self { newer_format: None, levels })
    }
}
