//! The handoff summary: what an export or a brief says, before it takes the form of any file.

mod attachments;
mod brief;
mod details;
mod masking;
mod model;
mod pass;
mod period;
mod plans;
mod problems;
mod report;
mod sources;
mod text;

use std::path::Path;

use baton_store::named_files::write_named;
use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use attachments::{Attachable, attachable};
pub use model::{Bar, Figure, Part, Section, Summary};
pub use period::{Start, starts};
pub use text::in_words;

use self::period::Period;
use self::sources::Sources;
use crate::input::optional;
use crate::{Error, Mode, Project, Result, layout, overview, stage_plans};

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
    StagePlan {
        target: String,
    },
    /// As in [`crate::plans::compare`].
    Plans {
        from: Option<String>,
        to: Option<String>,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Audience {
    #[default]
    Stakeholder,
    Colleague,
    Agent,
}

pub fn summarise(project: &Project, request: &Request) -> Result<Summary> {
    let period = Period::of(project, optional(&request.since))?;
    let sources = Sources::of(project, request, period);
    let (kind, mut sections) = match (&request.subject, request.audience) {
        (Subject::Plans { from, to }, _) => plans::diff(project, from.as_deref(), to.as_deref())?,
        (Subject::StagePlan { target }, audience) => {
            let pass = stage_plans::find(&sources.snapshot, target)?;
            match audience {
                Audience::Agent => brief::sections(&sources, Some(pass)),
                _ => pass::handoff(&sources, pass)?,
            }
        }
        (Subject::Project, Audience::Agent) => brief::sections(&sources, None),
        (Subject::Project, Audience::Stakeholder) => {
            ("Progress report".to_owned(), report::sections(&sources))
        }
        (Subject::Project, Audience::Colleague) => {
            let all = [report::sections(&sources), details::sections(&sources)].concat();
            ("Handoff".to_owned(), all)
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
        title: overview::summary(project).name,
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

/// Writes an export to a file of the user's choice, which may be anywhere but on the project's state.
pub fn save(project: &Project, path: &Path, bytes: &[u8], mode: Mode) -> Result<()> {
    let own = crate::canonical(path).ok().and_then(|path| project.folder.relative(&path));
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
    project.snapshot().file(path).is_some() || layout::is_never_shared(path)
}
