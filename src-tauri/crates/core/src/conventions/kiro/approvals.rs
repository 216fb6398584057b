//! cc-sdd's `spec.json`, in which a person approves each document before the next is written.

use baton_formats::Diagnostic;
use baton_formats::date::iso;
use baton_formats::json::{self, Editor};
use baton_formats::text::Text;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::workspace::file::Facts;

pub(super) const FILE: &str = "spec.json";
const STAGES: [&str; 3] = ["requirements", "design", "tasks"];

/// Each document that has been written, and whether it is approved.
#[derive(Serialize, Deserialize)]
pub(super) struct Approvals(pub Vec<(String, bool)>);

impl Facts for Approvals {
    const NAME: &'static str = "kiro-approvals";
}

impl Approvals {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let object = json::read_object(&Text::decode(bytes)?)?;
        let stage = |name: &str| {
            let flags =
                object.get("approvals")?.get(name).filter(|flags| flags["generated"] == true)?;
            Some((name.to_owned(), flags["approved"] == true))
        };
        Ok(Self(STAGES.into_iter().filter_map(stage).collect()))
    }
}

pub(super) fn set(
    bytes: &[u8],
    stage: &str,
    is_approved: bool,
    now: Timestamp,
) -> Result<Vec<u8>, Diagnostic> {
    let known = Approvals::read(bytes)?.0;
    let is_ready = is_approved
        && known.len() == STAGES.len()
        && known.iter().all(|(name, own)| *own || name == stage);
    let mut editor = Editor::open(Text::decode(bytes)?)?;
    editor.put(&["approvals".into(), stage.into(), "approved".into()], is_approved.into())?;
    editor.put(&["ready_for_implementation".into()], is_ready.into())?;
    editor.put(&["updated_at".into()], iso(now).into())?;
    Ok(editor.into_bytes())
}
