//! What an agent still owes before it stops.

use crate::ledger::items::Items;
use crate::ledger::leases;
use crate::model::check::Outcome;
use crate::model::column::Column;
use crate::model::item::Item;
use crate::report::text::ended;
use crate::views::{handoff, items};
use crate::workspace::project::Project;

/// The rules that say that evidence fails. Work that is merely unfinished may be handed off.
const FAILURES: [&str; 3] = ["verify-mismatch", "verify-missing", "tests-failed"];

/// `None` if it may stop. Its work is what it has reserved, or else what it was the last to change.
pub(super) fn objection(project: &Project) -> Option<String> {
    let (items, actor) = (Items::of(project), project.actor());
    let scopes = project.layout().scopes();
    let changed =
        project.repo().ok()?.uncommitted(&Vec::from_iter(scopes.iter().map(String::as_str)));
    let changed = changed.unwrap_or_default();
    let changed = Vec::from_iter(
        changed.iter().filter_map(|path| items.at(path)).filter(|item| !item.shares_file),
    );
    let is_own = |item: &&Item| match leases::held(project, &item.name) {
        Some(lease) => lease.holder == actor,
        None if matches!(item.column, Column::InProgress | Column::Review) => {
            changed.iter().any(|one| one.key == item.key)
                || last_actor(project, item).as_ref() == Some(&actor)
        }
        None => false,
    };
    let own = items.all.iter().filter(|item| !item.is_closed()).filter(is_own);
    in_words(own.flat_map(|item| missing(project, item)).collect())
}

pub(super) fn objection_about(project: &Project, target: &str) -> Option<String> {
    in_words(missing(
        project,
        Items::of(project).find(target).ok().filter(|item| !item.is_closed())?,
    ))
}

fn in_words(missing: Vec<String>) -> Option<String> {
    (!missing.is_empty())
        .then(|| format!("Before you stop, put this right:\n- {}", missing.join("\n- ")))
}

fn last_actor(project: &Project, item: &Item) -> Option<String> {
    project.repo().ok().filter(|_| !item.shares_file)?.last_actor(&item.file)
}

fn missing(project: &Project, item: &Item) -> Vec<String> {
    let Ok(details) = items::show(project, item.key.as_str()) else { return Vec::new() };
    let has_handoff = !handoff::of(project, item).is_empty()
        || details.comments.iter().any(|comment| comment.by == project.actor());
    let place = match item.numbered_id() {
        Some(_) => format!("under “Handoff to next agent” in {}", item.file),
        None => "in a comment on it, with Baton's tool `item`".to_owned(),
    };
    let no_handoff = (!has_handoff).then(|| {
        format!("{} has no handoff. Say what you did and what is left {place}.", item.full_name())
    });
    let failed = details.checks.iter().filter(|check| check.outcome == Outcome::Failed);
    let failed = failed
        .filter_map(|check| check.finding.as_ref())
        .filter(|one| FAILURES.contains(&&*one.rule));
    let failed = failed.map(|one| {
        format!("The evidence of {} fails, in {}: {}", item.id, one.path, ended(&one.message))
    });
    no_handoff.into_iter().chain(failed).collect()
}
