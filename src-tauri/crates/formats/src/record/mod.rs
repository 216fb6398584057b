//! `.baton/records/KIND/ID.json`: one event, in a file that is never changed.
//!
//! The doc comments on these types are the descriptions in the published JSON Schemas.

mod action;
mod approval;
mod review;
mod schema;
mod task;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use action::{
    Acceptance, Action, Begin, Denial, End, Fence, Ground, Guard, Outcome, Verification,
};
pub use approval::{
    Approver, ApproverChange, Decision, PlacedProposal, PolicyChange, PolicyTerms, Proposal,
    Resource, SignOff, Verdict,
};
pub use review::Review;
pub use schema::schemas;
pub use task::{Assignment, Observation, Stop, Task, TaskStatus};

use crate::config::FORMAT;
use crate::text::Text;
use crate::version::digest;
use crate::{Diagnostic, json};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Record<B> {
    pub format: u64,
    /// The first 40 hex digits of the SHA-256 of the record without this key, as compact JSON with
    /// sorted keys.
    pub id: String,
    /// For display. Order comes from `follows`, since clocks differ.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// Who acted, by their own account.
    pub by: String,
    pub nonce: String,
    /// The records on the same matter that its author had seen.
    #[serde(default)]
    pub follows: Vec<String>,
    #[serde(flatten)]
    pub body: B,
}

/// What a record of one kind holds.
pub trait Body: Serialize + DeserializeOwned {
    const KIND: Kind;
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Task,
    Observation,
    Proposal,
    Decision,
    Approver,
    Policy,
    Action,
    Verification,
    SignOff,
    Review,
}

impl Kind {
    /// Its folder's name.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn named(folder: &str) -> Option<Self> {
        serde_json::from_value(folder.into()).ok()
    }

    /// Why `bytes` are not the record `id` of this kind, if they are not.
    pub fn fault_in(self, id: &str, bytes: &[u8]) -> Option<Diagnostic> {
        use crate::signing::Signed;
        match self {
            Self::Task => Record::<Task>::read(id, bytes).err(),
            Self::Observation => Record::<Observation>::read(id, bytes).err(),
            Self::Proposal => Record::<PlacedProposal>::read(id, bytes).err(),
            Self::Decision => Record::<Signed<Decision>>::read(id, bytes).err(),
            Self::Approver => Record::<Signed<Approver>>::read(id, bytes).err(),
            Self::Policy => Record::<PolicyChange>::read(id, bytes).err(),
            Self::Action => Record::<Action>::read(id, bytes).err(),
            Self::Verification => Record::<Verification>::read(id, bytes).err(),
            Self::SignOff => Record::<Signed<SignOff>>::read(id, bytes).err(),
            Self::Review => Record::<Review>::read(id, bytes).err(),
        }
    }
}

impl<B> Record<B> {
    /// The same record, seen as one case of its kind.
    pub fn holding<Case>(&self, body: Case) -> Record<Case> {
        let Self { format, id, at, by, nonce, follows, .. } = self;
        let (id, by, nonce, follows) = (id.clone(), by.clone(), nonce.clone(), follows.clone());
        Record { format: *format, id, at: *at, by, nonce, follows, body }
    }
}

impl<B: Body> Record<B> {
    pub fn new(at: Timestamp, by: String, nonce: String, follows: Vec<String>, body: B) -> Self {
        let record = Self { format: FORMAT, id: String::new(), at, by, nonce, follows, body };
        Self { id: id_of(serde_json::json!(record)), ..record }
    }

    /// `id` is what its file is called. It is worked out again, so no change goes unseen, while
    /// layout, key order and encoding do not matter.
    pub fn read(id: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        const REMEDY: &str = "Only Baton should write these files. Restore the file, or delete it \
            if it was written by hand.";
        let text = Text::decode(bytes)?;
        let object = json::read_object(&text)?;
        if let Some(format) = newer_format_in(&object) {
            let cause = format!(
                "it is in format {format}, and this version of Baton can only read format \
                 {FORMAT}"
            );
            let line = json::line_of(&text, "format");
            return Err(Diagnostic::new(line, cause, "Install a newer version of Baton."));
        }
        let value = Value::Object(object);
        let record = Self::deserialize(&value).map_err(|error| {
            let cause = format!("it is not a valid {} record ({error})", B::KIND.name());
            Diagnostic::new(1, cause, REMEDY)
        })?;
        match record.id == id && id_of(value) == id {
            true => Ok(record),
            false => Err(Diagnostic::new(1, "its content does not match its ID", REMEDY)),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }

    /// Its place below the records' folder.
    pub fn file(&self) -> String {
        format!("{}/{}.json", B::KIND.name(), self.id)
    }
}

/// The format of a record that a later Baton wrote.
pub fn newer_format(bytes: &[u8]) -> Option<u64> {
    newer_format_in(&json::read_object(&Text::decode(bytes).ok()?).ok()?)
}

fn newer_format_in(object: &Map<String, Value>) -> Option<u64> {
    object.get("format").and_then(Value::as_u64).filter(|format| *format > FORMAT)
}

fn id_of(mut record: Value) -> String {
    record.as_object_mut().map(|object| object.remove("id"));
    record.sort_all_objects();
    digest(record.to_string().as_bytes())
}
