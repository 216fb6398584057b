//! Merging two people's edits of a state file where lines alone cannot. `None` leaves it to a person.

mod clashes;
mod decisions;
mod json;

use serde_json::Value;

use crate::date::Time;
use crate::handoff::Handoff;
use crate::sprint::{self, Sprint};
use crate::text::Text;
use crate::words::key;

pub use clashes::{Kept, has_leftover_marks, keeping, stretches};
pub use decisions::decision_log;

/// A file that both sides created has an empty base.
#[derive(Debug, Clone, Copy)]
pub struct Sides<'a> {
    pub base: &'a [u8],
    pub ours: &'a [u8],
    pub theirs: &'a [u8],
}

/// Both notes stay, and the later session is the last. The caller works out the rest afresh.
pub fn handoff(sides: Sides) -> Option<Vec<u8>> {
    if [sides.ours, sides.theirs]
        .iter()
        .any(|bytes| !Handoff::read(bytes).is_ok_and(|one| !one.is_foreign))
    {
        return None;
    }
    // Of two common ancestors git makes one, which may have conflict markers of its own.
    let base = if Handoff::read(sides.base).is_ok() { sides.base } else { &[] };
    json::merge(Sides { base, ..sides }, &|name, ours, theirs| match name {
        "lastsession" => {
            let closed = |session: &Value| session["closed_at"].as_str().map(str::to_owned);
            Some(if closed(ours) >= closed(theirs) { ours } else { theirs }.clone())
        }
        "notes" => both(ours, theirs),
        "currentplan" | "expectedspid" | "startingstage" | "scope" => Some(theirs.clone()),
        _ => None,
    })
}

/// Item by item. Two verdicts on one milestone are a disagreement, and so for a person.
pub fn sprint(sides: Sides, now: jiff::Timestamp) -> Option<Vec<u8>> {
    let merged = json::merge(sides, &|name, ours, theirs| {
        let time = |value: &Value| Some(String::from(Time::read(value.as_str()?)?));
        match (name, time(ours).zip(time(theirs))) {
            ("notes" | "lastcheckpoint" | "checkpoint", _) => both(ours, theirs),
            (_, Some((one, other))) => Some(if one > other { ours } else { theirs }.clone()),
            ("actualloc" | "actualtotalloc" | "actuallocperday", _) => {
                Some(if ours.as_f64() > theirs.as_f64() { ours } else { theirs }.clone())
            }
            // An item's status is its verdict. The sprint's own is settled below.
            ("/status", _) => {
                Some(if key(ours.as_str()?) == "paused" { ours } else { theirs }.clone())
            }
            _ => None,
        }
    })?;
    let sprint = Sprint::read(&merged).ok()?;
    let was_sound = [sides.ours, sides.theirs]
        .map(|bytes| Sprint::read(bytes).is_ok_and(|one| one.contradiction().is_none()));
    let mut editor = sprint::Editor::open(&merged, now).ok()?;
    if was_sound == [true; 2] && sprint.contradiction().is_some() {
        editor.set_state(sprint.state_of_items());
    }
    Some(editor.into_bytes())
}

/// Task by task. Task Master rewrites its times and counts at every save, so those are no disagreement.
pub fn task_list(sides: Sides) -> Option<Vec<u8>> {
    json::merge(sides, &|name, ours, theirs| {
        let is_ours = match name {
            "lastmodified" | "updated" | "updatedat" | "created" => {
                ours.as_str()? > theirs.as_str()?
            }
            "taskcount" | "completedcount" => ours.as_u64()? > theirs.as_u64()?,
            _ => return None,
        };
        Some(if is_ours { ours } else { theirs }.clone())
    })
}

/// For notes to which both sides have only added at the end.
pub fn appended(sides: Sides) -> Option<Vec<u8>> {
    let [base, ours, theirs] = texts(sides)?;
    let start = base.content.trim_end();
    let is_new_line = |rest: &&str| start.is_empty() || rest.starts_with(['\r', '\n']);
    theirs.content.strip_prefix(start).filter(is_new_line)?;
    let mut added =
        ours.content.strip_prefix(start).filter(is_new_line)?.trim_matches(['\r', '\n']);
    // Two new files begin with the same heading.
    if let Some(heading) =
        theirs.content.lines().next().filter(|line| start.is_empty() && line.starts_with('#'))
    {
        added = added
            .strip_prefix(heading)
            .filter(|rest| rest.starts_with(['\r', '\n']))
            .unwrap_or(added);
    }
    let (end, newline) = (theirs.content.trim_end(), theirs.newline());
    let lines: Vec<_> = added.trim_matches(['\r', '\n']).lines().collect();
    let joins = end
        .lines()
        .last()
        .into_iter()
        .chain(lines.first().copied())
        .all(|line| line.starts_with("- "));
    let gap = newline.repeat(if joins { 1 } else { 2 });
    Some(theirs.encode_markdown(&format!(
        "{end}{gap}{}{}",
        lines.join(newline),
        &theirs.content[end.len()..]
    )))
}

/// Both sides' lines in one text, with git's marks around what differs, for a person to edit.
pub fn with_marks(sides: Sides) -> Option<String> {
    let [base, ours, theirs] = texts(sides)?.map(|text| text.content.replace("\r\n", "\n"));
    let merged = diffy::MergeOptions::new()
        .set_conflict_style(diffy::ConflictStyle::Merge)
        .merge(&base, &ours, &theirs);
    Some(merged.unwrap_or_else(|marked| marked.replace("<<<<<<< ours", "<<<<<<< mine")))
}

/// What a person typed, in the encoding and with the line ends of the file that it replaces.
pub fn in_the_form_of(model: &[u8], typed: &str) -> Vec<u8> {
    let model = Text::decode(model).unwrap_or_else(|_| Text::from(""));
    model.encode_markdown(&typed.replace("\r\n", "\n").replace('\n', model.newline()))
}

pub fn has_marks(text: &str) -> bool {
    crate::text::conflict_start(text).is_some()
}

fn both(ours: &Value, theirs: &Value) -> Option<Value> {
    let (ours, theirs) = (
        ours.as_str().or(ours.as_null().map(|()| ""))?,
        theirs.as_str().or(theirs.as_null().map(|()| ""))?,
    );
    let fresh = ours.lines().filter(|line| !theirs.lines().any(|other| other == *line));
    Some(theirs.lines().chain(fresh).collect::<Vec<_>>().join("\n").into())
}

fn texts(Sides { base, ours, theirs }: Sides) -> Option<[Text; 3]> {
    Some([Text::decode(base).ok()?, Text::decode(ours).ok()?, Text::decode(theirs).ok()?])
}
