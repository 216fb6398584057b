//! All that is wrong or in doubt. Whatever the period and the audience, each of them is counted.

use std::collections::BTreeMap;

use baton_formats::words::{count, number};

use crate::base::page::Page;
use crate::model::column::Column;
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::model::request::RequestKind;
use crate::registry;
use crate::report::contribution::Contribution;
use crate::report::model::{Audience, Section};
use crate::report::sources::Sources;
use crate::report::text;
use crate::report::text::{Line, bold, bullets, plain};
use crate::views::audit::Only;
use crate::views::items::ItemDetails;
use crate::views::{audit, check, queue};

#[derive(Default)]
pub(super) struct Problems {
    /// Each with its kind, by which those that find no room are counted.
    serious: Vec<(String, Line)>,
    warnings: Vec<Line>,
}

pub(super) fn of_project(sources: &Sources, summary: &mut Contribution) -> Problems {
    let mut problems = Problems::default();
    problems.add_findings(sources, &check::all(sources.project).findings);
    problems.add_actions(sources);
    sources.items.all.iter().for_each(|item| problems.add_item(item));
    problems.serious.append(&mut summary.problems);
    problems
}

/// For an open one, that is what a close would find.
pub(super) fn of_item(
    sources: &Sources,
    details: &ItemDetails,
    summary: &mut Contribution,
) -> Problems {
    let mut findings = details.findings.clone();
    let at_close = details.checks.iter().filter_map(|check| check.finding.clone());
    findings.extend(
        at_close.filter(|one| !details.card.item.is_closed() && !details.findings.contains(one)),
    );
    let mut problems = Problems::default();
    problems.add_findings(sources, &findings);
    problems.add_item(&details.card.item);
    problems.serious.append(&mut summary.problems);
    problems
}

impl Problems {
    pub fn count(&self) -> usize {
        self.serious.len()
    }

    pub fn section(mut self, sources: &Sources) -> Section {
        let rest = self.serious.split_off(self.count().min(sources.room(12)));
        let mut kinds = BTreeMap::<_, u64>::new();
        rest.iter().for_each(|(kind, _)| *kinds.entry(kind).or_default() += 1);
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

    fn add(&mut self, kind: &str, about: String, what: impl AsRef<str>) {
        self.serious.push((kind.to_owned(), bold(about + ":").then(Some(what))));
    }

    fn add_findings(&mut self, sources: &Sources, findings: &[Problem]) {
        for finding in findings {
            let item = finding.item.as_ref().and_then(|key| sources.items.get(key));
            let about = item.map_or_else(|| sources.title_of(&finding.path), Item::full_name);
            let message = sources.message_of(finding);
            let mut line = match message.strip_prefix(&about) {
                Some(rest) => bold(&about)
                    .plain(if rest.starts_with(' ') { " " } else { "" })
                    .plain(text::ended(rest)),
                None => bold(about + ":").then(Some(message)),
            };
            if sources.audience != Audience::Stakeholder && !sources.is_withheld(&finding.path) {
                line = line.plain(" ").code(format!("{}:{}", finding.path, finding.line));
            }
            match finding.is_error() {
                true => self.serious.push(("failed checks".to_owned(), line)),
                false => self.warnings.push(line),
            }
        }
    }

    fn add_item(&mut self, item: &Item) {
        let many = registry::of(item).about().item.many;
        if let Some(because) =
            item.acceptance.as_ref().and_then(|accepted| accepted.forced_because.as_ref())
        {
            let what = format!("It was closed although checks failed. The reason given: {because}");
            self.add("forced closes", item.full_name(), what);
        }
        if let Some(note) = &item.sent_back {
            self.add(
                &format!("{many} sent back"),
                item.full_name(),
                format!("It was sent back: {note}"),
            );
        }
        if let Some(status) =
            item.status.as_ref().filter(|_| item.column == Column::Other && item.fault.is_none())
        {
            let why =
                item.status_note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
            self.add(
                &format!("{many} set aside"),
                item.full_name(),
                format!("Its status is “{}”{why}", status.replace('-', " ")),
            );
        }
        if item.is_blocked || !item.questions.is_empty() {
            let why = if item.questions.is_empty() { "" } else { " until a question is answered" };
            self.add(&format!("blocked {many}"), item.full_name(), format!("It is blocked{why}"));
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
        let requests = queue::queue(sources.project).unwrap_or_default();
        for request in requests.iter().filter(|request| request.kind == RequestKind::Trust) {
            self.add("doubts about approvals", "Approvals".to_owned(), &request.title);
        }
    }
}
