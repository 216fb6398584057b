//! Drafting the plan's next version, and freezing it.

use baton_formats::diff::{PlanDiff, diff_plans};
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::plan::{self, Plan};
use baton_formats::text::Text;
use baton_formats::words::key;
use baton_store::change::{Change, Edit};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::not_found;
use crate::facts::Parsed;
use crate::layout::{PLANS, POINTER};
use crate::saving::{self, edited, required};
use crate::snapshot::Snapshot;
use crate::{Error, Mode, Project, Result, Written, handoff, numbers};

/// Where a new version's text comes from.
#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename = "PlanSource", tag = "kind", rename_all = "kebab-case")]
pub enum Source {
    /// `base` is the version that the draft started from. If another is current by now, nothing is frozen.
    Text { text: String, base: Option<Id> },
    /// A frozen version that was edited in place, and is restored in the same commit.
    Edit { path: String },
    #[serde(skip)]
    File(std::path::PathBuf),
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "PlanDraft")]
pub struct Draft {
    pub base: Id,
    pub next: Id,
    /// The current version's text, without the lines that freezing fills in.
    pub text: String,
}

pub fn draft(project: &Project) -> Result<Draft> {
    let snapshot = project.snapshot();
    let (base, document) = current(project, &snapshot)?;
    let about_version =
        |key: &str| matches!(key, "version" | "frozenat" | "supersedes" | "diffvsprev");
    let mut text = document.text.content.clone();
    for field in document.header.iter().rev().filter(|field| about_version(&field.key)) {
        text.replace_range(field.removal_span(&text), "");
    }
    let next = numbers::claim(project, &snapshot, Kind::Plan, Mode::DryRun)?;
    let text = text.replacen(&format!("# {base}"), &format!("# {next}"), 1);
    Ok(Draft { base, next, text: text.replace("\r\n", "\n").replace("\n\n\n", "\n\n") })
}

/// A draft against the current version.
pub fn preview(project: &Project, text: &str, summary: &str) -> Result<PlanDiff> {
    let (_, old) = current(project, &project.snapshot())?;
    Ok(diff_plans(&old, &readable("The draft", text.as_bytes())?, summary))
}

/// Freezes the next version, points to it, and commits it with its diff.
pub fn bump(project: &Project, source: &Source, summary: &str, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let summary = required("summary of what changed", summary)?;
        let (base, mut old) = current(project, snapshot)?;
        let mut draft = saving::Draft::default();
        let (bytes, in_place) = match source {
            Source::Text { base: Some(seen), .. } if *seen != base => {
                return Err(Error::conflict(
                    "changed",
                    format!(
                        "{base} has become the current plan since this draft began from {seen}."
                    ),
                    "Look at the diff again, so that none of its changes is lost.",
                ));
            }
            Source::Text { text, .. } => (text.clone().into_bytes(), None),
            Source::File(path) => read_draft(project, snapshot, path)?,
            Source::Edit { path } => {
                let (edited, frozen) = (project.read(path)?, frozen_content(project, path)?);
                if snapshot.plans.get(&base).is_some_and(|file| file.path == *path) {
                    old = Document::read(&frozen);
                }
                draft.change.edits.push(Edit::new(path, Some(edited.clone()), Some(frozen)));
                (edited, None)
            }
        };
        let (base, old) = match in_place.filter(|id| *id == base) {
            Some(id) => previous(project, snapshot, id)?,
            None => (base, old),
        };
        let new = readable("The draft", &bytes)?;
        // What the draft itself declares stays, unless it was only copied from the version before.
        let own = Plan::of(&new).declared.filter(|own| {
            Some(own) != Plan::of(&old).declared.as_ref() && !key(&summary).contains(&key(own))
        });
        let declared =
            own.map_or(summary.clone(), |own| format!("{}. {own}", summary.trim_end_matches('.')));
        let diff = diff_plans(&old, &new, &declared);
        if Plan::of(&new).goal.is_none() {
            return Err(Error::failed(
                "no-goal",
                "The draft states no goal.",
                "Give it a section “Project goal”.",
            ));
        }
        if diff.summary.is_empty() {
            return Err(Error::refused(
                "no-change",
                format!("The draft says the same as {base}."),
                "A stage's Status is no change of plan, and needs no new version.",
            ));
        }
        let stamp = |id: Id| {
            edited("The draft", &bytes, |editor| {
                editor.set_title(&id.to_string(), &new.name(Kind::Plan).unwrap_or_default());
                editor.set_field("Version", &id.number.to_string(), &[])?;
                editor.set_field(
                    "Frozen-at",
                    &project.environment.today().to_string(),
                    &["version"],
                )?;
                editor.set_field("Supersedes", &base.to_string(), &["frozenat"])?;
                editor.set_field("Diff vs prev", &declared, &["supersedes"])
            })
        };
        // A draft or pointer that cannot be edited must not cost a number.
        stamp(base).and(point_to(project, snapshot, base))?;
        let id =
            in_place.map_or_else(|| numbers::claim(project, snapshot, Kind::Plan, mode), Ok)?;
        let path =
            snapshot.plans.get(&id).map_or(format!("{PLANS}/{id}.md"), |file| file.path.clone());
        draft.claims.extend(in_place.is_none().then_some(id));
        draft.change = Change {
            subject: format!("[{id}] bump from v{}: {summary}", base.number),
            body: diff
                .marked_text()
                .lines()
                .map(|line| line.trim_start_matches("## ").to_owned())
                .collect(),
            edits: [
                vec![
                    Edit::new(&path, in_place.map(|_| bytes.clone()), Some(stamp(id)?)),
                    point_to(project, snapshot, id)?,
                ],
                draft.change.edits,
            ]
            .concat(),
            ..Change::default()
        };
        draft.remarks.extend(
            diff.summary
                .iter()
                .filter(|point| point.is_undeclared)
                .map(|point| format!("The summary does not mention: {}.", point.label)),
        );
        handoff::update_if_present(project, snapshot, &mut draft, |update| {
            update.current_plan = Some(id)
        });
        Ok((draft, Some(id), path))
    })
}

/// The edit that makes `id` the current version, whether the pointer is a file or a symlink.
pub(crate) fn point_to(project: &Project, snapshot: &Snapshot, id: Id) -> Result<Edit> {
    let pointer =
        snapshot.files.iter().find(|file| matches!(file.facts().parsed, Parsed::Pointer(_)));
    let path = pointer.map_or(POINTER, |file| &file.path);
    if let Some(target) = project.folder.link_target(path) {
        return Ok(Edit {
            is_link: true,
            ..Edit::new(path, Some(target.into()), Some(format!("{id}.md").into()))
        });
    }
    let before = project.read_if_present(path)?;
    let after =
        plan::point_to(before.as_deref(), id).map_err(|fault| Error::unreadable(path, &fault))?;
    Ok(Edit::new(path, before, Some(after)))
}

/// The file's bytes, and its ID if it is the project's newest version and not frozen yet.
fn read_draft(
    project: &Project,
    snapshot: &Snapshot,
    path: &std::path::Path,
) -> Result<(Vec<u8>, Option<Id>)> {
    let (folder, name) = baton_store::Folder::around(path)
        .map_err(|_| Error::no_such_file(&path.display().to_string()))?;
    let bytes = folder.read(&name, baton_formats::MAX_PARSED_BYTES + 1)?.unwrap_or_default();
    Text::decode(&bytes).map_err(|fault| Error::unreadable(&path.display().to_string(), &fault))?;
    let own_path = project.folder.relative(&folder.root().join(name));
    let newest = snapshot
        .plans
        .last_key_value()
        .filter(|(_, file)| Some(&file.path) == own_path.as_ref() && snapshot.plans.len() > 1);
    Ok((
        bytes,
        newest.filter(|(_, file)| frozen_content(project, &file.path).is_err()).map(|(id, _)| *id),
    ))
}

pub(crate) fn frozen_content(project: &Project, path: &str) -> Result<Vec<u8>> {
    let frozen =
        project.frozen_plans(&*project.history()?).into_iter().find(|(frozen, _)| frozen == path);
    frozen.map(|(_, bytes)| bytes).ok_or_else(|| {
        Error::failed(
            "not-frozen",
            format!("{path} has never been committed with a Frozen-at date."),
            "It is still a draft, and may be edited.",
        )
    })
}

fn current(project: &Project, snapshot: &Snapshot) -> Result<(Id, Document)> {
    let (id, _) = snapshot.current_plan().ok_or_else(|| not_found(snapshot, "plan"))?;
    let path = &snapshot.plans[&id].path;
    Ok((id, readable(path, &project.read(path)?)?))
}

fn previous(project: &Project, snapshot: &Snapshot, id: Id) -> Result<(Id, Document)> {
    let (id, file) = snapshot
        .plans
        .range(..id)
        .next_back()
        .ok_or_else(|| not_found(snapshot, "earlier plan"))?;
    Ok((*id, readable(&file.path, &project.read(&file.path)?)?))
}

pub(super) fn readable(name: &str, bytes: &[u8]) -> Result<Document> {
    let document = Document::read(bytes);
    document
        .diagnostics
        .first()
        .cloned()
        .map_or(Ok(document), |fault| Err(Error::unreadable(name, &fault)))
}
