//! An item as the board shows it.

use baton_formats::Diagnostic;
use baton_formats::words::count;
use serde::Serialize;
use specta::Type;

use crate::base::paths;
use crate::ledger::elsewhere::Elsewhere;
use crate::ledger::items::Items;
use crate::ledger::leases::Lease;
use crate::ledger::test_results::{self, TestState};
use crate::ledger::{leases, threads};
use crate::model::check::{Badge, Tone};
use crate::model::column::{Column, Move};
use crate::model::item::{Acceptance, Item, ItemLink, full_name};
use crate::registry;
use crate::views::handoff;
use crate::workspace::file::File;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemCard {
    #[serde(flatten)]
    pub item: Item,
    /// How its evidence stands, then what it waits for and what people said.
    pub badges: Vec<Badge>,
    /// The unfinished items that it depends on.
    pub waits_for: Vec<ItemLink>,
    /// The lease on it, while that is held.
    pub lease: Option<Lease>,
    /// What dropping it on each other column does.
    pub moves: Vec<Move>,
    pub fault: Option<ItemFault>,
}

/// Why the item's `file` cannot be read.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ItemFault {
    pub line: u32,
    pub cause: String,
    pub remedy: String,
}

impl ItemCard {
    pub(crate) fn of(project: &Project, items: &Items, item: &Item) -> Self {
        let elsewhere = Elsewhere::of(project);
        let place = item.location.as_ref().and(elsewhere.of_item(&item.key));
        if let Some(there) = place.and_then(|place| place.open(project).ok()) {
            return Self::of(&there, &Items::of(&there), item);
        }
        let (convention, is_open) = (registry::of(item), !item.is_closed());
        let waits_for: Vec<_> =
            items.awaited_by(item).filter(|_| is_open).map(Item::link).collect();
        let broken = item.fault.as_ref().map(|fault| {
            Badge::new(Tone::Bad, "Broken file")
                .explained(Some(format!("Line {}: {}", fault.line, fault.cause)))
        });
        let own = broken.into_iter().chain(convention.badges(project, item));
        let others = Column::ALL.into_iter().filter(|to| *to != item.column || item.is_untouched);
        Self {
            badges: located(&elsewhere, item)
                .into_iter()
                .chain(own)
                .chain(tested(project, item))
                .chain(waiting(project, item, &waits_for))
                .chain(reviewed(item))
                .chain(commented(project, item))
                .collect(),
            lease: is_open.then(|| leases::held(project, &item.name)).flatten(),
            moves: others.map(|to| Move { to, effect: convention.effect(item, to) }).collect(),
            fault: (item.fault.clone()).map(|Diagnostic { line, cause, remedy }| ItemFault {
                line,
                cause,
                remedy,
            }),
            item: item.clone(),
            waits_for,
        }
    }
}

fn located(elsewhere: &Elsewhere, item: &Item) -> Option<Badge> {
    let of_code = || elsewhere.of_code(&item.key).map(|place| ("Code on", &place.location));
    let word = if item.is_closed() { "Not merged from" } else { "On" };
    let (word, location) =
        item.location.as_ref().map(|location| (word, location)).or_else(of_code)?;
    let word = if location.is_trunk { "On" } else { word };
    let name = location.branch.as_deref().unwrap_or_else(|| paths::file_name(&location.name));
    let folder = location.worktree.as_ref().filter(|_| location.branch.is_some());
    let folder = folder.map(|folder| format!(", in {folder}")).unwrap_or_default();
    let detail = format!("The work is {}{folder}", location.in_words());
    Some(Badge::new(Tone::Info, format!("{word} {name}")).explained(Some(detail)))
}

/// What Baton found when it ran the tests, and the agent's word where Baton has no result of its own.
fn tested(project: &Project, item: &Item) -> Vec<Badge> {
    let is_judged_now =
        matches!(item.column, Column::InProgress | Column::Review) && !item.is_untouched;
    if !is_judged_now {
        return Vec::new();
    }
    let worst = test_results::of_item(project, &item.key)
        .unwrap_or_default()
        .into_iter()
        .min_by_key(|test| test.state);
    let has_result = worst
        .as_ref()
        .is_some_and(|test| matches!(test.state, TestState::Passed | TestState::Failed));
    let ran = worst.map(|test| {
        let (tone, text) = match test.state {
            TestState::Passed if test_results::untested_branch(project, &item.key).is_some() => {
                (Tone::Plain, "Tests not run on all its code")
            }
            TestState::Passed => (Tone::Ok, "Tests passed when Baton ran them"),
            TestState::Failed => (Tone::Bad, "Tests failed when Baton ran them"),
            TestState::Stale => (Tone::Warn, "Changed since the tests ran"),
            TestState::Never => (Tone::Plain, "Tests not run"),
        };
        Badge::new(tone, text).explained(Some(test.message))
    });
    let said =
        (!has_result).then(|| handoff::claim_about_tests(project, item)).flatten().map(|passes| {
            match passes {
                true => Badge::new(Tone::Plain, "The agent says the tests pass"),
                false => Badge::new(Tone::Warn, "The agent says a test fails"),
            }
        });
    ran.into_iter().chain(said).collect()
}

fn waiting(project: &Project, item: &Item, waits_for: &[ItemLink]) -> Vec<Badge> {
    let question = item.questions.first().map(|path| {
        Badge::new(Tone::Warn, "Waiting for an answer")
            .explained(project.snapshot().file(path).map(File::title))
    });
    let blocked = question
        .or((item.is_blocked && !item.is_closed()).then(|| Badge::new(Tone::Warn, "Blocked")));
    let names: Vec<_> = waits_for.iter().map(|other| full_name(&other.id, &other.title)).collect();
    let awaited = waits_for.first().map(|first| {
        let more = if waits_for.len() > 1 {
            format!(" and {} more", waits_for.len() - 1)
        } else {
            String::new()
        };
        Badge::new(Tone::Plain, format!("Waiting for {}{more}", id_beside(item, first)))
            .explained(Some(names.join("; ")))
    });
    blocked.into_iter().chain(awaited).collect()
}

/// Without the group that both are in, which can be longer than a card is wide.
fn id_beside(item: &Item, other: &ItemLink) -> String {
    let within =
        item.group.as_ref().and_then(|group| other.id.strip_prefix(group)?.strip_prefix('/'));
    let id = within.unwrap_or(&other.id);
    if id.parse::<u32>().is_ok() { format!("#{id}") } else { id.to_owned() }
}

fn commented(project: &Project, item: &Item) -> Option<Badge> {
    let many = threads::count_open(project, item);
    (many > 0).then(|| Badge::new(Tone::Info, count(many, "comment")))
}

fn reviewed(item: &Item) -> Option<Badge> {
    let badge = |tone, text, detail: Option<&String>| {
        Some(Badge::new(tone, text).explained(detail.cloned()))
    };
    match &item.acceptance {
        _ if item.sent_back.is_some() => badge(Tone::Warn, "Sent back", item.sent_back.as_ref()),
        Some(Acceptance { forced_because: Some(reason), .. }) => {
            badge(Tone::Warn, "Closed anyway", Some(reason))
        }
        Some(Acceptance { has_changed_since: true, .. }) => {
            badge(Tone::Warn, "Changed since it was reviewed", None)
        }
        Some(Acceptance { by, .. }) => {
            badge(Tone::Info, "Reviewed", by.as_ref().map(|by| format!("By {by}")).as_ref())
        }
        None if item.is_unreviewed => badge(Tone::Plain, "Not reviewed", None),
        None => None,
    }
}
