//! The project at a glance: the goal, how far the work is, and what waits for a person.

use std::collections::BTreeMap;

use baton_formats::id::Id;
use baton_formats::markdown::{Block, text_of_blocks};
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::status::Phase;
use baton_formats::words;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::addressees::Addressed;
use crate::approvals::{self, Request, RequestKind};
use crate::board::Column;
use crate::chart::Chart;
use crate::reviews::{self, Met};
use crate::rules::{self, Finding};
use crate::snapshot::{Pass, Snapshot};
use crate::stage_plans::Card;
use crate::{Project, documents, inbox, memory, steps};

/// Of each kind of thing that waits, and of the warnings.
const MOST_LISTED: usize = 50;
/// The inbox has the rest.
const MOST_MESSAGES: usize = 5;

/// What every screen shows of the project.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Summary {
    pub name: String,
    pub root: String,
    pub plan: Option<Id>,
    pub branch: Option<String>,
    pub has_state: bool,
    /// What a project does not use takes no room.
    pub uses: Vec<Convention>,
    /// The name under which the reader acts.
    pub me: String,
    #[specta(type = String)]
    pub now: jiff::Timestamp,
    #[specta(type = String)]
    pub today: Date,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    StagePass,
    Sprints,
    Messages,
    Steps,
    Memory,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Overview {
    pub goal: Option<String>,
    pub goal_met: Option<Met>,
    pub plan: Option<Id>,
    #[specta(type = Option<String>)]
    pub deadline: Option<Date>,
    pub days_left: Option<i32>,
    pub counts: BTreeMap<Column, u32>,
    pub stages: Vec<StageProgress>,
    pub progress: Progress,
    pub chart: Option<Chart>,
    pub needs_you: Vec<Need>,
    /// Including those that are not listed.
    pub needs_you_count: u32,
    /// Questions and passes that are addressed to somebody else.
    pub needs_others: Vec<Need>,
    pub warnings: Vec<Finding>,
    pub warning_count: u32,
    pub last_handoff: Option<LastHandoff>,
}

/// Superseded passes count for nothing.
#[derive(Debug, Clone, Serialize, Type)]
pub struct StageProgress {
    /// `None` for the passes that belong to no stage of the current plan.
    pub id: Option<Id>,
    pub title: String,
    pub closed: u32,
    pub passes: u32,
    pub estimated: Option<u32>,
    pub exit_criteria: Option<String>,
    pub met: Option<Met>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Progress {
    #[specta(type = Option<String>)]
    pub start: Option<Date>,
    /// The running total at the end of each day with a close.
    #[specta(type = Vec<(String, u32)>)]
    pub closed: Vec<(Date, u32)>,
    /// Closed, but without a readable date, and so not in `closed`.
    pub undated: u32,
    /// The passes that exist, or that the plan estimates if that is more.
    pub expected: u32,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Need {
    /// From the approval queue.
    Request {
        request: Request,
    },
    Review {
        card: Box<Card>,
    },
    /// Addressed to the person, and not ready for review yet.
    Assigned {
        card: Box<Card>,
    },
    Problem {
        finding: Finding,
    },
    /// An unread one to the person, in this project.
    Message {
        message: inbox::Entry,
    },
    Question {
        path: String,
        title: String,
        addressee: Option<String>,
        blocks: Vec<Id>,
        #[specta(type = Option<String>)]
        since: Option<Date>,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct LastHandoff {
    pub card: Card,
    /// The stage-plan's handoff section.
    pub blocks: Vec<Block>,
    /// The notes in `HANDOFF.json`, unless they only repeat that section.
    pub notes: Option<String>,
    pub next: Option<Card>,
}

pub fn summary(project: &Project) -> Summary {
    let snapshot = project.snapshot();
    let plan = snapshot.current_plan();
    let folder_name = || {
        project
            .root()
            .file_name()
            .unwrap_or(project.root().as_os_str())
            .to_string_lossy()
            .into_owned()
    };
    Summary {
        name: plan.and_then(|(_, plan)| plan.title.clone()).unwrap_or_else(folder_name),
        root: project.root().display().to_string(),
        plan: plan.map(|(id, _)| id),
        branch: project.repo().ok().and_then(|repo| repo.head().branch),
        has_state: snapshot.has_state(),
        uses: conventions(project, &snapshot),
        me: project.actor(),
        now: project.environment.now(),
        today: project.environment.today(),
    }
}

pub fn overview(project: &Project) -> Overview {
    let findings = rules::check(project).findings;
    assemble(project, findings, approvals::queue(project).unwrap_or_default())
}

/// The overview without findings and approvals, which have to wait until the history is read.
pub fn outline(project: &Project) -> Overview {
    assemble(project, Vec::new(), Vec::new())
}

fn assemble(project: &Project, findings: Vec<Finding>, mut requests: Vec<Request>) -> Overview {
    let snapshot = project.snapshot();
    let plan = snapshot.current_plan();
    let deadline = plan.and_then(|(_, plan)| plan.deadline);
    let (errors, mut warnings): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(Finding::is_error);
    let counts: BTreeMap<_, _> = Column::ALL
        .map(|column| {
            (column, snapshot.passes.iter().filter(|pass| pass.column == column).count() as u32)
        })
        .into();
    let stages = stages(&snapshot);
    let progress = progress(&snapshot, &stages);
    // A pass that waits for a sign-off is listed as a review.
    requests.retain(|request| request.kind != RequestKind::SignOff);
    let messages = inbox::unread_for_person(project, &snapshot);
    let (own, others) = Addressed::split(project, &snapshot);
    let warning_count = warnings.len() as u32;
    warnings.truncate(MOST_LISTED);
    Overview {
        goal: plan.and_then(|(_, plan)| plan.goal.clone()),
        goal_met: reviews::met(&snapshot, None),
        plan: plan.map(|(id, _)| id),
        deadline,
        days_left: deadline.map(|deadline| (deadline - project.environment.today()).get_days()),
        chart: Chart::of(&progress, deadline, project.environment.today()),
        progress,
        needs_you_count: (requests.len()
            + errors.len()
            + messages.len()
            + own.passes.len()
            + own.questions.len()) as u32,
        needs_you: needs(project, &snapshot, &own, requests, errors, messages),
        needs_others: needs(project, &snapshot, &others, Vec::new(), Vec::new(), Vec::new()),
        last_handoff: last_handoff(project, &snapshot),
        counts,
        stages,
        warnings,
        warning_count,
    }
}

fn conventions(project: &Project, snapshot: &Snapshot) -> Vec<Convention> {
    let has_passes =
        !snapshot.passes.is_empty() || !snapshot.plans.is_empty() || snapshot.pointer.is_some();
    let all = [
        (Convention::StagePass, has_passes),
        (Convention::Steps, steps::is_used(snapshot)),
        (Convention::Memory, memory::is_used(snapshot)),
        (Convention::Sprints, !snapshot.sprints.is_empty()),
        (Convention::Messages, !inbox::letters(project).is_empty()),
    ];
    all.into_iter().filter_map(|(convention, is_used)| is_used.then_some(convention)).collect()
}

fn stages(snapshot: &Snapshot) -> Vec<StageProgress> {
    let planned = snapshot.current_plan().into_iter().flat_map(|(_, plan)| &plan.stages);
    let empty = |id, title: &str, estimated| StageProgress {
        id,
        title: title.to_owned(),
        closed: 0,
        passes: 0,
        estimated,
        exit_criteria: None,
        met: None,
    };
    let mut stages: Vec<_> = planned
        .map(|stage| StageProgress {
            exit_criteria: stage.exit_criteria.clone(),
            met: reviews::met(snapshot, Some(stage)),
            ..empty(Some(stage.id), &stage.title, stage.estimated_sessions)
        })
        .collect();
    stages.push(empty(
        None,
        if stages.is_empty() { "All passes" } else { "In no stage of this plan" },
        None,
    ));
    for pass in snapshot.passes.iter().filter(|pass| pass.phase() != Phase::Superseded) {
        let id = snapshot.stage_of(pass).map(|stage| stage.id);
        if let Some(stage) = stages.iter_mut().find(|stage| stage.id == id) {
            stage.passes += 1;
            stage.closed += u32::from(pass.column == Column::Done);
        }
    }
    stages.retain(|stage| stage.id.is_some() || stage.passes > 0);
    stages
}

fn progress(snapshot: &Snapshot, stages: &[StageProgress]) -> Progress {
    let mut by_day: BTreeMap<Option<Date>, u32> = BTreeMap::new();
    for pass in snapshot.passes.iter().filter(|pass| pass.column == Column::Done) {
        *by_day.entry(pass.closed_on()).or_default() += 1;
    }
    let undated = by_day.remove(&None).unwrap_or(0);
    let running = by_day.into_iter().scan(0, |total, (day, count)| {
        *total += count;
        Some((day?, *total))
    });
    let closed: Vec<_> = running.collect();
    let frozen = snapshot.plans.values().filter_map(|file| file.plan()?.frozen_on());
    Progress {
        start: frozen.chain(closed.first().map(|(day, _)| *day)).min(),
        expected: stages.iter().map(|stage| stage.passes.max(stage.estimated.unwrap_or(0))).sum(),
        closed,
        undated,
    }
}

fn needs(
    project: &Project,
    snapshot: &Snapshot,
    addressed: &Addressed,
    requests: Vec<Request>,
    errors: Vec<Finding>,
    messages: Vec<inbox::Entry>,
) -> Vec<Need> {
    let reviews = addressed.passes.iter().map(|pass| {
        let card = Box::new(Card::of(project, snapshot, pass));
        if pass.column == Column::Review { Need::Review { card } } else { Need::Assigned { card } }
    });
    let problems = errors.into_iter().map(|finding| Need::Problem { finding });
    let questions = addressed.questions.iter().filter_map(|file| {
        let blocker = file.blocker()?;
        let waits = |pass: &&Pass| !pass.is_closed() && pass.is_held_up_by(file);
        Some(Need::Question {
            path: file.path.clone(),
            title: file.title(),
            addressee: blocker.addressee.clone(),
            blocks: snapshot.passes.iter().filter(waits).map(|pass| pass.id).collect(),
            since: blocker.raised_on(),
        })
    });
    (requests.into_iter().map(|request| Need::Request { request }).take(MOST_LISTED))
        .chain(reviews.take(MOST_LISTED))
        .chain(problems.take(MOST_LISTED))
        .chain(questions.take(MOST_LISTED))
        .chain(messages.into_iter().take(MOST_MESSAGES).map(|message| Need::Message { message }))
        .collect()
}

fn last_handoff(project: &Project, snapshot: &Snapshot) -> Option<LastHandoff> {
    let handoff = snapshot.handoff.as_ref();
    let named = handoff.and_then(|handoff| handoff.last);
    // Within one day, only HANDOFF.json knows which close came last.
    let done = snapshot.passes.iter().filter(|pass| pass.column == Column::Done);
    let pass = done.max_by_key(|pass| (pass.closed_on(), Some(pass.id) == named))?;
    let document = project.document(&pass.file.path);
    let mut blocks = document
        .section(HANDOFF_SECTION)
        .map_or(Vec::new(), |section| document.blocks_in(&section.body).to_vec());
    blocks.retain(|block| !words::is_placeholder(&block.text()));
    documents::resolve_links(project, &pass.file.path, &mut blocks);
    let is_new =
        |notes: &String| !words::key(&text_of_blocks(&blocks)).contains(&words::key(notes));
    let next = handoff.and_then(|handoff| {
        snapshot.passes_numbered(handoff.next?).iter().find(|pass| !pass.is_closed())
    });
    Some(LastHandoff {
        card: Card::of(project, snapshot, pass),
        notes: handoff.and_then(|handoff| handoff.notes.clone()).filter(is_new),
        next: next.map(|pass| Card::of(project, snapshot, pass)),
        blocks,
    })
}
