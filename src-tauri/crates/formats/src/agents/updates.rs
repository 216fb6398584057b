//! What a running agent reports over the Agent Client Protocol, as entries that a person can read.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use specta::Type;

use crate::words::shortened;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "RunEntry", tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Entry {
    /// From the agent.
    Message {
        text: String,
    },
    FromPerson {
        text: String,
    },
    /// From Baton.
    Note {
        text: String,
    },
    /// A later one with the same ID changes only what it names.
    Tool {
        id: String,
        title: Option<String>,
        status: Option<String>,
    },
    Plan {
        steps: Vec<PlanStep>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "RunPlanStep")]
#[non_exhaustive]
pub struct PlanStep {
    pub content: String,
    /// `pending`, `in_progress` or `completed`.
    pub status: String,
}

impl Entry {
    /// `None` for an update that tells a person nothing, such as a count of tokens.
    pub fn of_update(update: &Value) -> Option<Self> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        match update["sessionUpdate"].as_str()? {
            "agent_message_chunk" => {
                Some(Self::Message { text: text(&update["content"]["text"])? })
            }
            "tool_call" | "tool_call_update" => Some(Self::Tool {
                id: text(&update["toolCallId"])?,
                title: update["title"].as_str().map(|title| match update["kind"].as_str() {
                    Some("execute") => format!("Run {}", shortened(title, 300)),
                    _ => shortened(title, 300),
                }),
                status: text(&update["status"]),
            }),
            "plan" => {
                Some(Self::Plan { steps: serde_json::from_value(update["entries"].clone()).ok()? })
            }
            _ => None,
        }
    }
}

/// Joins the pieces of each message, and keeps one entry for each tool call and the last plan.
pub fn fold_entries(pieces: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    let mut all = Vec::new();
    for piece in pieces {
        let earlier = match &piece {
            Entry::Message { .. } => all.last_mut(),
            Entry::Tool { id, .. } => {
                all.iter_mut().rfind(|one| matches!(one, Entry::Tool { id: own, .. } if own == id))
            }
            Entry::Plan { .. } => all.iter_mut().find(|one| matches!(one, Entry::Plan { .. })),
            _ => None,
        };
        match (earlier, piece) {
            (Some(Entry::Message { text }), Entry::Message { text: more }) => *text += &more,
            (
                Some(Entry::Tool { title, status, .. }),
                Entry::Tool { title: new_title, status: new_status, .. },
            ) => {
                (*title, *status) = (new_title.or(title.take()), new_status.or(status.take()));
            }
            (Some(plan @ Entry::Plan { .. }), piece @ Entry::Plan { .. }) => *plan = piece,
            (_, piece) => all.push(piece),
        }
    }
    all
}
