//! A step's tables of tests and findings. What cannot be counted is never taken for none.

use std::collections::BTreeMap;

use regex::regex;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::markdown::{
    Block, Content, Document, Row, Table, cell_texts, for_each_block, text_of_blocks,
};
use crate::status::Status;
use crate::words;

const SEVERITY: &[&str] = &["severity", "risk"];
const COUNT: &[&str] = &["remaining", "open", "count", "number"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "TestTotals")]
pub struct Tests {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    /// A cell that should hold a count holds something else.
    pub is_unclear: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Critical,
    High,
    Medium,
    Low,
    Info,
    Unknown,
}

impl Severity {
    pub fn is_blocking(self) -> bool {
        self <= Self::High
    }

    /// Of "Low → High", the last.
    fn of(cell: &str) -> Self {
        let latest = regex!("→|->|=>").split(cell).last().unwrap_or(cell);
        match Status::parse(latest).map(|status| status.word).unwrap_or_default().as_str() {
            "critical" | "blocker" | "blocking" | "fatal" | "p0" => Self::Critical,
            "high" | "major" | "severe" | "error" | "p1" => Self::High,
            "medium" | "med" | "moderate" | "warning" | "p2" => Self::Medium,
            "low" | "minor" | "non-blocking" | "p3" => Self::Low,
            "info" | "informational" | "nit" | "note" | "suggestion" => Self::Info,
            _ => Self::Unknown,
        }
    }
}

/// Puts the rows of each table of findings in the order of their severity.
pub fn sort_findings(blocks: &mut [Block]) {
    for_each_block(blocks, &mut |block| {
        if let Content::Table { table } = &mut block.content
            && let Some(at) = severity_column(table)
        {
            table.rows.sort_by_cached_key(|row| Severity::of(&cell(row, Some(at))));
        }
    });
}

pub(super) fn tests(document: &Document) -> Option<Tests> {
    let counted = document.tables().filter_map(tests_in).reduce(|all, one| Tests {
        passed: all.passed + one.passed,
        failed: all.failed + one.failed,
        skipped: all.skipped + one.skipped,
        is_unclear: all.is_unclear || one.is_unclear,
    });
    // A table that lists the tests one by one may repeat the counts, or contradict them.
    let listed =
        document.tables().filter(|table| column(table, &["test", "testcase", "check"]).is_some());
    let failing = listed.flat_map(|table| {
        let at = column(table, &["result", "status"]);
        table
            .rows
            .iter()
            .filter(move |row| regex!(r"(?i)^\W*(?:fail|error)|❌").is_match(&cell(row, at)))
    });
    match (counted, failing.count() as u64) {
        (None, 0) => None,
        (counted, failing) => {
            let counted = counted.unwrap_or_default();
            Some(Tests { failed: counted.failed.max(failing), ..counted })
        }
    }
}

pub(super) fn findings(document: &Document) -> Option<Vec<(Severity, u32)>> {
    let mut counts = BTreeMap::<_, u32>::new();
    let listed: Vec<_> =
        document.tables().filter_map(|table| Some((table, severity_column(table)?))).collect();
    // A summary that counts by severity only repeats a list, where there is one.
    let has_list = listed.iter().any(|(table, _)| column(table, COUNT).is_none());
    for (table, at) in &listed {
        let (status, count) =
            (column(table, &["status", "state", "resolution"]), column(table, COUNT));
        for row in table.items().iter().filter(|_| !has_list || count.is_none()) {
            let is_blank = |text: &String| {
                regex!(r"(?i)^\W*(?:none|n/a|no \w+(?: found)?)?\W*$").is_match(text)
            };
            let many = count.map_or(1, |_| count_in(&cell(row, count)).unwrap_or(1)) as u32;
            if !is_settled(&cell(row, status))
                && !cell_texts(&row.cells).iter().all(is_blank)
                && many > 0
            {
                let counted = counts.entry(Severity::of(&cell(row, Some(*at)))).or_default();
                *counted = counted.saturating_add(many);
            }
        }
    }
    let in_prose = regex!(
        r"(?im)^(?:#+ \W*(?:critical|high)\W*[:—–-] *\w|[-* ]*severity[*: ]+\W*(?:critical|high))"
    );
    if !listed.is_empty()
        && counts.keys().all(|one| !one.is_blocking())
        && in_prose.is_match(&document.visible)
    {
        *counts.entry(Severity::Unknown).or_default() += 1;
    }
    let says_none = match document.section(&["findings", "issues"]) {
        Some(section) => regex!(
            r"(?i)^\W*(?:none|no (?:\w+ )?(?:findings|issues|problems))(?: (?:were )?found)?\W*$"
        )
        .is_match(&text_of_blocks(document.blocks_in(&section.body))),
        None if document.body().is_empty() => false,
        None => !regex!(r"(?i)\b(?:critical|blocking|blockers?|high|severity)\b")
            .is_match(&document.visible),
    };
    (!listed.is_empty() || says_none).then(|| counts.into_iter().collect())
}

fn is_settled(status: &str) -> bool {
    regex!(r"(?i)^\W*(?:fixed|resolved|closed|done|addressed)\b").is_match(status)
        && !regex!(
            r"(?i)\?|[:=] ?(?:no?|false)\W*$|\b(?:part\w*|still|not|but|needs?|pending|reopened)\b"
        )
        .is_match(status)
}

fn tests_in(table: &Table) -> Option<Tests> {
    let (pass, fail) = (
        column(table, &["pass", "passed", "passing"])?,
        column(table, &["fail", "failed", "failing", "failures"])?,
    );
    let errors = column(table, &["errors", "errored"]);
    let mut is_unclear = false;
    let mut sum = |rows: &[Row], at: Option<usize>| -> u64 {
        let counts: Vec<_> = rows.iter().map(|row| count_in(&cell(row, at))).collect();
        is_unclear |= counts.contains(&None);
        counts.into_iter().flatten().sum()
    };
    let (rows, total) = table.rows.split_at(table.items().len());
    let failed = [rows, total].map(|rows| sum(rows, Some(fail)) + sum(rows, errors));
    let (passed, skipped) = (sum(rows, Some(pass)), sum(rows, column(table, &["skip", "skipped"])));
    Some(Tests { passed, failed: failed[0].max(failed[1]), skipped, is_unclear })
}

/// A column Risk may just as well describe the risk.
fn severity_column(table: &Table) -> Option<usize> {
    let is_graded = |at: &usize| {
        table.rows.iter().all(|row| Severity::of(&cell(row, Some(*at))) != Severity::Unknown)
    };
    column(table, &SEVERITY[..1]).or(column(table, SEVERITY).filter(is_graded))
}

/// The first of `keys` that is a heading.
fn column(table: &Table, keys: &[&str]) -> Option<usize> {
    let heads: Vec<_> = cell_texts(&table.head).iter().map(|head| words::key(head)).collect();
    keys.iter().find_map(|key| heads.iter().position(|head| head == key))
}

fn cell(row: &Row, at: Option<usize>) -> String {
    at.and_then(|at| cell_texts(row.cells.get(at..=at)?).pop()).unwrap_or_default()
}

fn count_in(cell: &str) -> Option<u64> {
    let digits = regex!(r"^\W*([0-9][0-9,]{0,12})\W*(?:\(.*)?$").captures(cell);
    let is_blank = !cell.contains(|c: char| !c.is_whitespace() && !"-–—".contains(c));
    if is_blank { Some(0) } else { digits?[1].replace(',', "").parse().ok() }
}
