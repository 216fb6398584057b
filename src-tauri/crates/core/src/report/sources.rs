//! What a summary is made from, and the one place that decides what must stay out of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use baton_formats::markdown::{Block, Document};
use baton_formats::words::{count, number};

use crate::ledger::elsewhere;
use crate::ledger::items::Items;
use crate::model::column::Column;
use crate::model::goal::Goal;
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::report::model::Audience;
use crate::report::period::Period;
use crate::report::text::{Line, borrowed, bullets, plain};
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct Sources<'a> {
    pub project: &'a Project,
    pub snapshot: Arc<Snapshot>,
    pub items: Arc<Items>,
    pub goal: Goal,
    pub audience: Audience,
    pub period: Period,
    /// The artifacts and the memory that are not for sharing.
    withheld: BTreeSet<String>,
}

/// Those of `paths` that git ignores, or that are or lead to a file that is never shared.
pub(crate) fn private_among(project: &Project, paths: &[&str]) -> BTreeSet<String> {
    let real = |path: &&str| project.folder.real_path(path).unwrap_or_else(|_| (*path).to_owned());
    let targets: Vec<_> = paths.iter().map(real).collect();
    let both: BTreeSet<_> =
        paths.iter().copied().chain(targets.iter().map(String::as_str)).collect();
    let ignored =
        project.repo().map(|repo| repo.ignored(&Vec::from_iter(both))).unwrap_or_default();
    let is_private = |path: &str| ignored.contains(path) || places::is_never_shared(path);
    let pairs = paths.iter().zip(&targets);
    let private = pairs.filter(|(path, target)| is_private(path) || is_private(target));
    private.map(|(path, _)| (*path).to_owned()).collect()
}

impl<'a> Sources<'a> {
    pub fn of(
        project: &'a Project,
        audience: Audience,
        stays_here: bool,
        goal: Goal,
        period: Period,
    ) -> Self {
        let snapshot = project.snapshot();
        let guarded = snapshot
            .files
            .iter()
            .filter(|file| file.role().is_result() || (file.role().is_memory() && !stays_here));
        let withheld =
            private_among(project, &guarded.map(|file| file.path.as_str()).collect::<Vec<_>>());
        // An agent works on the files that it has.
        let items = if audience == Audience::Agent {
            Items::of(project)
        } else {
            elsewhere::all_items(project)
        };
        Self { project, items, goal, snapshot, audience, period, withheld }
    }

    pub fn is_withheld(&self, path: &str) -> bool {
        let is_linked =
            || self.project.folder.real_path(path).is_ok_and(|real| places::is_never_shared(&real));
        self.withheld.contains(path) || places::is_never_shared(path) || is_linked()
    }

    /// Empty if it is withheld.
    pub fn document(&self, path: &str) -> Document {
        if self.is_withheld(path) { Document::read(&[]) } else { self.project.document(path) }
    }

    /// A section of a file, to stand below a heading at `level`.
    pub fn section_of(&self, path: &str, keys: &[&str], level: u8) -> Vec<Block> {
        let document = self.document(path);
        let section = document.section(keys);
        section.map_or(Vec::new(), |section| borrowed(document.blocks_in(&section.body), level))
    }

    pub fn title_of(&self, path: &str) -> String {
        match self.snapshot.file(path) {
            _ if self.is_withheld(path) => "A file that is not shared".to_owned(),
            Some(file) => file.title(),
            None => path.to_owned(),
        }
    }

    /// A problem in a withheld file is still told, without the file's words.
    pub fn message_of(&self, finding: &Problem) -> String {
        let quotes_one = || self.withheld.iter().any(|path| finding.message.contains(path));
        match self.is_withheld(&finding.path) || quotes_one() {
            true if self.audience == Audience::Stakeholder => {
                "A file that is not shared fails a check".to_owned()
            }
            true => format!("A file that is not shared fails the check “{}”", finding.rule),
            false => finding.message.clone(),
        }
    }

    /// The items closed within the period, the latest first.
    pub fn closed(&self) -> Vec<&Item> {
        let done = self.items.all.iter().rev().filter(|item| item.column == Column::Done);
        let mut closed: Vec<_> =
            done.filter(|item| self.period.covers(item.key.as_str(), item.closed_on)).collect();
        closed.sort_by_key(|item| std::cmp::Reverse(item.closed_on));
        closed
    }

    /// A client sees the work, and not how the team goes about it.
    pub fn is_internal(&self) -> bool {
        self.audience != Audience::Stakeholder
    }

    /// How many entries a list may have, if a stakeholder's has `few`.
    pub fn room(&self, few: usize) -> usize {
        if self.audience == Audience::Stakeholder { few } else { 100 }
    }

    /// A list that says how much of it there was no room for.
    pub fn listed(&self, few: usize, lines: impl IntoIterator<Item = Line>) -> Option<Block> {
        let mut lines: Vec<_> = lines.into_iter().collect();
        let room = self.room(few);
        if lines.len() > room + 1 {
            let rest = lines.split_off(room).len();
            lines.push(plain(format!("And {} more.", number(rest as u64))));
        }
        bullets(lines)
    }

    pub fn provenance(&self) -> String {
        let head = self.project.repo().ok().map(|repo| (repo.head(), repo));
        let Some((commit, branch, repo)) =
            head.and_then(|(head, repo)| Some((head.commit?, head.branch, repo)))
        else {
            return "This describes uncommitted work: the files have no history yet.".to_owned();
        };
        let branch = self.project.location().map_or(branch, |location| location.branch.clone());
        let branch = branch.map(|name| format!(" on {name}")).unwrap_or_default();
        let scopes = self.project.layout().scopes();
        let changed = repo.uncommitted(&scopes.iter().map(String::as_str).collect::<Vec<_>>());
        let uncommitted = match changed.map(|paths| paths.len()) {
            Ok(0) => String::new(),
            Ok(files) => format!(", and includes uncommitted work in {}", count(files, "file")),
            Err(_) => ", and may include uncommitted work".to_owned(),
        };
        let others =
            self.items.all.iter().any(|item| item.location.as_ref() != self.project.location());
        let others = if others { " It also shows work on other branches." } else { "" };
        format!("This describes commit {commit:.10}{branch}{uncommitted}.{others}")
    }

    pub fn notices(&self) -> Vec<String> {
        let withheld = count(self.withheld.len(), "file");
        Vec::from_iter(
            (!self.withheld.is_empty())
                .then(|| format!("This leaves out {withheld} that git ignores.")),
        )
    }
}
