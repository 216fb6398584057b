//! The overview with stages, stage-plans and messages by name.

use std::collections::BTreeMap;

use baton_formats::id::{Id, Kind};
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::base::finding::Finding;
use crate::conventions::messages;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::lookup::find;
use crate::conventions::stage_pass::progress::{self, LastHandoff, StageProgress};
use crate::conventions::stage_pass::stage_plans::Card;
use crate::ledger::elsewhere;
use crate::model::chart::{Chart, Progress};
use crate::model::column::Column;
use crate::model::goal::Met;
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::model::request::Request;
use crate::views::needs::ProjectNeed;
use crate::views::overview;
use crate::views::overview::{ProjectOverview, ProjectSummary};
use crate::workspace::project::Project;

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
        message: messages::Entry,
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

pub fn summary(project: &Project) -> Summary {
    let ProjectSummary { name, root, plan, branch, has_state, uses, me, now, today, .. } =
        overview::project_summary(project);
    let known = [
        ("stage-pass", Convention::StagePass),
        ("steps", Convention::Steps),
        ("memory", Convention::Memory),
        ("sprints", Convention::Sprints),
        ("messages", Convention::Messages),
    ];
    let used = known.into_iter().filter(|(name, _)| uses.iter().any(|about| about.name == *name));
    let (plan, uses) =
        (plan.and_then(|plan| Id::find(Kind::Plan, &plan)), used.map(|(_, one)| one).collect());
    Summary { name, root, plan, branch, has_state, uses, me, now, today }
}

pub fn overview(project: &Project) -> Overview {
    Overview::from_project(project, overview::project_overview(project))
}

/// The overview without findings and approvals, which have to wait until the history is read.
pub fn outline(project: &Project) -> Overview {
    Overview::from_project(project, overview::project_outline(project))
}

impl Overview {
    /// The counts are of all items, while the lists leave out what they have no form for.
    pub fn from_project(project: &Project, whole: ProjectOverview) -> Self {
        let needs = |needs: Vec<ProjectNeed>| {
            needs.into_iter().filter_map(|one| need(project, one)).collect()
        };
        Self {
            goal: whole.goal.text,
            goal_met: whole.goal.met,
            plan: whole.goal.plan.and_then(|plan| Id::find(Kind::Plan, &plan)),
            deadline: whole.goal.deadline,
            days_left: whole.days_left,
            counts: whole.counts,
            stages: progress::stages(project),
            progress: whole.progress,
            chart: whole.chart,
            needs_you: needs(whole.needs_you),
            needs_you_count: whole.needs_you_count,
            needs_others: needs(whole.needs_others),
            warnings: whole.warnings.iter().filter_map(Problem::as_finding).collect(),
            warning_count: whole.warning_count,
            last_handoff: progress::last_handoff(project),
        }
    }
}

fn need(project: &Project, need: ProjectNeed) -> Option<Need> {
    let items = elsewhere::all_items(project);
    let card_of = |item: &Item| {
        let there = elsewhere::with_newest(project, item.key.as_str()).ok()?;
        let project = there.as_deref().unwrap_or(project);
        let work = work_of(project);
        Some(Box::new(Card::of(
            project,
            &work,
            item.numbered_id().and(find(&work, &item.path).ok())?,
        )))
    };
    Some(match need {
        ProjectNeed::Request { request } => Need::Request { request },
        ProjectNeed::Review { card } => Need::Review { card: card_of(&card.item)? },
        ProjectNeed::Assigned { card } => Need::Assigned { card: card_of(&card.item)? },
        ProjectNeed::Problem { finding } => Need::Problem { finding: finding.as_finding()? },
        ProjectNeed::Message { message } => {
            let letters = messages::all_letters(project);
            Need::Message {
                message: messages::Entry::of(letters.iter().find(|one| one.key == message.key)?),
            }
        }
        ProjectNeed::Merge { .. } | ProjectNeed::Checklist { .. } => return None,
        ProjectNeed::Question { path, title, addressee, blocks, since, .. } => {
            let blocks =
                blocks.iter().filter_map(|link| items.get(&link.key)?.numbered_id()).collect();
            Need::Question { path, title, addressee, blocks, since }
        }
    })
}
