//! The project at a glance: the goal, how far the work is, and what waits for a person.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::contract::convention::Convention;
use crate::ledger::elsewhere;
use crate::ledger::items::Items;
use crate::ledger::ranking::Ranking;
use crate::model::about::{About, Noun};
use crate::model::chart::{Chart, Progress};
use crate::model::column::Column;
use crate::model::goal::{Goal, Group};
use crate::model::item::{Item, Tally};
use crate::model::pace::Pace;
use crate::model::problem::Problem;
use crate::model::request::{Request, RequestKind};
use crate::registry;
use crate::views::cards::ItemCard;
use crate::views::needs::{Addressed, ProjectNeed};
use crate::views::{board, check, needs, queue, specs};
use crate::workspace::project::Project;

/// Of each kind of thing that waits, and of the warnings.
const MOST_LISTED: usize = 50;
/// The inbox has the rest.
const MOST_MESSAGES: usize = 5;
/// The board has the rest.
const MOST_CARDS: usize = 6;

/// What every screen shows of the project.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ProjectSummary {
    pub name: String,
    pub root: String,
    pub plan: Option<String>,
    pub branch: Option<String>,
    pub has_state: bool,
    /// What a project does not use takes no room.
    pub uses: Vec<About>,
    /// Every convention, for a folder that uses none.
    pub knows: Vec<About>,
    pub has_items: bool,
    pub has_specs: bool,
    /// How other tools' IDs begin, such as `TASK` in `TASK-4`, so that a text can link to them.
    pub id_prefixes: BTreeSet<String>,
    /// The name under which the reader acts.
    pub me: String,
    #[specta(type = String)]
    pub now: jiff::Timestamp,
    #[specta(type = String)]
    pub today: Date,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ProjectOverview {
    pub goal: Goal,
    pub days_left: Option<i32>,
    pub counts: BTreeMap<Column, u32>,
    /// For each convention that has items or plans some.
    pub work: Vec<ConventionProgress>,
    pub progress: Progress,
    pub chart: Option<Chart>,
    /// `None` without a deadline or due dates, and once the goal is reached.
    pub pace: Option<Pace>,
    /// The first few that are in progress, and that can be started now.
    pub under_way: Vec<ItemCard>,
    pub can_start: Vec<ItemCard>,
    pub needs_you: Vec<ProjectNeed>,
    /// Including those that are not listed.
    pub needs_you_count: u32,
    /// Questions and items that are addressed to somebody else.
    pub needs_others: Vec<ProjectNeed>,
    pub warnings: Vec<Problem>,
    pub warning_count: u32,
}

/// Items that ended unfinished count for nothing.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ConventionProgress {
    pub convention: About,
    /// Those in Done, of all.
    pub items: Tally,
    pub tasks: Tally,
    pub unreviewed: u32,
    /// The last has an empty key, if some items are in no group.
    pub groups: Vec<GroupProgress>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct GroupProgress {
    #[serde(flatten)]
    pub group: Group,
    pub items: Tally,
}

pub fn project_summary(project: &Project) -> ProjectSummary {
    let (goal, items) = (goal(project), elsewhere::all_items(project));

    ProjectSummary {
        name: name_of(project),
        root: project.root().display().to_string(),
        plan: goal.plan,
        branch: project.repo().ok().and_then(|repo| repo.head().branch),
        has_state: project.snapshot().has_state(),
        uses: registry::used_by(project).map(|convention| *convention.about()).collect(),
        knows: registry::ALL.iter().map(|convention| *convention.about()).collect(),
        has_specs: specs::exist(project),
        has_items: !items.all.is_empty(),
        id_prefixes: id_prefixes(&items),
        me: project.actor(),
        now: project.environment.now(),
        today: project.environment.today(),
    }
}

pub fn project_overview(project: &Project) -> ProjectOverview {
    assemble(project, check::all(project).findings, queue::queue(project).unwrap_or_default())
}

/// The overview without findings and approvals, which have to wait until the history is read.
pub fn project_outline(project: &Project) -> ProjectOverview {
    assemble(project, Vec::new(), Vec::new())
}

pub(crate) fn name_of(project: &Project) -> String {
    let root = project.home().root();
    let folder = root.file_name().unwrap_or(root.as_os_str());
    goal(project).name.unwrap_or_else(|| folder.to_string_lossy().into_owned())
}

fn id_prefixes(items: &Items) -> BTreeSet<String> {
    let parts =
        items.foreign().filter_map(|item| item.id.split_once('-')).filter(|(prefix, number)| {
            !prefix.is_empty()
                && prefix.bytes().all(|byte| byte.is_ascii_alphabetic())
                && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        });
    BTreeSet::from_iter(parts.map(|(prefix, _)| prefix)).into_iter().map(str::to_owned).collect()
}

/// That of the first convention that states any.
pub(crate) fn goal(project: &Project) -> Goal {
    registry::ALL.iter().find_map(|convention| convention.goal(project)).unwrap_or_default()
}

pub(crate) fn assemble(
    project: &Project,
    findings: Vec<Problem>,
    mut requests: Vec<Request>,
) -> ProjectOverview {
    let (items, goal, today) =
        (elsewhere::all_items(project), goal(project), project.environment.today());
    let (errors, mut warnings): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(Problem::is_error);
    let in_column = |column: Column| items.all.iter().filter(move |item| item.column == column);
    let in_order = |column| Ranking::of(project).sorted(in_column(column)).into_iter();
    let card = |item| ItemCard::of(project, &items, item);
    let is_free =
        |item: &&Item| item.questions.is_empty() && items.awaited_by(item).next().is_none();
    let work: Vec<_> = registry::ALL
        .iter()
        .filter_map(|one| ConventionProgress::of(project, *one, &items))
        .collect();
    let progress = progress(&items, &goal, &work);
    // An item that waits for a sign-off is listed as a review.
    requests.retain(|request| request.kind != RequestKind::SignOff);
    let mut messages = needs::notices(project);
    messages.retain(|message| !message.is_elsewhere);
    let (own, others) = Addressed::split(project, &items);
    let needs_you_count =
        (requests.len() + errors.len() + messages.len() + own.items.len() + own.questions.len())
            as u32;
    let needs_you = (requests
        .into_iter()
        .map(|request| ProjectNeed::Request { request })
        .take(MOST_LISTED))
    .chain(own.item_needs(project, &items).take(MOST_LISTED))
    .chain(errors.into_iter().map(|finding| ProjectNeed::Problem { finding }).take(MOST_LISTED))
    .chain(own.question_needs(&items).take(MOST_LISTED))
    .chain(
        messages.into_iter().map(|message| ProjectNeed::Message { message }).take(MOST_MESSAGES),
    );
    let needs_others = others
        .item_needs(project, &items)
        .take(MOST_LISTED)
        .chain(others.question_needs(&items).take(MOST_LISTED));
    let warning_count = warnings.len() as u32;
    warnings.truncate(MOST_LISTED);
    ProjectOverview {
        days_left: goal.deadline.map(|deadline| (deadline - today).get_days()),
        counts: Column::ALL.map(|column| (column, in_column(column).count() as u32)).into(),
        chart: Chart::of(&progress, goal.deadline, today),
        pace: pace(&items, &goal, &progress, noun(&work), today),
        under_way: in_order(Column::InProgress).take(MOST_CARDS).map(card).collect(),
        can_start: in_order(Column::UpNext).filter(is_free).take(MOST_CARDS).map(card).collect(),
        needs_you: needs_you.collect(),
        needs_others: needs_others.collect(),
        goal,
        work,
        progress,
        needs_you_count,
        warnings,
        warning_count,
    }
}

impl ConventionProgress {
    fn of(project: &Project, convention: &dyn Convention, items: &Items) -> Option<Self> {
        let planned =
            board::groups_of(project, convention, items).into_iter().chain([Group::default()]);
        let mut own = Self {
            convention: *convention.about(),
            items: Tally::default(),
            tasks: Tally::default(),
            unreviewed: 0,
            groups: planned.map(|group| GroupProgress { group, items: Tally::default() }).collect(),
        };
        let keys = own.groups.iter().map(|one| one.group.key.clone()).enumerate();
        let places = foldhash::HashMap::from_iter(keys.map(|(at, key)| (key, at)).rev());
        let no_group = places.get("").copied().unwrap_or_default();
        let counts = |item: &&Item| item.column != Column::Superseded;
        for item in items.of_convention(convention.about()).filter(counts) {
            let one = Tally { done: u32::from(item.column == Column::Done), total: 1 };
            (own.items, own.tasks) = (own.items + one, own.tasks + item.tasks);
            own.unreviewed += u32::from(item.is_unreviewed);
            let at = item.group.as_ref().and_then(|key| places.get(key)).unwrap_or(&no_group);
            if let Some(group) = own.groups.get_mut(*at) {
                group.items = group.items + one;
            }
        }
        own.groups.retain(|one| !one.group.key.is_empty() || one.items.total > 0);
        (!own.groups.is_empty()).then_some(own)
    }
}

impl GroupProgress {
    /// The items that exist, or that are planned if that is more.
    pub fn expected(&self) -> u32 {
        self.items.total.max(self.group.estimated.unwrap_or(0))
    }
}

/// What the project's items are called, if they are all called the same.
pub(crate) fn noun(work: &[ConventionProgress]) -> Noun {
    let mut nouns = work.iter().map(|work| work.convention.item);
    nouns.next().filter(|first| nouns.all(|other| other == *first)).unwrap_or(About::PLAIN.item)
}

fn pace(items: &Items, goal: &Goal, progress: &Progress, noun: Noun, today: Date) -> Option<Pace> {
    let due = || items.all.iter().filter(|item| !item.is_closed()).filter_map(|item| item.due);
    let overdue = due().filter(|day| *day < today).count();
    let by_deadline = goal.deadline.and_then(|day| Pace::to_deadline(progress, day, today, noun));
    let pace =
        by_deadline.or_else(|| Pace::by_due_dates(due().count() as u32, overdue as u32, noun));
    pace.filter(|_| goal.met.is_none())
}

fn progress(items: &Items, goal: &Goal, work: &[ConventionProgress]) -> Progress {
    let mut by_day: BTreeMap<Option<Date>, u32> = BTreeMap::new();
    for item in items.all.iter().filter(|item| item.column == Column::Done) {
        *by_day.entry(item.closed_on).or_default() += 1;
    }
    let undated = by_day.remove(&None).unwrap_or(0);
    let running = by_day.into_iter().scan(0, |total, (day, count)| {
        *total += count;
        Some((day?, *total))
    });
    let closed: Vec<_> = running.collect();
    Progress {
        start: goal.start.into_iter().chain(closed.first().map(|(day, _)| *day)).min(),
        expected: work.iter().flat_map(|own| &own.groups).map(GroupProgress::expected).sum(),
        closed,
        undated,
    }
}
