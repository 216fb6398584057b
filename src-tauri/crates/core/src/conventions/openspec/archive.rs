//! Archiving a change as OpenSpec does: its deltas are merged into the specs, and its folder moves.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use baton_formats::openspec::{self, Flags, Outcome, Target};
use baton_formats::text::Text;
use baton_formats::{Diagnostic, MAX_PARSED_BYTES};
use baton_store::change::Edit;
use baton_store::{Folder, change};

use super::change::Change;
use super::layout::{self, ARCHIVE, MAIN, SETTINGS};
use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::model::item::{Item, ItemKey};
use crate::model::problem::Problem;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

pub(super) struct Merged {
    /// Of the specs.
    edits: Vec<Edit>,
    pub warnings: Vec<Problem>,
}

/// The refusal is boxed since it is large.
pub(super) type Verdict = Result<Merged, Box<Problem>>;

/// What archiving an active change would do to the specs, or why OpenSpec would refuse it.
pub(super) fn verdict(project: &Project, item: &Item) -> Arc<Verdict> {
    #[derive(Default)]
    struct Known(Mutex<HashMap<ItemKey, Arc<Verdict>>>);
    let snapshot = project.snapshot();
    let known = snapshot.derived.get_or(Known::default);
    let mut known = locked(&known.0);
    Arc::clone(
        known
            .entry(item.key.clone())
            .or_insert_with(|| Arc::new(merged(project, Change::of(&snapshot, item), item))),
    )
}

pub(super) fn plan(project: &Project, item: &Item) -> Result<Draft> {
    let mut edits = match &*verdict(project, item) {
        Ok(merged) => merged.edits.clone(),
        Err(refusal) => {
            return Err(Error::refused(
                "cannot-close",
                format!("{}.", refusal.message),
                &refusal.remedy,
            ));
        }
    };
    let target = place_in_archive(project, item);
    for path in files_in(&project.folder, &item.path) {
        let bytes = project.folder.read(&path, MAX_PARSED_BYTES + 1)?.unwrap_or_default();
        if bytes.len() as u64 > MAX_PARSED_BYTES || project.folder.link_target(&path).is_some() {
            let message =
                format!("Baton cannot move {path}, because it is a link or is larger than 16 MiB.");
            return Err(Error::refused(
                "cannot-close",
                message,
                "Archive the change with OpenSpec itself.",
            ));
        }
        edits.extend(Edit::moving(&path, &format!("{target}{}", &path[item.path.len()..]), bytes));
    }
    Ok(Draft {
        emptied: Some(item.path.clone()),
        ..change::Change { edits, ..change::Change::default() }.into()
    })
}

fn merged(project: &Project, change: Change, item: &Item) -> Verdict {
    let refusal = |path: &str, Diagnostic { line, cause, remedy }| {
        let message = format!("This change cannot be archived: {cause}");
        Box::new(Problem::error("change-unarchivable", item, message, remedy).at(path, line))
    };
    let settings = change.path(SETTINGS);
    let flags = change
        .text_of(&settings)
        .and_then(|text| Flags::read(&text))
        .map_err(|fault| refusal(&settings, fault))?;
    if let Some((path, cause, remedy)) = misplaced(project, change, item, flags) {
        return Err(refusal(&path, Diagnostic::new(1, cause, remedy)));
    }
    let mut merged = Merged { edits: Vec::new(), warnings: Vec::new() };
    for (capability, file) in change.deltas() {
        let path = layout::spec_of(capability);
        let unread = |error: Error| {
            refusal(&path, Diagnostic::new(1, error.message.trim_end_matches('.'), error.hint))
        };
        let before = project.read_if_present(&path).map_err(unread)?;
        let spec = before
            .as_deref()
            .map(Text::decode)
            .transpose()
            .map_err(|fault| refusal(&path, fault))?;
        let target = Target {
            capability,
            spec: spec.as_ref(),
            change: &item.id,
            may_retire: flags.may_retire,
        };
        let one = change.text_of(&file.path).and_then(|delta| openspec::merge(&delta, &target));
        let one = one.map_err(|fault| refusal(&file.path, fault))?;
        merged.warnings.extend(one.warnings.into_iter().map(|warning| {
            Problem::warning(
                "delta-ignored",
                item,
                warning.value,
                "If that is not intended, correct the delta.",
            )
            .at(&file.path, warning.line)
        }));
        match one.outcome {
            Outcome::Unchanged => {}
            Outcome::Written(after) => merged.edits.push(Edit::new(path, before, Some(after))),
            Outcome::Retired => merged.edits.push(Edit::new(path, before, None)),
        }
    }
    Ok(merged)
}

/// A file or folder that stands in the way, with the cause and the remedy.
fn misplaced(
    project: &Project,
    change: Change,
    item: &Item,
    flags: Flags,
) -> Option<(String, String, &'static str)> {
    const MOVE: &str = "Move the delta to specs/CAPABILITY/spec.md in the change's folder.";
    let target = place_in_archive(project, item);
    if project.folder.exists(&target) {
        return Some((
            item.file.clone(),
            format!("{target} already exists"),
            "Give the change another name.",
        ));
    }
    let is_main = |name: &str| MAIN.iter().any(|(main, _)| *main == name);
    let is_own = |name: &str| !name.contains('/') || name.starts_with("specs/");
    let only_holds_others = !change.named_files().any(|(name, _)| is_own(name))
        && !project.folder.exists(&change.path(SETTINGS));
    change.named_files().find_map(|(name, file)| {
        let is_stray = || {
            paths::is_markdown(name)
                && layout::capability_in(name).is_none()
                && change.text_of(&file.path).is_ok_and(|text| openspec::has_delta_sections(&text))
        };
        let (cause, remedy) = match name.strip_prefix("specs/") {
            None if only_holds_others && is_main(paths::file_name(name)) => (
                "it is a folder that contains other changes",
                "Move each of those changes directly into openspec/changes.",
            ),
            None => return None,
            Some(_) if flags.skips_specs => (
                "it sets skip_specs, but still has specs",
                "Remove either the setting or the specs.",
            ),
            Some("spec.md") => ("its delta does not belong to a capability", MOVE),
            Some(_) if is_stray() => ("it has a delta in a file that would not be merged", MOVE),
            Some(_) => return None,
        };
        Some((file.path.clone(), cause.to_owned(), remedy))
    })
}

fn place_in_archive(project: &Project, item: &Item) -> String {
    match layout::dated(&item.id) {
        (Some(_), _) => format!("{ARCHIVE}/{}", item.id),
        (None, name) => format!("{ARCHIVE}/{}-{name}", project.environment.today()),
    }
}

/// With the hidden ones, which the index leaves out.
fn files_in(folder: &Folder, path: &str) -> Vec<String> {
    let inner = folder.names_in(path).into_iter().map(|name| format!("{path}/{name}"));
    let is_folder = |own: &str| folder.is_folder(own) && folder.link_target(own).is_none();
    inner.flat_map(|own| if is_folder(&own) { files_in(folder, &own) } else { vec![own] }).collect()
}
