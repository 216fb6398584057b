//! A closed pass stays as it was reviewed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use baton_store::git::history::{History, Revision};

use super::{Finding, Rule};
use crate::Project;
use crate::history::{RENUMBERED, UNDONE};
use crate::layout::{self, ARTIFACTS, Role, STAGE_PLANS, file_name};
use crate::snapshot::Snapshot;

pub(super) fn edited_after_close(
    project: &Project,
    snapshot: &Snapshot,
    history: &History,
    uncommitted: &BTreeSet<String>,
) -> Vec<Finding> {
    let mut lives = lives(history);
    lives.retain(|id, _| snapshot.passes_numbered(*id).len() < 2);
    // Most passes are as the commit that closed them left them, which settles it unread.
    let is_plain = |id: Id, life: &[Revision]| {
        let is_as_committed = snapshot
            .passes_numbered(id)
            .iter()
            .any(|pass| pass.is_closed() && !uncommitted.contains(&pass.file.path));
        let closes =
            |revision: &Revision| revision.commit.subject.starts_with(&format!("[{id}] close:"));
        is_as_committed && (life.len() == 1 || life.iter().position(closes) == Some(life.len() - 1))
    };
    let contents = project.contents(
        lives.iter().filter(|(id, life)| !is_plain(**id, life)).flat_map(|(_, life)| life),
    );
    let mut artifacts: HashMap<Id, BTreeSet<&str>> = HashMap::new();
    for path in history.paths_in(ARTIFACTS).chain(uncommitted.iter().map(String::as_str)) {
        if let Some((id, _)) = layout::pass_of(path) {
            artifacts.entry(id).or_default().insert(path);
        }
    }

    let mut findings = Vec::new();
    for (id, life) in &lives {
        let content = |revision: &Revision| contents.get(revision.file.after.as_ref()?);
        let was_closed = |revision: &&Revision| {
            let status = content(revision).and_then(|bytes| Document::read(bytes).status());
            status.is_some_and(|status| matches!(status.phase(), Phase::Done | Phase::Superseded))
        };
        let is_plain = is_plain(*id, life);
        let Some(closing) = (if is_plain { life.last() } else { life.iter().find(was_closed) })
        else {
            continue;
        };
        let own = match snapshot.passes_numbered(*id).first() {
            _ if is_plain => None,
            Some(pass) if pass.file.facts().fault.is_some() => None,
            Some(pass) => {
                let lines = |document: Document| document.text.content.replace("\r\n", "\n");
                let then = content(closing).map(|bytes| lines(Document::read(bytes)));
                (then != Some(lines(project.document(&pass.file.path))))
                    .then_some((pass.file.path.as_str(), "changed"))
            }
            None => Some((closing.file.path.as_str(), "was deleted")),
        };
        let others =
            artifacts.get(id).into_iter().flatten().filter_map(|path| {
                Some((*path, fate(snapshot, history, uncommitted, path, closing)?))
            });
        findings.extend(own.into_iter().chain(others).map(|(path, what)| {
            let message = format!("{} {what} after {id} was closed", file_name(path));
            Rule::SpEditedAfterClose.at(
                path,
                1,
                message,
                "Later passes build on what was reviewed. Put corrections into a new stage-plan.",
            )
        }));
    }
    findings
}

/// Each stage-plan's versions, under any file name, since the last undo or renumbering.
fn lives(history: &History) -> BTreeMap<Id, Vec<Revision<'_>>> {
    let mut lives: BTreeMap<Id, Vec<Revision>> = BTreeMap::new();
    for path in history.paths_in(STAGE_PLANS).filter(|path| layout::role(path) == Role::StagePlan) {
        let revisions = history.of(path);
        let since = &revisions[revisions.iter().rposition(starts_afresh).unwrap_or(0)..];
        let life = layout::id_of(Kind::StagePlan, path).map(|id| lives.entry(id).or_default());
        life.into_iter().for_each(|life| {
            life.extend(since.iter().filter(|revision| revision.file.after.is_some()))
        });
    }
    lives.values_mut().for_each(|life| life.sort_by_key(|revision| revision.position));
    lives.retain(|_, life| !life.is_empty());
    lives
}

fn starts_afresh(revision: &Revision) -> bool {
    let subject = &revision.commit.subject;
    subject.contains(UNDONE) || subject.contains(RENUMBERED) || subject.starts_with("Revert \"[")
}

/// What has become of an artifact since the closing commit, if anything.
fn fate(
    snapshot: &Snapshot,
    history: &History,
    uncommitted: &BTreeSet<String>,
    path: &str,
    closing: &Revision,
) -> Option<&'static str> {
    let revisions = history.of(path);
    let is_baseline =
        |revision: &&Revision| revision.position <= closing.position || starts_afresh(revision);
    let then =
        revisions.iter().rfind(is_baseline).and_then(|revision| revision.file.after.as_ref());
    let is_as_then = revisions.last().and_then(|last| last.file.after.as_ref()) == then
        && !uncommitted.contains(path);
    match (then, snapshot.file(path)) {
        _ if is_as_then || layout::file_name(path).starts_with('.') => None,
        (Some(_), Some(_)) => Some("changed"),
        (Some(_), None) => Some("was deleted"),
        // Adding a missing apply-log is what another rule asks for.
        (None, Some(file)) if !file.is_apply_log() => Some("was added"),
        (None, _) => None,
    }
}
