//! The handoff summary: what an export or a brief says, before it takes the form of any file.

mod attachments;
mod brief;
mod details;
mod masking;
mod problems;
mod report;

use std::path::Path;

use baton_formats::markdown::{Alert, Block};
use baton_formats::words::{one_line, slug};
use baton_store::named_files::write_named;
use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use attachments::{Attachable, attachable};

use self::problems::Problems;
use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::contract::usual_account;
use crate::ledger::elsewhere;
use crate::model::item::Item;
use crate::model::pace::PaceStanding;
use crate::registry;
use crate::report::choices::{ReportChoices, ReportStatus};
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Audience, Section, Summary};
use crate::report::outline::{ReportLine, ReportSection};
use crate::report::period::{self, Landmark, Period, Start};
use crate::report::sources::Sources;
use crate::report::text::{self, bullets, in_words, plain};
use crate::views::{items, overview};
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone, Default, Serialize, Deserialize, Type)]
#[serde(rename = "ExportRequest")]
pub struct Request {
    pub subject: Subject,
    pub audience: Audience,
    /// A date, `this-week`, `last-week`, `last-export`, a plan version, an item or a commit.
    /// Without it, everything.
    pub since: Option<String>,
    pub cover_note: Option<String>,
    /// The paths of artifacts to append.
    pub attachments: Vec<String>,
    /// It is for an agent on this computer, which gets the memory that git ignores too.
    #[serde(skip)]
    pub stays_here: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "ExportSubject", tag = "kind", rename_all = "kebab-case")]
pub enum Subject {
    #[default]
    Project,
    /// One item of any convention.
    StagePlan { target: String },
    /// Two versions of the plan; without them, the current one and the one before.
    Plans { from: Option<String>, to: Option<String> },
}

/// A summary, with all that the lead may choose about it.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct TailoredReport {
    pub summary: Summary,
    /// The sections that can be ticked and reworded. In `summary`, attachments follow them.
    pub outline: Vec<ReportSection>,
    /// The results that failed a check, and that the summary does not mention. They are for the lead alone.
    pub left_out: Vec<String>,
    /// How the status that the lead chose disagrees with the figures. It too is for the lead alone.
    pub contradiction: Option<&'static str>,
}

/// With the usual choices.
pub fn summarise(project: &Project, request: &Request) -> Result<Summary> {
    Ok(tailor(project, request, &ReportChoices::default())?.summary)
}

pub fn tailor(
    project: &Project,
    request: &Request,
    choices: &ReportChoices,
) -> Result<TailoredReport> {
    if let Subject::StagePlan { target } = &request.subject
        && let Some(there) = elsewhere::holding(project, target)?
    {
        return tailor(&there, request, choices);
    }
    let since = optional(&request.since);
    let period = Period::of(project, since, since.and_then(|since| landmark(project, since)))?;
    // One item's handoff is for whoever takes it over.
    let audience = match (&request.subject, request.audience) {
        (Subject::StagePlan { .. }, Audience::Stakeholder) => Audience::Colleague,
        (_, audience) => audience,
    };
    let sources =
        Sources::of(project, audience, request.stays_here, overview::goal(project), period);
    let mut outline = Vec::new();
    let (kind, mut sections) = match (&request.subject, audience) {
        (Subject::Plans { from, to }, _) => {
            compared_plans(project, from.as_deref(), to.as_deref())?
        }
        (Subject::StagePlan { target }, Audience::Agent) => {
            brief::sections(&sources, Some(sources.items.find(target)?))
        }
        (Subject::StagePlan { target }, _) => handoff(&sources, sources.items.find(target)?)?,
        (Subject::Project, Audience::Agent) => brief::sections(&sources, None),
        (Subject::Project, _) => {
            let mut summary = contributions(&sources);
            outline = report::outline(&sources, &mut summary, choices);
            let report = Vec::from_iter(outline.iter().map(ReportSection::assembled));
            match sources.is_internal() {
                true => (
                    "Handoff".to_owned(),
                    [report, details::sections(&sources, &mut summary)].concat(),
                ),
                false => ("Progress report".to_owned(), report),
            }
        }
    };
    for path in &request.attachments {
        sections.push(attachments::section(&sources, path)?);
    }
    sections.retain(|section| !section.parts.is_empty());
    let note = optional(&request.cover_note).map(text::paragraphs).unwrap_or_default();
    let mut summary = Summary {
        title: overview::name_of(project),
        dateline: dateline(&sources, &kind, choices, !outline.is_empty()),
        file_name: String::new(),
        cover_note: [note, standing(choices)].concat(),
        sections,
        provenance: match choices.shown.get("source") {
            Some(false) => String::new(),
            _ => sources.provenance(),
        },
        notices: sources.notices(),
    };
    text::flatten_depths(&mut summary);
    masking::mask(&mut summary);
    masking::mask_outline(&mut outline);
    let name = slug(&format!("{} {kind} {}", summary.title, choices.client), "handoff");
    summary.file_name = format!("{name}-{}", project.environment.today());
    let left_out = outline.iter().flat_map(|section| {
        let failed =
            section.lines.iter().filter(|line| line.has_failed && section.leaves_out(line));
        failed.map(ReportLine::text)
    });
    let is_behind = || {
        let pace = overview::project_outline(project).pace;
        pace.is_some_and(|pace| pace.standing == PaceStanding::Behind)
    };
    let contradiction = (choices.status == Some(ReportStatus::OnTrack) && is_behind()).then_some(
        "The status says “On track”, but the figures say that the work is behind schedule",
    );
    Ok(TailoredReport { summary, left_out: left_out.collect(), contradiction, outline })
}

/// Where a period can start: the last export, the plan's versions and the last few closes.
pub fn starts(project: &Project) -> Vec<Start> {
    period::starts(project, registry::ALL.iter().flat_map(|one| one.landmarks(project)).collect())
}

/// Writes an export to a file of the user's choice, which may be anywhere but on the project's state.
pub fn save(project: &Project, path: &Path, bytes: &[u8], mode: Mode) -> Result<()> {
    let own = baton_store::canonical(path).ok().and_then(|path| project.folder.relative(&path));
    if let Some(own) = own.filter(|own| is_kept(project, own)) {
        return Err(Error::failed(
            "state-file",
            format!("{own} is part of the project, so the export cannot replace it."),
            "Choose another name or folder.",
        ));
    }
    if mode == Mode::Save {
        write_named(path, bytes)?;
    }
    Ok(())
}

/// Makes this the `last-export`, if it is a report of the whole project for a person.
pub fn remember(project: &Project, request: &Request) {
    if request.subject != Subject::Project || request.audience == Audience::Agent {
        return;
    }
    let commit = project.repo().ok().and_then(|repo| repo.head().commit).unwrap_or_default();
    let mark = (commit, project.environment.now().to_string());
    // Settings that cannot be saved are no reason to fail an export that is made.
    let _ = Settings::update(&project.environment.personal_folders(), |settings| {
        settings.last_exported.insert(project.root().display().to_string(), mark);
    });
}

fn dateline(sources: &Sources, kind: &str, choices: &ReportChoices, has_period: bool) -> String {
    let named = |lead: &str, name: &str| {
        (!name.trim().is_empty()).then(|| format!("{lead} {}", one_line(name)))
    };
    let parts = [
        named(&format!("{kind} for"), &choices.client).or(Some(kind.to_owned())),
        Some(in_words(sources.project.environment.today())),
        sources.period.label().filter(|_| has_period),
        named("prepared by", &choices.author),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// The lead's own status and summary.
fn standing(choices: &ReportChoices) -> Vec<Block> {
    let words = text::paragraphs(&choices.summary);
    let (alert, label) = match choices.status {
        Some(ReportStatus::OnTrack) => (Alert::Tip, "On track"),
        Some(ReportStatus::AtRisk) => (Alert::Warning, "At risk"),
        Some(ReportStatus::OffTrack) => (Alert::Caution, "Off track"),
        None if words.is_empty() => return words,
        None => (Alert::Note, "Summary"),
    };
    vec![Block::alert(alert, label, words)]
}

fn compared_plans(
    project: &Project,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<(String, Vec<Section>)> {
    registry::ALL.iter().find_map(|one| one.compare_plans(project, from, to)).ok_or_else(|| {
        Error::failed("not-found", "This project has no plan.", "Export the whole project instead.")
    })?
}

fn is_kept(project: &Project, path: &str) -> bool {
    project.snapshot().file(path).is_some() || places::is_never_shared(path)
}

fn landmark(project: &Project, typed: &str) -> Option<Landmark> {
    registry::ALL.iter().find_map(|convention| {
        let name = convention.landmark_for(typed)?;
        convention.landmarks(project).into_iter().find(|landmark| landmark.name == name)
    })
}

fn contributions(sources: &Sources) -> Contribution {
    let mut summary = Contribution::default();
    for convention in registry::ALL {
        convention.contribute(sources, &mut summary);
        if convention.about().is_foreign && sources.audience == Audience::Colleague {
            usual_account::one_by_one(sources, convention.about(), &mut summary);
        }
    }
    summary
}

/// One item: what came of it, its problems and what people said.
fn handoff(sources: &Sources, item: &Item) -> Result<(String, Vec<Section>)> {
    let mut summary = Contribution::default();
    registry::of(item).account_for(sources, item, &mut summary);
    let problems =
        Problems::of_item(sources, &items::show(sources.project, item.key.as_str())?, &mut summary);
    let usual = ReportChoices::default();
    let questions = item.questions.iter().map(|path| plain(sources.title_of(path)));
    let sections = [
        summary.take(Slot::Assignment),
        summary.take(Slot::Outcome),
        problems
            .sections()
            .map(|section| section.tailored(&usual, sources.room(0)).assembled())
            .into(),
        vec![Section::new("Open questions", bullets(questions))],
        summary.take(Slot::Feedback),
        summary.take(Slot::Context),
        summary.take(Slot::RestOfItem),
    ];
    Ok((format!("Handoff of {}", item.id), sections.concat()))
}
