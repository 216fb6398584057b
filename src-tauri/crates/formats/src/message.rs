//! An AILANG message: a bare payload, or a payload in an envelope.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Diagnostic;
use crate::date::{Time, iso};
use crate::json::{self, Object, Outline};
use crate::text::Text;
use crate::words::{self, label, shortened};

/// The keys under which a payload has its words.
const TEXT_KEYS: [&str; 7] =
    ["message", "text", "body", "content", "summary", "question", "reason"];
const SUBJECT_KEYS: [&str; 2] = ["subject", "title"];

/// What lists show of a message.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub id: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    /// The payload's `type`, or else the envelope's.
    pub kind: Option<String>,
    pub subject: String,
    pub sent: Option<Time>,
    pub correlation: Option<String>,
    pub parent: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub header: Header,
    pub payload: Object,
    pub trace: Option<String>,
    /// Why it is a dead letter.
    pub failure: Option<String>,
}

/// A payload, taken apart for reading.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Content {
    pub text: Option<String>,
    /// The person behind the sender `user`.
    pub author: Option<String>,
    pub sprint: Option<String>,
    pub sprint_path: Option<String>,
    pub plan_path: Option<String>,
    pub milestones: Vec<String>,
    pub resume_at: Option<String>,
    pub other_fields: Vec<(String, Outline)>,
}

pub struct NewMessage<'a> {
    pub id: &'a str,
    pub at: Timestamp,
    pub from: &'a str,
    pub to: &'a str,
    pub payload: Object,
    /// The message that it answers, with that one's ID.
    pub parent: Option<(&'a str, &'a Message)>,
}

impl Message {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let outer = json::read_object(&text)?;
        let failure = json::text(&outer, &["failure_reason"]);
        let wrapped =
            ["envelope", "message"].iter().find_map(|key| json::member(&outer, key)?.as_object());
        let file = wrapped.filter(|_| failure.is_some()).unwrap_or(&outer);
        let is_envelope = ["protocol_version", "message_id", "to_agent"]
            .iter()
            .any(|key| json::member(file, key).is_some());
        let payload = match json::member(file, "payload").filter(|_| is_envelope) {
            None => file.clone(),
            Some(Value::Object(payload)) => payload.clone(),
            Some(Value::Null) => Object::new(),
            Some(_) => {
                let line = json::line_of(&text, "payload");
                return Err(Diagnostic::new(
                    line,
                    "its payload is not a JSON object",
                    "Put the payload between { and }, and give it a \"type\".",
                ));
            }
        };
        let either = |keys: &[&str]| json::text(file, keys).or_else(|| json::text(&payload, keys));
        let kind = json::text(&payload, &["type"]).or_else(|| json::text(file, &["message_type"]));
        let header = Header {
            id: json::text(file, &["message_id"]),
            from: either(&["from_agent", "from", "sender"]),
            to: json::text(file, &["to_agent"]),
            subject: subject(&payload, kind.as_deref()),
            kind,
            sent: json::time(file, &["timestamp", "sent_at", "created_at"]),
            correlation: either(&["correlation_id"]),
            parent: either(&["parent_message_id"]),
        };
        Ok(Self { header, trace: json::text(file, &["trace_id"]), payload, failure })
    }

    pub fn content(&self) -> Content {
        let payload = &self.payload;
        let is_card = is_kind(self.header.kind.as_deref(), &["planready", "pauserequest"]);
        let mut shown =
            vec!["type", "correlation_id", "from", "from_agent", "timestamp", "failure_reason"];
        let mut take = |keys: &[&'static str]| {
            let (key, text) =
                keys.iter().find_map(|key| Some((*key, json::text(payload, &[key])?)))?;
            shown.push(key);
            Some(text)
        };
        take(&SUBJECT_KEYS);
        let mut content =
            Content { text: take(&TEXT_KEYS), author: take(&["author"]), ..Content::default() };
        if is_card {
            content.sprint = take(&["sprint_id"]);
            content.sprint_path = take(&["progress_path"]);
            content.plan_path = take(&["plan_path"]);
            content.resume_at = take(&["resume_at"]);
            if let Some(Value::Array(milestones)) = json::member(payload, "milestones") {
                content.milestones = milestones.iter().map(milestone).collect();
                shown.push("milestones");
            }
        }
        let is_shown = |name: &str| shown.iter().any(|key| words::key(key) == words::key(name));
        Content { other_fields: Outline::fields(payload, is_shown), ..content }
    }
}

impl NewMessage<'_> {
    /// `random` makes it unlike any other of that second.
    pub fn id_at(at: Timestamp, random: u64) -> String {
        let digits: String = iso(at).replace('T', "_").replace(['-', ':', 'Z'], "");
        format!("msg_{digits}_{:012x}", random & 0xFFFF_FFFF_FFFF)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let Self { id, at, from, to, payload, parent } = self;
        let inherited = parent
            .map(|(id, parent)| parent.header.correlation.as_deref().unwrap_or(id).to_owned());
        let kind = json::text(&payload, &["type"]).unwrap_or("message".to_owned());
        let own_trace = || id.replacen("msg_", "trace_", 1);
        let envelope = json!({
            "protocol_version": "1.0.0",
            "schema_version": "1.0.0",
            "message_id": id,
            "correlation_id": inherited.or(json::text(&payload, &["correlation_id"])).unwrap_or(id.to_owned()),
            "trace_id": parent.and_then(|(_, parent)| parent.trace.clone()).unwrap_or_else(own_trace),
            "parent_message_id": parent.map(|(id, _)| id),
            "timestamp": iso(at),
            "ttl_seconds": 30 * 86_400,
            "from_agent": from,
            "to_agent": to,
            "message_type": if parent.is_some() { "response" } else { "request" },
            "retries": 0,
            "payload_schema": format!("{kind}.v1"),
            "payload": payload,
            "declared_effects": [],
        });
        format!("{envelope:#}\n").into_bytes()
    }
}

fn is_kind(kind: Option<&str>, keys: &[&str]) -> bool {
    kind.is_some_and(|kind| keys.contains(&words::key(kind).as_str()))
}

fn subject(payload: &Object, kind: Option<&str>) -> String {
    let sprint = json::text(payload, &["sprint_id"])
        .map_or("the sprint".to_owned(), |id| format!("sprint {id}"));
    let own = json::text(payload, &SUBJECT_KEYS);
    let subject = match own {
        Some(own) => own,
        None if is_kind(kind, &["planready"]) => format!("The plan for {sprint} is ready"),
        None if is_kind(kind, &["pauserequest"]) => format!("Please pause {sprint}"),
        None => json::text(payload, &TEXT_KEYS).unwrap_or_else(|| {
            let first = payload
                .keys()
                .filter(|key| *key != "type")
                .find_map(|key| json::text(payload, &[key]));
            let parts: Vec<_> = [kind.map(label), first].into_iter().flatten().collect();
            if parts.is_empty() { "A message without words".to_owned() } else { parts.join(": ") }
        }),
    };
    shortened(&subject, 140)
}

fn milestone(value: &Value) -> String {
    let Value::Object(fields) = value else {
        return value.as_str().map_or(value.to_string(), str::to_owned);
    };
    let hours = json::number(fields, &["estimated_hours"]).map(|hours| format!("({hours} h)"));
    let parts =
        [json::text(fields, &["id"]), json::text(fields, &["name", "title", "description"]), hours];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
