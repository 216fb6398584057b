//! `NN-UAT.md`: what a person found when they tried a phase.

use jiff::Timestamp;
use regex::regex;
use serde::{Deserialize, Serialize};

use super::{HumanCheck, rewriting};
use crate::Diagnostic;
use crate::date::iso;
use crate::markdown::scan::heading_on;
use crate::text::Text;
use crate::words::{key, one_line};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestResult {
    pub name: String,
    /// Such as `pending`, `pass` or `issue`.
    pub result: String,
    pub reported: Option<String>,
    /// Those of its heading and of its result.
    lines: (u32, u32),
    last_line: u32,
}

impl TestResult {
    pub fn is_of(&self, check: &HumanCheck) -> bool {
        self.name == check.test
            || (!key(&self.name).is_empty() && key(&self.name) == key(&check.test))
    }

    pub fn has_passed(&self) -> bool {
        self.result.starts_with("pass")
    }
}

pub fn results(text: &Text) -> Vec<TestResult> {
    let (mut tests, mut is_open) = (Vec::<TestResult>::new(), false);
    for (line, number) in text.lines().into_iter().zip(1..) {
        if heading_on(line).is_some() {
            let test = regex!(r"^### +[0-9]+\. +(.+)")
                .captures(line)
                .map(|found| found[1].trim().to_owned());
            is_open = test.is_some();
            tests.extend(test.map(|name| TestResult {
                name,
                lines: (number, 0),
                last_line: number,
                ..TestResult::default()
            }));
        } else if let Some(test) = tests.last_mut().filter(|_| is_open && !line.trim().is_empty()) {
            test.last_line = number;
            match line.split_once(':').map(|(name, value)| (name, value.trim())) {
                Some(("result", value)) => {
                    (test.result, test.lines.1) =
                        (value.trim_matches(['[', ']']).to_lowercase(), number)
                }
                Some(("reported", value)) => {
                    test.reported =
                        Some(serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()))
                }
                _ => {}
            }
        }
    }
    tests
}

/// The file, which may be new, with all of `checks` in it and the result of one. `issue` is what went wrong.
pub fn record_result(
    bytes: Option<&[u8]>,
    (phase, source): (&str, &str),
    checks: &[HumanCheck],
    (tried, issue): (&HumanCheck, Option<&str>),
    now: Timestamp,
) -> Result<Vec<u8>, Diagnostic> {
    let now = iso(now);
    let blank = format!(
        "---\nstatus: testing\nphase: {phase}\nsource: [{source}]\nstarted: {now}\nupdated: {now}\n---\n\n## Tests\n\n\
         ## Summary\n\ntotal: 0\npassed: 0\nissues: 0\npending: 0\nskipped: 0\nblocked: 0\n\n## Gaps\n"
    );
    let bytes = with_all(bytes.unwrap_or(blank.as_bytes()), checks)?;
    let tests = results(&Text::decode(&bytes)?);
    let own = tests.iter().position(|test| test.is_of(tried)).ok_or_else(|| {
        Diagnostic::new(
            1,
            "it has no “Tests” section",
            "Add the heading “## Tests”, or delete the file.",
        )
    })?;
    let bytes = with_result(&bytes, &tests[own], own + 1, tried, issue)?;
    with_summary(&bytes, &now)
}

fn with_all(bytes: &[u8], checks: &[HumanCheck]) -> Result<Vec<u8>, Diagnostic> {
    let known = results(&Text::decode(bytes)?);
    let missing = checks.iter().filter(|check| !known.iter().any(|test| test.is_of(check)));
    let blocks = String::from_iter(missing.zip(known.len() + 1..).map(|(check, number)| {
        let expected = check.expected.as_deref().unwrap_or(&check.test);
        format!("\n\n### {number}. {}\nexpected: {expected}\nresult: [pending]", check.test)
    }));
    rewriting::lines(bytes, |number, line| {
        let is_last =
            known.last().map_or(line.trim() == "## Tests", |last| last.last_line == number);
        is_last.then(|| format!("{line}{blocks}"))
    })
}

fn with_result(
    bytes: &[u8],
    test: &TestResult,
    number: usize,
    check: &HumanCheck,
    issue: Option<&str>,
) -> Result<Vec<u8>, Diagnostic> {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let result = issue.map_or("result: pass".to_owned(), |said| {
        format!("result: issue\nreported: {}\nseverity: major", quoted(said))
    });
    let text = Text::decode(bytes)?;
    let lines = text.lines();
    let is_part = |line: &&&str| {
        ["reported:", "severity:", "reason:", "blocked_by:"].iter().any(|key| line.starts_with(key))
    };
    let (heading, own) = test.lines;
    let stale = own + 1..=own + lines[own as usize..].iter().take_while(is_part).count() as u32;
    // GSD plans the mending from these entries.
    let truth =
        format!("- truth: {}", quoted(&one_line(check.expected.as_deref().unwrap_or(&check.test))));
    let gap = issue.map(|said| {
        let reason = quoted(&format!("User reported: {said}"));
        format!("\n\n{truth}\n  status: failed\n  reason: {reason}\n  severity: major\n  test: {number}\n  artifacts: []\n  missing: []")
    });
    rewriting::lines(bytes, |at, line| match line.trim() {
        _ if at == own => Some(result.clone()),
        _ if own == 0 && at == heading => Some(format!("{line}\n{result}")),
        _ if own > 0 && stale.contains(&at) => Some(String::new()),
        "status: failed" if at > 1 && lines[at as usize - 2] == truth => {
            Some(line.replace("failed", "resolved"))
        }
        "## Gaps" => gap.as_ref().map(|gap| format!("{line}{gap}")),
        _ => None,
    })
}

fn with_summary(bytes: &[u8], now: &str) -> Result<Vec<u8>, Diagnostic> {
    let tests = results(&Text::decode(bytes)?);
    let with = |result: &str| tests.iter().filter(|test| test.result.starts_with(result)).count();
    let (mut is_in_summary, mut fences) = (false, 0);
    rewriting::lines(bytes, |_, line| {
        fences += u32::from(line == "---");
        is_in_summary = heading_on(line).map_or(is_in_summary, |(_, title)| title == "Summary");
        let (name, _) = line.split_once(": ")?;
        let value = match name {
            "status" if fences == 1 => {
                if with("pending") + with("blocked") == 0 { "complete" } else { "partial" }
                    .to_owned()
            }
            "updated" if fences == 1 => now.to_owned(),
            _ if !is_in_summary => return None,
            "total" => tests.len().to_string(),
            "passed" => with("pass").to_string(),
            "issues" => with("issue").to_string(),
            "pending" | "skipped" | "blocked" => with(name).to_string(),
            _ => return None,
        };
        Some(format!("{name}: {value}"))
    })
}
