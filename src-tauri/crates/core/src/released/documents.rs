//! A file with all that the first five conventions have to say about it.

use baton_formats::id::{Id, Kind};
use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::base::finding::Finding;
use crate::base::paths;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::stage_plans::FileLink;
use crate::conventions::stage_pass::verdicts::Judgement;
use crate::conventions::stage_pass::{artifacts, layout};
use crate::conventions::steps::{self, StepView};
use crate::ledger::comments;
use crate::ledger::comments::Comment;
use crate::ledger::questions::{self, Blocker};
use crate::model::problem::Problem;
use crate::model::role::Role;
use crate::views::check;
use crate::views::documents::{self, Body};
use crate::workspace::content::result_rows;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct View {
    pub path: String,
    pub role: Role,
    pub id: Option<Id>,
    pub title: String,
    /// The stage-plan that an artifact belongs to.
    pub parent: Option<(Id, FileLink)>,
    pub findings: Vec<Finding>,
    pub comments: Vec<Comment>,
    pub judgements: Vec<Judgement>,
    /// It is a result with rows to draw from.
    pub has_rows: bool,
    /// The artifacts that its pass builds on, so that a loss between passes can be seen.
    pub earlier: Vec<(Id, FileLink)>,
    pub blocker: Option<Blocker>,
    pub step: Option<StepView>,
    pub body: Body,
}

pub fn view(project: &Project, path: &str) -> Result<View> {
    let work = work_of(project);
    let (role, file) = (project.layout().role(path), work.file(path));
    let findings = file.map(|_| check::of_file(project, path)).unwrap_or_default();
    let (findings, body) = (
        findings.iter().filter_map(Problem::as_finding).collect(),
        documents::body(project, path)?,
    );
    let pass = work.pass_with(path).filter(|_| role != Role::StagePlan);
    Ok(View {
        path: path.to_owned(),
        role,
        id: [Kind::StagePlan, Kind::Artifact, Kind::Plan]
            .into_iter()
            .find_map(|kind| layout::id_of(kind, path)),
        title: file.map_or_else(|| paths::file_name(path).to_owned(), |file| file.title()),
        parent: pass.map(|pass| (pass.id, FileLink::of(&work, &pass.file))),
        findings,
        comments: comments::comments(project, path),
        judgements: work.reviews.judgements(path).to_vec(),
        has_rows: matches!(role, Role::Artifact | Role::Data)
            && result_rows(project, path, |table| table.row_count > 0).unwrap_or(false),
        earlier: work
            .pass_with(path)
            .map(|pass| artifacts::earlier(&work, pass))
            .unwrap_or_default(),
        blocker: file.and_then(questions::Blocker::of),
        step: steps::view(project, path),
        body,
    })
}
