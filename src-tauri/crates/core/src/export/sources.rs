//! What a summary is made from, and the one place that decides what must stay out of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use baton_formats::markdown::{Block, Document};
use baton_formats::verify::{self, Outcome, State};
use baton_formats::words::{count, number};

use super::period::Period;
use super::text::{Line, borrowed, bullets, plain};
use super::{Audience, Request};
use crate::memory::current_task;
use crate::overview::{self, Overview};
use crate::rules::Finding;
use crate::snapshot::{File, Pass, Snapshot};
use crate::{Project, Role, layout};
use baton_formats::current_task::CurrentTask;

pub(super) struct Sources<'a> {
    pub project: &'a Project,
    pub snapshot: Arc<Snapshot>,
    pub overview: Overview,
    pub audience: Audience,
    pub period: Period,
    /// The artifacts and the memory that are not for sharing.
    withheld: BTreeSet<String>,
}

/// Those of `paths` that git ignores, or that are or lead to a file that is never shared.
pub(super) fn private_among(project: &Project, paths: &[&str]) -> BTreeSet<String> {
    let real = |path: &&str| project.folder.real_path(path).unwrap_or_else(|_| (*path).to_owned());
    let targets: Vec<_> = paths.iter().map(real).collect();
    let both: BTreeSet<_> =
        paths.iter().copied().chain(targets.iter().map(String::as_str)).collect();
    let ignored =
        project.repo().map(|repo| repo.ignored(&Vec::from_iter(both))).unwrap_or_default();
    let is_private = |path: &str| ignored.contains(path) || layout::is_never_shared(path);
    let pairs = paths.iter().zip(&targets);
    let private = pairs.filter(|(path, target)| is_private(path) || is_private(target));
    private.map(|(path, _)| (*path).to_owned()).collect()
}

impl<'a> Sources<'a> {
    pub fn of(project: &'a Project, request: &Request, period: Period) -> Self {
        let audience = request.audience;
        let snapshot = project.snapshot();
        let is_memory = |path: &str| matches!(layout::role(path), Role::Memory | Role::CurrentTask);
        let artifacts = snapshot.files.iter().map(|file| file.path.as_str()).filter(|path| {
            path.starts_with(&format!("{}/", layout::ARTIFACTS))
                || (is_memory(path) && !request.stays_here)
        });
        let withheld = private_among(project, &artifacts.collect::<Vec<_>>());
        Self {
            project,
            overview: overview::overview(project),
            snapshot,
            audience,
            period,
            withheld,
        }
    }

    pub fn is_withheld(&self, path: &str) -> bool {
        let is_linked =
            || self.project.folder.real_path(path).is_ok_and(|real| layout::is_never_shared(&real));
        self.withheld.contains(path) || layout::is_never_shared(path) || is_linked()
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

    pub fn current_task(&self) -> Option<CurrentTask> {
        let view = current_task::show(self.project).ok()?;
        view.path.is_some_and(|path| !self.is_withheld(&path)).then_some(view.task)
    }

    pub fn title_of(&self, path: &str) -> String {
        match self.snapshot.file(path) {
            _ if self.is_withheld(path) => "A file that is not shared".to_owned(),
            Some(file) => file.title(),
            None => path.to_owned(),
        }
    }

    /// A problem in a withheld file is still told, without the file's words.
    pub fn message_of(&self, finding: &Finding) -> String {
        let quotes_one = || self.withheld.iter().any(|path| finding.message.contains(path));
        match self.is_withheld(&finding.path) || quotes_one() {
            true if self.audience == Audience::Stakeholder => {
                "A file that is not shared fails a check".to_owned()
            }
            true => format!("A file that is not shared fails the check “{}”", finding.rule.name()),
            false => finding.message.clone(),
        }
    }

    /// What a pass counted: "120 items: 80 keep, 40 rewrite".
    pub fn result_of(&self, pass: &Pass) -> String {
        let artifacts = self.snapshot.artifacts_of(pass).iter();
        let results =
            artifacts.filter(|file| file.facts().verdict.is_some() && !file.is_apply_log());
        // The work's own counts say more than its apply-log's, unless some block is wrong.
        let deciding = self.snapshot.verdict_of(pass);
        let is_fine = deciding.is_some_and(|(_, verdict)| verdict.state == State::Ok);
        let file = results.take(usize::from(is_fine)).next().or(deciding.map(|(file, _)| file));
        file.map_or_else(|| "No counts were recorded".to_owned(), |file| self.counts_in(file))
    }

    pub fn counts_in(&self, file: &File) -> String {
        const MOST_BUCKETS: usize = 6;
        let Some(verdict) = &file.facts().verdict else { return "No counts".to_owned() };
        if self.is_withheld(&file.path) {
            let fares = if verdict.state == State::Ok { "add up" } else { "are not confirmed" };
            return format!("Its counts {fares}; the file is not shared");
        }
        let blocks = verify::blocks(&self.document(&file.path));
        let block = blocks.iter().find(|block| block.line == verdict.line);
        let grouping = block.and_then(|block| {
            block.groupings.iter().find(|grouping| grouping.outcome == Outcome::AddsUp)
        });
        match (verdict.state, verdict.total, grouping) {
            (State::Ok, Some(total), Some(grouping)) if !verdict.is_unfinished => {
                let buckets = grouping.buckets.iter().take(MOST_BUCKETS);
                let terms: Vec<_> = buckets
                    .map(|bucket| format!("{} {}", number(bucket.count), bucket.name))
                    .collect();
                let rest = if grouping.buckets.len() > MOST_BUCKETS { ", and others" } else { "" };
                format!("{}: {}{rest}", count(total as usize, "item"), terms.join(", "))
            }
            _ => verdict.headline.clone(),
        }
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
        let branch = branch.map(|name| format!(" on {name}")).unwrap_or_default();
        let scopes = crate::project::scopes(&self.project.folder);
        let changed = repo.uncommitted(&scopes.iter().map(String::as_str).collect::<Vec<_>>());
        let uncommitted = match changed.map(|paths| paths.len()) {
            Ok(0) => String::new(),
            Ok(files) => format!(", and includes uncommitted work in {}", count(files, "file")),
            Err(_) => ", and may include uncommitted work".to_owned(),
        };
        format!("This describes commit {}{branch}{uncommitted}.", &commit[..commit.len().min(10)])
    }

    pub fn notices(&self) -> Vec<String> {
        let withheld = count(self.withheld.len(), "file");
        Vec::from_iter(
            (!self.withheld.is_empty())
                .then(|| format!("Kept out of git, and so not shown: {withheld}.")),
        )
    }
}

/// "SP-003 Pack the boxes"
pub(super) fn name_of(pass: &Pass) -> String {
    format!("{} {}", pass.id, pass.file.title())
}
