//! `.baton/reviews/CONVENTION/ID/`: what was said about an item and its code. Each note is a file of its
//! own that is never changed, so that branches and clones always merge.

use baton_formats::config::FORMAT;
use baton_formats::text::Text;
use baton_formats::version::digest;
use baton_formats::{Diagnostic, json};
use baton_store::change::Edit;
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::paths;
use crate::ledger::item_log;
use crate::model::item::ItemKey;
use crate::workspace::file::Facts;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Files;

pub(crate) const FOLDER: &str = ".baton/reviews";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Note {
    pub what: NoteKind,
    pub by: String,
    pub at: Timestamp,
    /// How many notes its author had before them. Clocks differ, so this gives the order.
    pub place: u32,
    /// The thread that it belongs to, or the commit that it adds or removes.
    pub about: Option<String>,
    pub text: Option<String>,
    pub path: Option<String>,
    pub line: Option<u32>,
    /// The line as it stood.
    pub quote: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NoteKind {
    Comment,
    Reply,
    Resolve,
    Reopen,
    AddCommit,
    RemoveCommit,
    /// It gives the field `about` the value `text`, in place of the `quote` that the item's file has.
    Set,
    /// From a later Baton.
    #[default]
    #[serde(other)]
    Unknown,
}

impl Facts for Note {
    const NAME: &'static str = "review-note";
}

/// Each with its ID, the oldest first.
pub(crate) fn on<'a>(files: &'a Files, key: &ItemKey) -> Vec<(&'a str, &'a Note)> {
    let own = files.below(&folder_of(key)).iter();
    let mut notes = Vec::from_iter(
        own.filter_map(|file| Some((paths::stem(&file.path), file.reading::<Note>()?))),
    );
    notes.sort_by_key(|(_, note)| (note.place, note.at));
    notes
}

/// Like `on`, with those that were made in the person's own folder before the work went elsewhere.
pub(crate) fn all_on(project: &Project, key: &ItemKey) -> Vec<(String, Note)> {
    let (snapshot, folder, home) = (project.snapshot(), folder_of(key), project.home());
    let mut notes = Vec::from_iter(
        on(&snapshot, key).into_iter().map(|(id, note)| (id.to_owned(), note.clone())),
    );
    let paths = project
        .visit
        .iter()
        .flat_map(|_| home.names_in(&folder))
        .map(|name| format!("{folder}/{name}"));
    notes.extend(paths.filter(|path| snapshot.file(path).is_none()).filter_map(|path| {
        let bytes = home.read(&path, baton_formats::MAX_PARSED_BYTES).ok()??;
        Some((paths::stem(&path).to_owned(), read(&bytes).ok()?))
    }));
    notes.sort_by_key(|(_, note)| (note.place, note.at));
    notes
}

pub(crate) fn file(project: &Project, key: &ItemKey, note: Note) -> Edit {
    let place = all_on(project, key).last().map_or(0, |(_, last)| last.place.saturating_add(1));
    let note = Note { by: project.actor(), at: project.environment.now(), place, ..note };
    named_by_content(&folder_of(key), &note)
}

/// A new JSON file in `folder`.
pub(crate) fn named_by_content(folder: &str, content: &impl Serialize) -> Edit {
    let mut object = json!({ "format": FORMAT });
    if let (Value::Object(all), Value::Object(members)) = (&mut object, json!(content)) {
        all.extend(members.into_iter().filter(|(_, value)| !value.is_null()));
    }
    let bytes = format!("{object:#}\n").into_bytes();
    Edit::new(format!("{folder}/{}.json", &digest(&bytes)[..12]), None, Some(bytes))
}

/// One of the files that `named_by_content` makes.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Diagnostic> {
    let object = Value::Object(json::read_object(&Text::decode(bytes)?)?);
    T::deserialize(&object).map_err(|error| {
        Diagnostic::new(
            1,
            format!("it is not in the form that Baton writes ({error})"),
            "Restore the file, or delete it.",
        )
    })
}

fn folder_of(key: &ItemKey) -> String {
    let log = item_log::path_of(key).replacen(item_log::FOLDER, FOLDER, 1);
    log.strip_suffix(".json").unwrap_or(&log).to_owned()
}
