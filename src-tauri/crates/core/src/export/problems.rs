//! All that is wrong or in doubt. Whatever the period and the audience, each of them is counted.

use baton_formats::status::Status;
use std::collections::BTreeMap;

use baton_formats::sprint::ItemState;
use baton_formats::words::{count, number};

use super::sources::{Sources, name_of};
use super::text::{Line, bold, bullets, plain};
use super::{Audience, Section, report};
use crate::Page;
use crate::approvals::{self, RequestKind};
use crate::audit::{self, Only};
use crate::board::Column;
use crate::rules::{self, Finding};
use crate::snapshot::Pass;
use crate::steps;

#[derive(Default)]
pub(super) struct Problems {
    /// Each with its kind, by which those that find no room are counted.
    serious: Vec<(&'static str, Line)>,
    warnings: Vec<Line>,
}

pub(super) fn of_project(sources: &Sources) -> Problems {
    let mut problems = Problems::default();
    problems.add_findings(sources, &rules::check(sources.project).findings);
    problems.add_actions(sources);
    sources.snapshot.passes.iter().for_each(|pass| problems.add_pass(sources, pass));
    problems.add_sprints(sources);
    problems.add_steps(sources);
    problems
}

pub(super) fn of_pass(sources: &Sources, pass: &Pass, findings: &[Finding]) -> Problems {
    let mut problems = Problems::default();
    problems.add_findings(sources, findings);
    problems.add_pass(sources, pass);
    problems
}

impl Problems {
    pub fn count(&self) -> usize {
        self.serious.len()
    }

    pub fn section(mut self, sources: &Sources) -> Section {
        let rest = self.serious.split_off(self.count().min(sources.room(12)));
        let mut kinds = BTreeMap::<_, u64>::new();
        rest.iter().for_each(|(kind, _)| *kinds.entry(*kind).or_default() += 1);
        let kinds: Vec<_> =
            kinds.iter().map(|(kind, all)| format!("{kind} ({})", number(*all))).collect();
        let rest = (!rest.is_empty()).then(|| {
            bold(format!("And {} more:", number(rest.len() as u64))).then(Some(kinds.join(", ")))
        });
        let serious = bullets(self.serious.into_iter().map(|(_, line)| line).chain(rest));
        let lead = match (&serious, self.warnings.len()) {
            (None, 0) => Some("The checks found no problem.".to_owned()),
            (Some(_), 0) => None,
            (_, warnings) => {
                Some(format!("The checks gave {}:", count(warnings, "lesser warning")))
            }
        };
        let lead = lead.map(|text| plain(text).paragraph());
        Section::new(
            "Open problems",
            serious.into_iter().chain(lead).chain(sources.listed(3, self.warnings)),
        )
    }

    fn add(&mut self, kind: &'static str, about: String, what: impl AsRef<str>) {
        self.serious.push((kind, bold(about + ":").then(Some(what))));
    }

    fn add_findings(&mut self, sources: &Sources, findings: &[Finding]) {
        for finding in findings {
            let pass = sources.snapshot.pass_with(&finding.path);
            let about = pass.map_or_else(|| sources.title_of(&finding.path), name_of);
            let message = sources.message_of(finding);
            let mut line = match message.strip_prefix(&about) {
                Some(rest) => bold(&about)
                    .plain(if rest.starts_with(' ') { " " } else { "" })
                    .plain(super::text::ended(rest)),
                None => bold(about + ":").then(Some(message)),
            };
            if sources.audience != Audience::Stakeholder && !sources.is_withheld(&finding.path) {
                line = line.plain(" ").code(format!("{}:{}", finding.path, finding.line));
            }
            match finding.is_error() {
                true => self.serious.push(("failed checks", line)),
                false => self.warnings.push(line),
            }
        }
    }

    fn add_actions(&mut self, sources: &Sources) {
        let filter = audit::Filter { only: Some(Only::Unresolved), text: String::new() };
        match audit::trails(sources.project, &filter, Page::ALL) {
            Ok(trails) => trails.into_iter().filter(|trail| !trail.is_running).for_each(|trail| {
                self.add("unresolved actions", trail.title, trail.unresolved.join(" "));
            }),
            Err(_) if sources.snapshot.records().next().is_none() => {}
            Err(error) => {
                self.add("unresolved actions", "The record of actions".to_owned(), error.message)
            }
        }
        let requests = approvals::queue(sources.project).unwrap_or_default();
        for request in requests.iter().filter(|request| request.kind == RequestKind::Trust) {
            self.add("doubts about approvals", "Approvals".to_owned(), &request.title);
        }
    }

    fn add_pass(&mut self, sources: &Sources, pass: &Pass) {
        let (plan, reviews) = (&pass.plan, &sources.snapshot.reviews);
        if pass.is_closed() && !plan.waived.is_empty() {
            let because = plan.waived_because.as_deref().unwrap_or("none");
            let what = format!("It was closed although checks failed. The reason given: {because}");
            self.add("forced closes", name_of(pass), what);
        }
        let checks = reviews.spot_checks(sources.snapshot.artifacts_of(pass));
        if checks.wrong > 0 {
            let all = count((checks.right + checks.wrong) as usize, "row");
            let what = format!("A spot check found {} of {all} wrong", checks.wrong);
            self.add("failed spot checks", name_of(pass), what);
        }
        if let Some(sent) = reviews.send_back(pass.id).filter(|_| !pass.is_closed()) {
            self.add("passes sent back", name_of(pass), format!("It was sent back: {}", sent.note));
        }
        if let Some(status) = plan.status.as_ref().filter(|_| pass.column == Column::Other) {
            let why =
                if status.note.is_empty() { String::new() } else { format!(" ({})", status.note) };
            self.add(
                "passes set aside",
                name_of(pass),
                format!("Its status is “{}”{why}", status.word.replace('-', " ")),
            );
        }
        let is_blocked = plan.status.as_ref().is_some_and(Status::is_blocked);
        let question = sources.snapshot.questions_for(pass).next().filter(|_| !pass.is_closed());
        if is_blocked || question.is_some() {
            let why = if question.is_some() { " until a question is answered" } else { "" };
            self.add("blocked passes", name_of(pass), format!("It is blocked{why}"));
        }
    }

    fn add_sprints(&mut self, sources: &Sources) {
        for row in report::current_sprints(sources) {
            let sprint = sources.snapshot.file(&row.path).and_then(|file| file.sprint());
            let items = sprint.into_iter().flat_map(|sprint| sprint.all_items());
            for item in items.filter(|item| item.state == ItemState::Failed) {
                let name = row.title.clone().unwrap_or_else(|| row.id.clone());
                self.add(
                    "failing milestones",
                    name,
                    format!("The milestone “{}” fails", item.title),
                );
            }
        }
    }

    fn add_steps(&mut self, sources: &Sources) {
        for node in steps::workflow(sources.project).iter() {
            let failed = node.tests.as_ref().map_or(0, |tests| tests.failed as usize);
            let severe = node.blocking_findings as usize;
            let troubles = [
                (node.state == steps::State::Blocked).then(|| "It is blocked.".to_owned()),
                (node.state == steps::State::Stale)
                    .then(|| "Its inputs have changed since.".to_owned()),
                (failed > 0).then(|| format!("{} failed.", count(failed, "test"))),
                (severe > 0).then(|| format!("It has {}.", count(severe, "severe finding"))),
            ];
            let troubles: Vec<_> = troubles.into_iter().flatten().collect();
            if !troubles.is_empty() {
                self.add("troubled steps", sources.title_of(&node.path), troubles.join(" "));
            }
        }
    }
}
