//! All that is wrong or in doubt, whatever the period.
//!
//! A stakeholder is told in plain words that a result failed its check or that work is held up. The
//! rules' own findings and people's reasons are offered to the lead, and left out unless they are ticked.

use crate::base::finding::Rule;
use crate::base::page::Page;
use crate::model::column::Column;
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::model::request::RequestKind;
use crate::report::contribution::Contribution;
use crate::report::outline::{ReportLine, ReportSection};
use crate::report::sources::Sources;
use crate::report::text::{self, Line, bold, in_words, plain};
use crate::views::audit::Only;
use crate::views::items::ItemDetails;
use crate::views::{audit, check, queue};

#[derive(Default)]
pub(super) struct Problems {
    /// What the window counts as problems.
    pub errors: Vec<ReportLine>,
    risks: Vec<ReportLine>,
    warnings: Vec<ReportLine>,
}

impl Problems {
    pub fn of_project(sources: &Sources, summary: &mut Contribution) -> Self {
        let mut problems = Self::new(sources, &check::all(sources.project).findings, summary);
        problems.add_actions(sources);
        sources.items.all.iter().for_each(|item| problems.add_item(sources, item));
        problems
    }

    /// For an open one, that is what a close would find.
    pub fn of_item(sources: &Sources, details: &ItemDetails, summary: &mut Contribution) -> Self {
        let mut findings = details.findings.clone();
        let at_close = details.checks.iter().filter_map(|check| check.finding.clone());
        findings.extend(
            at_close
                .filter(|one| !details.card.item.is_closed() && !details.findings.contains(one)),
        );
        let mut problems = Self::new(sources, &findings, summary);
        problems.add_item(sources, &details.card.item);
        problems
    }

    pub fn sections(mut self) -> [ReportSection; 3] {
        let has_failed = self.risks.iter().any(|line| line.has_failed);
        if self.errors.is_empty() && !has_failed {
            let nothing = plain("The checks found no problems.");
            self.errors.push(ReportLine::paragraph("problems/nothing", nothing));
        }
        [
            ReportSection::new("problems", "Open problems", self.errors),
            ReportSection::new("risks", "Delays and risks", self.risks),
            ReportSection::new("warnings", "Warnings", self.warnings),
        ]
    }

    fn new(sources: &Sources, findings: &[Problem], summary: &mut Contribution) -> Self {
        let risks = summary
            .risks
            .drain(..)
            .map(|(line, has_failed)| ReportLine::bullet("risk", line).failed_if(has_failed));
        let mut problems = Self { risks: risks.collect(), ..Self::default() };
        findings.iter().for_each(|finding| problems.add_finding(sources, finding));
        problems
    }

    fn add_finding(&mut self, sources: &Sources, finding: &Problem) {
        let item = finding.item.as_ref().and_then(|key| sources.items.get(key));
        let about = item.map_or_else(|| sources.title_of(&finding.path), Item::full_name);
        let is = |rule: Rule| finding.rule == rule.name();
        let lacks_result =
            finding.is_error() && (is(Rule::VerifyMissing) || is(Rule::OutputMissing));
        let is_replaced = item.is_some_and(|item| item.column == Column::Superseded);
        let has_failed = (is(Rule::VerifyMismatch) || lacks_result) && !is_replaced;
        let message = match lacks_result && !sources.is_internal() {
            true => "A part of its result is missing, or could not be checked".to_owned(),
            false => sources.message_of(finding),
        };
        let mut line = match message.strip_prefix(&about) {
            Some(rest) => bold(&about)
                .plain(if rest.starts_with(' ') { " " } else { "" })
                .plain(text::ended(rest)),
            None => labelled(about, message),
        };
        if sources.is_internal() && !sources.is_withheld(&finding.path) {
            line = line.plain(" ").code(format!("{}:{}", finding.path, finding.line));
        }
        let line = ReportLine::bullet("problem", line).about(item).failed_if(has_failed);
        let list = match finding.is_error() {
            true => &mut self.errors,
            false if has_failed => &mut self.risks,
            false => &mut self.warnings,
        };
        list.push(line.shown_if(has_failed || sources.is_internal()));
    }

    fn add_item(&mut self, sources: &Sources, item: &Item) {
        let line = |what: &str| {
            ReportLine::bullet("risk", labelled(item.full_name(), what)).about(Some(item))
        };
        let internal = |what: String| line(&what).shown_if(sources.is_internal());
        let forced = item.acceptance.as_ref().and_then(|accepted| accepted.forced_because.as_ref());
        if let Some(because) = forced {
            self.risks.push(
                line("It was accepted although it did not pass all of its checks").failed_if(true),
            );
            self.risks.push(internal(format!("The reason given for accepting it: {because}")));
        }
        self.risks.extend(
            item.sent_back.iter().map(|note| internal(format!("It was sent back: {note}"))),
        );
        let set_aside =
            item.status.as_ref().filter(|_| item.column == Column::Other && item.fault.is_none());
        if let Some(status) = set_aside {
            let why =
                item.status_note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
            self.risks.push(line(&format!("Its status is “{}”{why}", status.replace('-', " "))));
        }
        if !item.questions.is_empty() {
            self.risks.push(line("It is waiting for the answer to a question"));
        } else if item.is_blocked {
            self.risks.push(line("It is blocked"));
        }
        let overdue =
            item.due.filter(|day| !item.is_closed() && *day < sources.project.environment.today());
        self.risks.extend(overdue.map(|day| line(&format!("It was due on {}", in_words(day)))));
    }

    fn add_actions(&mut self, sources: &Sources) {
        let line = |about: String, what: &str| {
            ReportLine::bullet("action", labelled(about, what)).shown_if(sources.is_internal())
        };
        let filter = audit::Filter { only: Some(Only::Unresolved), text: String::new() };
        match audit::trails(sources.project, &filter, Page::ALL) {
            Ok(trails) => {
                for trail in trails.into_iter().filter(|trail| !trail.is_running) {
                    let has_failed = !trail.failed_checks.is_empty();
                    let line = line(trail.title, &trail.unresolved.join(" "));
                    self.risks.push(
                        line.failed_if(has_failed).shown_if(has_failed || sources.is_internal()),
                    );
                }
            }
            Err(_) if sources.snapshot.records().next().is_none() => {}
            Err(error) => self.risks.push(line("The record of actions".to_owned(), &error.message)),
        }
        let requests = queue::queue(sources.project).unwrap_or_default();
        let doubts = requests.iter().filter(|request| request.kind == RequestKind::Trust);
        self.risks.extend(doubts.map(|request| line("Approvals".to_owned(), &request.title)));
    }
}

fn labelled(about: String, what: impl AsRef<str>) -> Line {
    bold(about + ":").then(Some(what))
}
