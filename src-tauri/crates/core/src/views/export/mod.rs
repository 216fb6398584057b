//! The handoff summary: what an export or a brief says, before it takes the form of any file.

mod attachments;
mod brief;
mod details;
mod masking;
mod problems;
mod report;

use std::path::Path;

use baton_store::named_files::write_named;
use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use attachments::{Attachable, attachable};

use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::contract::usual_account;
use crate::ledger::elsewhere;
use crate::model::item::Item;
use crate::registry;
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Audience, Section, Summary};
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
    /// A date, a plan version, a stage-plan, a commit or `last-export`. Without it, everything.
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

pub fn summarise(project: &Project, request: &Request) -> Result<Summary> {
    if let Subject::StagePlan { target } = &request.subject
        && let Some(there) = elsewhere::holding(project, target)?
    {
        return summarise(&there, request);
    }
    let since = optional(&request.since);
    let period = Period::of(project, since, since.and_then(|since| landmark(project, since)))?;
    let sources =
        Sources::of(project, request.audience, request.stays_here, overview::goal(project), period);
    let (kind, mut sections) = match (&request.subject, request.audience) {
        (Subject::Plans { from, to }, _) => {
            let compared = registry::ALL
                .iter()
                .find_map(|one| one.compare_plans(project, from.as_deref(), to.as_deref()));
            compared.ok_or_else(|| {
                Error::failed(
                    "not-found",
                    "This project has no plan.",
                    "Export the whole project instead.",
                )
            })??
        }
        (Subject::StagePlan { target }, Audience::Agent) => {
            brief::sections(&sources, Some(sources.items.find(target)?))
        }
        (Subject::StagePlan { target }, _) => handoff(&sources, sources.items.find(target)?)?,
        (Subject::Project, Audience::Agent) => brief::sections(&sources, None),
        (Subject::Project, Audience::Stakeholder) => {
            ("Progress report".to_owned(), report::sections(&sources, &mut contributions(&sources)))
        }
        (Subject::Project, Audience::Colleague) => {
            let mut summary = contributions(&sources);
            (
                "Handoff".to_owned(),
                [
                    report::sections(&sources, &mut summary),
                    details::sections(&sources, &mut summary),
                ]
                .concat(),
            )
        }
    };
    for path in &request.attachments {
        sections.push(attachments::section(&sources, path)?);
    }
    sections.retain(|section| !section.parts.is_empty());
    let has_period = request.subject == Subject::Project && request.audience != Audience::Agent;
    let since = sources.period.label().filter(|_| has_period);
    let dateline = [Some(kind.clone()), Some(in_words(project.environment.today())), since];
    let mut summary = Summary {
        title: overview::name_of(project),
        dateline: dateline.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        file_name: String::new(),
        cover_note: optional(&request.cover_note).map(text::paragraphs).unwrap_or_default(),
        sections,
        provenance: sources.provenance(),
        notices: sources.notices(),
    };
    text::flatten_depths(&mut summary);
    masking::mask(&mut summary);
    let name = baton_formats::words::slug(&format!("{} {kind}", summary.title), "handoff");
    summary.file_name = format!("{name}-{}", project.environment.today());
    Ok(summary)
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
            format!("{own} is part of the project, so the export does not replace it."),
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
    let _ = Settings::update(&project.environment.folders, |settings| {
        settings.last_exported.insert(project.root().display().to_string(), mark);
    });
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
        problems::of_item(sources, &items::show(sources.project, item.key.as_str())?, &mut summary);
    let questions = item.questions.iter().map(|path| plain(sources.title_of(path)));
    let sections = [
        summary.take(Slot::Assignment),
        summary.take(Slot::Outcome),
        vec![problems.section(sources), Section::new("Open questions", bullets(questions))],
        summary.take(Slot::Feedback),
        summary.take(Slot::Context),
        summary.take(Slot::RestOfItem),
    ];
    Ok((format!("Handoff of {}", item.id), sections.concat()))
}
