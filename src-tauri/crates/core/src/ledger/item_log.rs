//! `.baton/items/CONVENTION/ID.json`: what people did to an item whose own format has no place for it.
//! It is an ordinary file and not a record, so that a move can be undone.

use baton_formats::config::FORMAT;
use baton_formats::merge::Sides;
use baton_formats::text::Text;
use baton_formats::version::digest;
use baton_formats::{Diagnostic, json};
use baton_store::change::Edit;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::model::item::{Item, ItemKey, Tally};
use crate::workspace::file::{Facts, File};
use crate::workspace::project::Project;
use crate::workspace::snapshot::Files;

pub(crate) const FOLDER: &str = ".baton/items";

#[derive(Serialize, Deserialize)]
pub(crate) struct ItemLog {
    /// The oldest first.
    pub moves: Vec<LoggedMove>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct LoggedMove {
    pub what: MoveKind,
    pub by: String,
    pub at: Timestamp,
    /// The item as the person saw it.
    pub version: String,
    pub tasks: Tally,
    pub note: Option<String>,
    /// The rules that a close overrode, and why.
    #[serde(default)]
    pub waived: Vec<String>,
    pub reason: Option<String>,
    /// For an item from an export: its status before the move, and its `Item::exported_as`.
    pub before: Option<(String, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MoveKind {
    Start,
    SendBack,
    Close,
    /// The agent has dealt with a send-back.
    HandIn,
    /// The item's own status says so too.
    Cancel,
    /// It is cancelled in Baton alone, since its format has no status for that.
    SetAside,
    /// It is no longer cancelled.
    Restore,
    /// From a later Baton.
    #[serde(other)]
    Unknown,
}

impl Facts for ItemLog {
    const NAME: &'static str = "item-log";
}

impl ItemLog {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        const REMEDY: &str = "Only Baton should write this file. Restore it, or delete it to \
            discard the card's reviews.";
        let log = Self::deserialize(&object_in(bytes)?);
        log.map_err(|error| {
            Diagnostic::new(1, format!("it is not a valid log of a card ({error})"), REMEDY)
        })
    }

    pub fn of<'a>(files: &'a Files, item: &Item) -> &'a [LoggedMove] {
        files.file(&path_of(&item.key)).and_then(File::reading).map_or(&[], |log: &Self| &log.moves)
    }
}

/// What a later Baton has put into the file stays there.
pub(crate) fn append(project: &Project, item: &Item, logged: &LoggedMove) -> Result<Edit> {
    let path = path_of(&item.key);
    let before = project.read_if_present(&path)?;
    let mut log = match &before {
        Some(bytes) => ItemLog::read(bytes)
            .and_then(|_| object_in(bytes))
            .map_err(|fault| Error::unreadable(&path, &fault))?,
        None => json!({ "format": FORMAT, "item": item.key, "moves": [] }),
    };
    let mut entry = json!(logged);
    entry
        .as_object_mut()
        .into_iter()
        .for_each(|entry| entry.retain(|_, value| !value.is_null() && *value != json!([])));
    log["moves"].as_array_mut().into_iter().for_each(|moves| moves.push(entry.clone()));
    Ok(Edit::new(path, before, Some(format!("{log:#}\n").into_bytes())))
}

/// Both sides' moves in the order of their times, apart from those that one side has undone.
pub(crate) fn merged(sides: Sides) -> Option<Vec<u8>> {
    let moves = |bytes| object_in(bytes).ok().and_then(|log| log["moves"].as_array().cloned());
    let (base, ours, theirs) =
        (moves(sides.base).unwrap_or_default(), moves(sides.ours)?, moves(sides.theirs)?);
    let kept = ours.iter().filter(|one| theirs.contains(one) || !base.contains(one));
    let mut all: Vec<_> = kept
        .chain(theirs.iter().filter(|one| !ours.contains(one) && !base.contains(one)))
        .cloned()
        .collect();
    all.sort_by_key(|one| one["at"].as_str().and_then(|at| at.parse::<Timestamp>().ok()));
    let mut log = object_in(sides.theirs).ok()?;
    log["moves"] = all.into();
    Some(format!("{log:#}\n").into_bytes())
}

fn object_in(bytes: &[u8]) -> Result<Value, Diagnostic> {
    json::read_object(&Text::decode(bytes)?).map(Value::Object)
}

/// An ID can be anything, and a file's name cannot.
pub(crate) fn path_of(key: &ItemKey) -> String {
    const LONGEST: usize = 100;
    let (convention, id) = key.parts();
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let plain: String =
        id.chars().take(LONGEST).map(|c| if is_safe(c) { c } else { '-' }).collect();
    match plain.trim_start_matches('.') {
        name if name == id => format!("{FOLDER}/{convention}/{name}.json"),
        name => format!("{FOLDER}/{convention}/{name}-{}.json", &digest(id.as_bytes())[..8]),
    }
}
