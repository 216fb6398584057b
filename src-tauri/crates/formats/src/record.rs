//! `.baton/records/KIND/ID.json`: one event, in a file that is never changed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::FORMAT;
use crate::id::Id;
use crate::text::Text;
use crate::{Diagnostic, json};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    pub id: String,
    /// For display. Order comes from `follows`, since clocks differ.
    pub at: Timestamp,
    pub by: String,
    pub nonce: String,
    /// The records on the same matter that its author had seen.
    #[serde(default)]
    pub follows: Vec<String>,
    #[serde(flatten)]
    pub review: Review,
}

/// What a person said of some work. Each `version` is that of what they had in front of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Review {
    Comment {
        path: String,
        version: String,
        quote: Option<String>,
        text: String,
    },
    /// A verdict on one row of a result.
    Sample {
        path: String,
        version: String,
        item: String,
        row: Vec<String>,
        is_right: bool,
        note: Option<String>,
    },
    SendBack {
        stage_plan: Id,
        version: String,
        note: String,
        note_path: String,
    },
    /// A stage's exit criteria or, without a stage, the goal. It holds while their words stay.
    Milestone {
        plan: Id,
        stage: Option<Id>,
        words: String,
        is_met: bool,
        note: Option<String>,
    },
    /// From a later Baton.
    #[serde(other)]
    Unknown,
}

impl Record {
    /// Its ID is the time and the start of the nonce, so that records list in order and never collide.
    pub fn new(
        at: Timestamp,
        by: String,
        nonce: String,
        follows: Vec<String>,
        review: Review,
    ) -> Self {
        let id = format!("{}-{}", at.strftime("%Y%m%dT%H%M%SZ"), nonce.get(..12).unwrap_or(&nonce));
        Self { format: FORMAT, id, at, by, nonce, follows, review }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let object = json::read_object(&text)?;
        if let Some(format) =
            object.get("format").and_then(Value::as_u64).filter(|format| *format > FORMAT)
        {
            let cause =
                format!("it is in format {format}, and this Baton knows only format {FORMAT}");
            return Err(Diagnostic::new(
                json::line_of(&text, "format"),
                cause,
                "Install a newer Baton.",
            ));
        }
        serde_json::from_value(Value::Object(object)).map_err(|error| {
            Diagnostic::new(
                1,
                format!("it is not a review record ({error})"),
                "Restore it from git. Only Baton writes these files.",
            )
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }
}
