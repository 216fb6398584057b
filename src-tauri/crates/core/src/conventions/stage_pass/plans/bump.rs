//! Drafting the plan's next version, and freezing it.

use baton_formats::diff::{PlanDiff, diff_plans};
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::plan::{self, Plan};
use baton_formats::plan_form::PlanForm;
use baton_formats::text::Text;
use baton_formats::words::key;
use baton_store::change::{Change, Edit};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::not_found;
use crate::base::error::{Error, Result};
use crate::base::input::{readable, required};
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::facts::{Parsed, PassFile};
use crate::conventions::stage_pass::layout::{PLANS, POINTER};
use crate::conventions::stage_pass::work::Work;
use crate::conventions::stage_pass::{assembly, frozen, handoff, numbers};
use crate::workspace::project::Project;
use crate::workspace::saving;
use crate::workspace::saving::{Mode, Written, edited};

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
    let work = work_of(project);
    let (base, document) = current(project, &work)?;
    let mut text = document.text.content.clone();
    for field in document.header.iter().rev().filter(|field| plan::is_about_version(&field.key)) {
        text.replace_range(field.removal_span(&text), "");
    }
    let next = numbers::claim(project, &work, Kind::Plan, Mode::DryRun)?;
    let text = text.replacen(&format!("# {base}"), &format!("# {next}"), 1);
    Ok(Draft { base, next, text: text.replace("\r\n", "\n").replace("\n\n\n", "\n\n") })
}

pub fn form(text: &str) -> Result<PlanForm> {
    readable("The draft", text.as_bytes()).map(|_| PlanForm::read(text))
}

pub fn with_form(text: &str, form: &PlanForm) -> Result<String> {
    readable("The draft", text.as_bytes()).map(|_| form.applied_to(text))
}

/// A draft against the current version.
pub fn preview(project: &Project, text: &str, summary: &str) -> Result<PlanDiff> {
    let (_, old) = current(project, &work_of(project))?;
    Ok(diff_plans(&old, &readable("The draft", text.as_bytes())?, summary))
}

/// Fails if a stage of the draft could not be told from the others once it is frozen.
pub fn check_draft(project: &Project, text: &str) -> Result<()> {
    let (_, old) = current(project, &work_of(project))?;
    require_numbered(&old, &readable("The draft", text.as_bytes())?)
}

/// Freezes the next version, points to it, and commits it with its diff.
pub fn bump(project: &Project, source: &Source, summary: &str, mode: Mode) -> Result<Written> {
    assembly::write(project, mode, |work| {
        let summary = required("summary of what changed", summary)?;
        let Candidate { bytes, base, old, in_place, restoration } =
            candidate(project, work, source)?;
        let new = readable("The draft", &bytes)?;
        require_numbered(&old, &new)?;
        let declared = declaration(&old, &new, &summary);
        let diff = real_change(base, &old, &new, &declared)?;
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
        stamp(base).and(point_to(project, work, base))?;
        let id = in_place.map_or_else(|| numbers::claim(project, work, Kind::Plan, mode), Ok)?;

        let path = work.plans.get(&id).map_or(format!("{PLANS}/{id}.md"), |file| file.path.clone());
        let version = Edit::new(&path, in_place.map(|_| bytes.clone()), Some(stamp(id)?));
        let words = diff.marked_text();
        let undeclared = diff.summary.iter().filter(|point| point.is_undeclared);
        let mut draft = saving::Draft {
            change: Change {
                subject: format!("[{id}] bump from v{}: {summary}", base.number),
                body: words.lines().map(|line| line.trim_start_matches("## ").to_owned()).collect(),
                edits: [version, point_to(project, work, id)?]
                    .into_iter()
                    .chain(restoration)
                    .collect(),
                ..Change::default()
            },
            remarks: undeclared
                .map(|point| format!("The summary does not mention: {}.", point.label))
                .collect(),
            ..saving::Draft::default()
        };
        if in_place.is_none() {
            numbers::hold(project, &mut draft, id);
        }
        handoff::update_if_present(project, work, &mut draft, |update| {
            update.current_plan = Some(id)
        });
        Ok((draft, Some(id), path))
    })
}

/// A new version's text, and the version that it follows.
struct Candidate {
    bytes: Vec<u8>,
    base: Id,
    old: Document,
    /// Its ID, if it is in `plans/` under its name already.
    in_place: Option<Id>,
    /// Puts back the frozen version whose edit this is.
    restoration: Option<Edit>,
}

fn candidate(project: &Project, work: &Work, source: &Source) -> Result<Candidate> {
    let (base, old) = current(project, work)?;
    let following = |bytes| Candidate { bytes, base, old, in_place: None, restoration: None };
    match source {
        Source::Text { base: Some(seen), .. } if *seen != base => Err(Error::conflict(
            "changed",
            format!("{base} became the current plan after this draft was started from {seen}."),
            "Compare the draft with the current plan again, so that none of that plan's changes is \
             lost.",
        )),
        Source::Text { text, .. } => Ok(following(text.clone().into_bytes())),
        Source::File(path) => match read_draft(project, work, path)? {
            (bytes, Some(id)) if id == base => {
                let (base, old) = previous(project, work, id)?;
                Ok(Candidate { base, old, in_place: Some(id), ..following(bytes) })
            }
            (bytes, in_place) => Ok(Candidate { in_place, ..following(bytes) }),
        },
        Source::Edit { path } if work.plans[&base].path != *path => Err(Error::refused(
            "not-current",
            format!(
                "{path} is not the current plan, so publishing its text would lose the changes \
                 made in {base}."
            ),
            "Restore the file, and make the change in a draft of the next version.",
        )),
        Source::Edit { path } => {
            let (bytes, frozen) = (project.read(path)?, frozen_content(project, path)?);
            let old = Document::read(&frozen);
            let restoration = Some(Edit::new(path, Some(bytes.clone()), Some(frozen)));
            Ok(Candidate { old, restoration, ..following(bytes) })
        }
    }
}

/// The summary, and what the draft itself declares unless that was only copied from the version before.
fn declaration(old: &Document, new: &Document, summary: &str) -> String {
    let is_news = |own: &String| {
        Some(own) != Plan::of(old).declared.as_ref() && !key(summary).contains(&key(own))
    };
    let own = Plan::of(new).declared.filter(is_news);
    own.map_or(summary.to_owned(), |own| format!("{}. {own}", summary.trim_end_matches('.')))
}

fn require_numbered(old: &Document, new: &Document) -> Result<()> {
    plan::numbering_faults(new, old).into_iter().next().map_or(Ok(()), |fault| {
        let message = format!("{} (line {} of the draft).", fault.cause, fault.line);
        Err(Error::refused("stage-number", message, fault.remedy))
    })
}

fn real_change(base: Id, old: &Document, new: &Document, declared: &str) -> Result<PlanDiff> {
    if Plan::of(new).goal.is_none() {
        return Err(Error::failed(
            "no-goal",
            "The draft does not state a goal.",
            "Add a section called “Project goal”.",
        ));
    }
    Some(diff_plans(old, new, declared)).filter(|diff| !diff.summary.is_empty()).ok_or_else(|| {
        let hint = "Change the plan's content first. Changes to a stage's status or to the \
            version's header do not count.";
        Error::refused("no-change", format!("The draft says the same as {base}."), hint)
    })
}

/// The edit that makes `id` the current version, whether the pointer is a file or a symlink.
pub(crate) fn point_to(project: &Project, work: &Work, id: Id) -> Result<Edit> {
    let pointer = work
        .below(crate::conventions::stage_pass::layout::PLANS)
        .iter()
        .find(|file| matches!(file.facts().parsed, Parsed::Pointer(_)));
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
    work: &Work,
    path: &std::path::Path,
) -> Result<(Vec<u8>, Option<Id>)> {
    let (folder, name) = baton_store::Folder::around(path)
        .map_err(|_| Error::no_such_file(&path.display().to_string()))?;
    let bytes = folder.read(&name, baton_formats::MAX_PARSED_BYTES + 1)?.unwrap_or_default();
    Text::decode(&bytes).map_err(|fault| Error::unreadable(&path.display().to_string(), &fault))?;
    let own_path = project.folder.relative(&folder.root().join(name));
    let newest = work
        .plans
        .last_key_value()
        .filter(|(_, file)| Some(&file.path) == own_path.as_ref() && work.plans.len() > 1);
    Ok((
        bytes,
        newest.filter(|(_, file)| frozen_content(project, &file.path).is_err()).map(|(id, _)| *id),
    ))
}

pub(crate) fn frozen_content(project: &Project, path: &str) -> Result<Vec<u8>> {
    let frozen = frozen::frozen_plans(project, &*project.history()?)
        .into_iter()
        .find(|(frozen, _)| frozen == path);
    frozen.map(|(_, bytes)| bytes).ok_or_else(|| {
        Error::failed(
            "not-frozen",
            format!("{path} has never been committed with a Frozen-at date."),
            "This version is still a draft, so it can be edited.",
        )
    })
}

fn current(project: &Project, work: &Work) -> Result<(Id, Document)> {
    let (id, _) = work.current_plan().ok_or_else(|| not_found(work, "plan"))?;
    let path = &work.plans[&id].path;
    Ok((id, readable(path, &project.read(path)?)?))
}

fn previous(project: &Project, work: &Work, id: Id) -> Result<(Id, Document)> {
    let (id, file) =
        work.plans.range(..id).next_back().ok_or_else(|| not_found(work, "earlier plan"))?;
    Ok((*id, readable(&file.path, &project.read(&file.path)?)?))
}
