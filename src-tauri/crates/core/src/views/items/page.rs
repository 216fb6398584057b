//! All that there is to say about one item.

use baton_formats::markdown::Block;
use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::base::page::Page;
use crate::ledger::approvals::ProposalRow;
use crate::ledger::comments::Comment;
use crate::ledger::items::Items;
use crate::ledger::questions::Blocker;
use crate::ledger::{approvals, comments};
use crate::model::check::{ItemCheck, PersonCheck, TaskBox};
use crate::model::item::{Item, ItemDocument, ItemLink};
use crate::model::problem::Problem;
use crate::model::requirement::SpecDelta;
use crate::registry;
use crate::views::cards::ItemCard;
use crate::views::timeline::TimelineEntry;
use crate::views::{board, check, timeline};
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemDetails {
    #[serde(flatten)]
    pub card: ItemCard,
    pub group_title: Option<String>,
    /// The main one first.
    pub documents: Vec<ItemDocument>,
    /// Its text, if it is no Markdown file of its own.
    pub text: Option<Vec<Block>>,
    pub boxes: Vec<TaskBox>,
    pub person_checks: Vec<PersonCheck>,
    /// What its close would do to the project's specs.
    pub deltas: Vec<SpecDelta>,
    /// What a close would look at, unless it has been reviewed.
    pub checks: Vec<ItemCheck>,
    /// With the hints that no other screen shows.
    pub findings: Vec<Problem>,
    pub comments: Vec<Comment>,
    /// The open ones that it waits for.
    pub questions: Vec<Blocker>,
    /// The proposals that would write to it.
    pub approvals: Vec<ProposalRow>,
    /// The approver who has signed it off as it stands.
    pub signed_off_by: Option<String>,
    pub part_of: Option<ItemLink>,
    pub parts: Vec<ItemLink>,
    pub dependencies: Vec<ItemLink>,
    pub dependents: Vec<ItemLink>,
    /// The newest first.
    pub commits: Vec<TimelineEntry>,
    /// Names its state, for a move that should only be made on what was seen.
    pub version: String,
}

pub fn show(project: &Project, target: &str) -> Result<ItemDetails> {
    const MOST_COMMITS: u32 = 200;
    let (snapshot, items) = (project.snapshot(), Items::of(project));
    let item = items.find(target)?;
    let convention = registry::of(item);
    let mut findings = check::all(project).findings;
    findings.retain(|problem| problem.item.as_ref() == Some(&item.key));
    findings.extend(
        convention
            .hints(project, item)
            .into_iter()
            .filter_map(|hint| hint.configured(&snapshot.config)),
    );
    let links = |is_one: &dyn Fn(&Item) -> bool| {
        items.all.iter().filter(|other| is_one(other)).map(Item::link).collect()
    };
    let is_judged = item.fault.is_none() && (!item.is_closed() || item.is_unreviewed);
    let about = timeline::Filter { kind: None, text: item.key.to_string() };
    let groups = board::groups_of(project, convention, &items);
    Ok(ItemDetails {
        card: ItemCard::of(project, &items, item),
        group_title: groups
            .into_iter()
            .find(|group| Some(&group.key) == item.group.as_ref())
            .map(|group| group.title),
        documents: convention.documents(project, item),
        text: convention.text_of(project, item),
        boxes: convention.boxes(project, item),
        person_checks: convention.person_checks(project, item),
        deltas: convention.deltas(project, item),
        checks: if is_judged { super::close::checks(project, item) } else { Vec::new() },
        findings,
        comments: comments::on_item(project, item),
        questions: item
            .questions
            .iter()
            .filter_map(|path| Blocker::of(snapshot.file(path)?))
            .collect(),
        approvals: approvals_for(project, &items, item),
        signed_off_by: (project.ledger().ok())
            .and_then(|ledger| convention.signed_off_by(project, &ledger, item)),
        part_of: item.parent.as_ref().and_then(|key| items.get(key)).map(Item::link),
        parts: links(&|other| other.parent.as_ref() == Some(&item.key)),
        dependencies: item
            .depends_on
            .iter()
            .filter_map(|key| items.get(key))
            .map(Item::link)
            .collect(),
        dependents: links(&|other| other.depends_on.contains(&item.key)),
        commits: timeline::entries(project, &about, Page { offset: 0, limit: MOST_COMMITS })
            .unwrap_or_default(),
        version: convention.version(project, item),
    })
}

fn approvals_for(project: &Project, items: &Items, item: &Item) -> Vec<ProposalRow> {
    let Ok(ledger) = project.ledger() else { return Vec::new() };
    let is_own =
        |name: &str| name == item.name || items.at(name).is_some_and(|owner| owner.key == item.key);
    let mut rows = approvals::list(project, Page::ALL).unwrap_or_default();
    rows.retain(|row| {
        ledger
            .proposals
            .get(&row.id)
            .is_some_and(|record| record.body.resources.iter().any(|one| is_own(&one.name)))
    });
    rows
}
