//! A phase's verification report: its verdict, its table of truths, and what it leaves to a person.

use regex::regex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::markdown::{Content, Document, Table, cell_texts};
use crate::text::Text;
use crate::verify::{Bucket, Grouping, Outcome, State, Verify};
use crate::words::{self, count, key, one_line};
use crate::yaml::{Editor, Map, Node, Yaml};
use crate::{Diagnostic, version};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Such as `passed`, `gaps_found` or `human_needed`. GSD reads it from the front matter alone.
    pub status: Option<String>,
    pub score: Option<String>,
    pub checks: Vec<HumanCheck>,
    /// The files that it is about, and their `covered_digest` at the time.
    pub covered: Option<(Vec<String>, String)>,
    /// The truths that its table calls failed, each with its line.
    pub failed: Vec<(u32, String)>,
    /// Of its text, apart from its status.
    pub version: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HumanCheck {
    pub test: String,
    pub expected: Option<String>,
    pub why: Option<String>,
}

impl Report {
    pub fn of(document: &Document) -> Self {
        let front = Yaml::front_matter(&document.text).unwrap_or_default().root;
        let text = |key| front.text(key).map(|found| found.value.trim().to_owned());
        let listed = front.get("human_verification").map(Node::items).unwrap_or_default();
        let mut checks = Vec::from_iter(listed.iter().filter_map(HumanCheck::of));
        if checks.is_empty() {
            checks = HumanCheck::all_in(document);
        }
        let files = front
            .texts("covered_files")
            .map(|files| Vec::from_iter(files.value.into_iter().map(str::to_owned)));
        let (status, digest) = (text("status"), text("covered_digest"));
        let rows = table_of_truths(document).into_iter().flat_map(|(_, table)| verdicts(table));
        Self {
            covered: (files.is_some() || digest.is_some())
                .then(|| (files.unwrap_or_default(), digest.unwrap_or_default())),
            failed: rows
                .filter(|(.., verdict)| verdict == "failed")
                .map(|(line, truth, _)| (line, truth))
                .collect(),
            version: version::of_file(
                document
                    .text
                    .content
                    .replace(status.as_deref().unwrap_or("\0"), "")
                    .replace("passed", "")
                    .as_bytes(),
            ),
            score: text("score"),
            checks,
            status,
        }
    }
}

impl HumanCheck {
    /// For a report that asks for a person and does not say what for.
    pub fn of_the_whole() -> Self {
        Self { test: "Try what the report leaves to a person".to_owned(), ..Self::default() }
    }

    fn of(node: &Node) -> Option<Self> {
        let field =
            |key| node.map().and_then(|map: &Map| map.text(key)).map(|found| one_line(found.value));
        let test = field("test").or_else(|| node.text().map(one_line))?;
        Some(Self { test, expected: field("expected"), why: field("why_human") })
    }

    /// An older report has them in its text alone.
    fn all_in(document: &Document) -> Vec<Self> {
        let own = document
            .sections
            .iter()
            .find(|section| key(&section.title).starts_with("humanverification"));
        let below = document
            .sections
            .iter()
            .filter(|section| own.is_some_and(|own| own.body.contains(&section.start)));
        let check = |section: &crate::markdown::Section| {
            let fields = document.fields_in(section.body.clone());
            let field =
                |key: &str| Some(one_line(fields.iter().find(|field| field.key == key)?.filled()?));
            Some(Self { test: field("test")?, expected: field("expected"), why: field("whyhuman") })
        };
        below.filter_map(check).collect()
    }
}

/// What GSD puts into `covered_digest`. `files` are in the order of their paths.
pub fn covered_digest<'a>(files: impl Iterator<Item = (&'a str, Vec<u8>)>) -> String {
    let hex = |bytes: &[u8]| hex::encode(Sha256::digest(bytes));
    let lines = String::from_iter(files.map(|(path, bytes)| format!("{path}\n{}\n", hex(&bytes))));
    format!("v1:sha256:{}", hex(format!("v1\n{lines}").as_bytes()))
}

pub fn mark_passed(bytes: &[u8], is_passed: bool) -> Result<Vec<u8>, Diagnostic> {
    let [old, new] =
        if is_passed { ["human_needed", "passed"] } else { ["passed", "human_needed"] };
    let mut editor = Editor::open_front_matter(bytes)?;
    editor.set("status", new, &[])?;
    let text = Text::decode(&editor.into_bytes())?;
    // The text repeats it for the reader.
    let repeated =
        text.content.replacen(&format!("**Status:** {old}"), &format!("**Status:** {new}"), 1);
    Ok(text.encode_markdown(&repeated))
}

/// The table of truths as a verify block. Baton counts its rows, and the verdicts are the verifier's.
pub fn truths(document: &Document) -> Option<Verify> {
    let ((block, table), report) = (table_of_truths(document)?, Report::of(document));
    let mut buckets: Vec<Bucket> = Vec::new();
    for (.., name) in verdicts(table) {
        match buckets.iter_mut().find(|bucket| bucket.name == name) {
            Some(bucket) => bucket.count += 1,
            None => buckets.push(Bucket { name, count: 1, parts: Vec::new() }),
        }
    }
    let (rows, verified) = (
        table.rows.len() as u64,
        buckets.iter().find(|one| one.name == "verified").map_or(0, |one| one.count),
    );
    let score =
        report.score.as_deref().and_then(|score| regex!(r"^([0-9]+) */ *([0-9]+)").captures(score));
    let other_score =
        score.filter(|score| (score[1].parse(), score[2].parse()) != (Ok(verified), Ok(rows)));
    let tally = format!("{} of {}", words::number(verified), count(rows as usize, "truth"));
    let (state, headline) = match (report.failed.len(), report.status.as_deref()) {
        (failed @ 1.., Some("passed")) => (
            State::Mismatch,
            format!("The report is marked as passed, but {} failed", count(failed, "truth")),
        ),
        _ if verified < rows => (State::Incomplete, format!("The verifier confirmed only {tally}")),
        _ if other_score.is_some() => {
            (State::Unchecked, format!("The verifier confirmed {tally} in this table"))
        }
        _ => (State::Ok, format!("The verifier confirmed {tally}")),
    };
    let notes = other_score.map(|score| {
        format!("The report gives a score of {}, which does not match this table.", &score[0])
    });
    let grouping = Grouping {
        label: "By status".to_owned(),
        line: block.line,
        buckets,
        sum: rows,
        expected: None,
        outcome: Outcome::AddsUp,
    };
    Some(Verify {
        state,
        headline,
        line: block.line,
        last_line: table.last_line,
        span: block.span.clone(),
        total: None,
        groupings: vec![grouping],
        samples: Vec::new(),
        notes: notes
            .into_iter()
            .chain(["Baton counted the rows, but did not test any of them.".to_owned()])
            .collect(),
        is_only_short: false,
    })
}

fn table_of_truths(document: &Document) -> Option<(&crate::markdown::Block, &Table)> {
    document.blocks.iter().find_map(|block| match &block.content {
        Content::Table { table } if columns(table).is_some() && !table.rows.is_empty() => {
            Some((block, table))
        }
        _ => None,
    })
}

/// Those of the truth and of its status.
fn columns(table: &Table) -> Option<(usize, usize)> {
    let heads = Vec::from_iter(cell_texts(&table.head).iter().map(|head| key(head)));
    let truth = heads.iter().position(|head| head.contains("truth") || head.contains("criteri"));
    truth.zip(heads.iter().position(|head| head == "status"))
}

/// Each row's line, truth and verdict.
fn verdicts(table: &Table) -> impl Iterator<Item = (u32, String, String)> {
    let (truth, status) = columns(table).unwrap_or_default();
    table.rows.iter().map(move |row| {
        let cells = cell_texts(&row.cells);
        let [truth, status] = [truth, status].map(|at| cells.get(at).cloned().unwrap_or_default());
        let word = status
            .split(|c: char| !c.is_alphabetic())
            .find(|word| !word.is_empty())
            .unwrap_or(status.trim());
        let verdict = match word.to_lowercase().as_str() {
            "verified" | "passed" | "pass" | "satisfied" | "✓" | "✅" => "verified".to_owned(),
            "failed" | "fail" | "✗" | "❌" => "failed".to_owned(),
            "needs" | "human" | "?" => "for a person".to_owned(),
            "" => "without a status".to_owned(),
            other => other.to_owned(),
        };
        (row.line, truth, verdict)
    })
}
