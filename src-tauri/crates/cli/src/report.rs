//! Printing an answer or an error, as text or as JSON, and choosing the exit code.

use baton_core::check::Problem;
use baton_core::items::Stopped;
use std::io::{self, Write};
use std::process::ExitCode;

use baton_core::fixes::Fix;
use baton_core::rules::Finding;
use baton_core::{Error, ErrorKind, Recorded, Result, Saved, Written};
use serde::Serialize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{Output, printing_to, write_lines};

pub struct Report {
    json: Value,
    /// Stands in for `json`, and adds to `lines`.
    long: Option<Box<dyn Long>>,
    lines: Vec<String>,
    /// The command ran, and its answer is no.
    refusal: Option<Error>,
    /// The lines say what stands in the way, but not what to do about it, so the error is printed too.
    lists_obstacles: bool,
}

/// An answer that can be large, of which only the form that is printed is made.
trait Long: Send {
    fn write_json(&self, stream: &mut Output) -> io::Result<()>;
    fn as_json(&self) -> Value;
    fn lines(&self) -> Vec<String>;
}

impl<T: Serialize + Send, Lines: Fn(&T) -> Vec<String> + Send> Long for (T, Lines) {
    fn write_json(&self, stream: &mut Output) -> io::Result<()> {
        Ok(serde_json::to_writer(stream, &self.0)?)
    }

    fn as_json(&self) -> Value {
        json!(self.0)
    }

    fn lines(&self) -> Vec<String> {
        self.1(&self.0)
    }
}

impl Report {
    pub fn new(json: impl Serialize, lines: Vec<String>) -> Self {
        Self { json: json!(json), long: None, lines, refusal: None, lists_obstacles: false }
    }

    /// An object with one list, which can have thousands of entries.
    pub fn listing<T: Serialize + Send + 'static>(
        key: &'static str,
        entries: T,
        lines: impl Fn(&T) -> Vec<String> + Send + 'static,
    ) -> Self {
        Self::long(std::collections::BTreeMap::from([(key, entries)]), move |own| lines(&own[key]))
    }

    /// Like `new`, for an answer that can be large.
    pub fn long<T: Serialize + Send + 'static>(
        json: T,
        lines: impl Fn(&T) -> Vec<String> + Send + 'static,
    ) -> Self {
        Self { long: Some(Box::new((json, lines))), ..Self::new(json!({}), Vec::new()) }
    }

    /// An error, with what is known all the same.
    pub fn failed(mut json: Value, error: Error) -> Self {
        if !error.findings.is_empty() {
            json["findings"] = json!(error.findings);
        }
        Self {
            json,
            long: None,
            lines: findings(&error.findings),
            refusal: Some(error),
            lists_obstacles: true,
        }
    }

    /// A close that did not happen, with whatever stands in its way.
    pub fn stopped(Stopped { error, findings, .. }: Stopped) -> Self {
        let json = json!({ "commit": null, "findings": problems_as_json(&findings) });
        Self {
            json,
            long: None,
            lines: problems(&findings),
            refusal: Some(*error),
            lists_obstacles: true,
        }
    }

    fn of_error(error: Error) -> Self {
        Self::failed(json!({}), error)
    }

    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.json[key] = json!(value);
        self
    }

    /// Adds why the answer may be out of date, if it may.
    pub fn stale_if(mut self, why: Option<String>) -> Self {
        self.lines.extend(why.iter().map(|why| format!("note: {why}")));
        match why {
            Some(why) => self.with("stale", why),
            None => self,
        }
    }

    pub fn refused_if(
        self,
        is_refused: bool,
        code: &'static str,
        message: String,
        hint: &str,
    ) -> Self {
        Self { refusal: is_refused.then(|| Error::refused(code, message, hint)), ..self }
    }
}

/// The one object that a program gets, and whether it holds an error.
pub fn as_json(outcome: Result<Report>) -> (Value, bool) {
    let Report { json, long, refusal, .. } = outcome.unwrap_or_else(Report::of_error);
    let json = long.map_or(json, |long| long.as_json());
    (with_error(json, refusal.as_ref()), refusal.is_some())
}

pub fn print(outcome: Result<Report>, as_json: bool) -> ExitCode {
    let Report { json, long, mut lines, refusal: error, lists_obstacles } =
        outcome.unwrap_or_else(Report::of_error);

    let printed = if as_json {
        let mut stream = printing_to(io::stdout());
        let written = match &long {
            Some(long) => long.write_json(&mut stream),
            None => write!(stream, "{}", with_error(json, error.as_ref())),
        };
        written.and_then(|()| writeln!(stream)).and_then(|()| stream.flush())
    } else {
        lines.splice(..0, long.iter().flat_map(|long| long.lines()));
        let is_answer = !lines.is_empty() && !lists_obstacles;
        let complaint = error.iter().filter(|_| !is_answer).flat_map(|error| {
            [
                Some(format!("error: {}", error.message)),
                error.output.clone(),
                Some(format!("hint: {}", error.hint)),
            ]
        });
        write_lines(io::stdout(), &lines)
            .and(write_lines(io::stderr(), &complaint.flatten().collect::<Vec<_>>()))
    };
    // The process is about to end, which frees it at once.
    std::mem::forget(long);
    match (error.map(|error| error.kind), printed) {
        (Some(ErrorKind::Refused), _) => ExitCode::from(1),
        (Some(ErrorKind::Failed), _) => ExitCode::from(2),
        (Some(ErrorKind::Conflict), _) => ExitCode::from(3),
        // `baton sp list | head` is no failure.
        (None, Err(fault)) if fault.kind() != io::ErrorKind::BrokenPipe => ExitCode::from(2),
        (None, _) => ExitCode::SUCCESS,
    }
}

fn with_error(mut json: Value, error: Option<&Error>) -> Value {
    if let (Some(error), Some(object)) = (error, json.as_object_mut()) {
        object.insert("error".to_owned(), json!(error));
    }
    json
}

pub fn findings(findings: &[Finding]) -> Vec<String> {
    problems(&Vec::from_iter(findings.iter().cloned().map(Problem::from)))
}

pub fn problems(problems: &[Problem]) -> Vec<String> {
    let lines =
        problems.iter().map(|Problem { path, line, level, rule, message, remedy, fix, .. }| {
            let fix = fix.map(|fix| how_to_fix(fix, path)).unwrap_or_default();
            format!("{path}:{line}: {} [{rule}] {message}\n  {remedy}{fix}", word(level))
        });
    lines.collect()
}

/// With the key `stage_plan`, which every finding has had since the first release.
pub fn problems_as_json(problems: &[Problem]) -> Vec<Value> {
    let with_stage_plan = |problem: &Problem| {
        let mut json = json!(problem);
        json["stage_plan"] = json!(problem.stage_plan());
        json
    };
    problems.iter().map(with_stage_plan).collect()
}

fn how_to_fix(fix: Fix, path: &str) -> String {
    match fix {
        Fix::NewVersion => format!(
            " Run `baton plan bump --from-edit {path} --summary TEXT` to publish the edit, or \
             `baton fix {path}` to restore the file."
        ),
        _ => format!(" Run `baton fix {path}`."),
    }
}

pub fn written(written: Written) -> Report {
    Report::new(&written, saved(&written.saved))
}

pub fn recorded(recorded: Recorded) -> Report {
    Report::new(&recorded, saved(&recorded.saved))
}

/// For a record whose ID the next command needs. A dry run's ID would never exist.
pub fn created(what: &str, recorded: Recorded) -> Report {
    let id = (!recorded.saved.dry_run).then(|| format!("{what}: {}", recorded.id));
    Report::new(&recorded, saved(&recorded.saved).into_iter().chain(id).collect())
}

pub fn saved(saved: &Saved) -> Vec<String> {
    saved_showing(saved, saved.dry_run)
}

pub fn saved_showing(saved: &Saved, shows_changes: bool) -> Vec<String> {
    let heading = match &saved.commit {
        _ if saved.dry_run => format!("Would commit {}", saved.subject),
        Some(commit) => {
            format!("Committed {} {}", commit.get(..7).unwrap_or(commit), saved.subject)
        }
        None => format!("Saved without a commit: {}", saved.subject),
    };
    let mut lines = vec![heading];
    for file in &saved.files {
        lines.push(format!("  {}", file.path));
        lines.extend(
            file.changes.iter().filter(|_| shows_changes).map(|change| format!("    {change}")),
        );
    }
    lines.extend(saved.remarks.iter().map(|remark| format!("note: {remark}")));
    lines
}

/// Rows with their columns lined up.
pub fn table<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let padded = |(cell, width): (&String, usize)| {
        cell.clone() + &" ".repeat(width.min(60).saturating_sub(cell.width()))
    };
    rows.iter()
        .map(|row| row.iter().zip(widths).map(padded).collect::<Vec<_>>().join("  "))
        .collect()
}

pub fn table_or<const N: usize>(rows: &[[String; N]], if_empty: &str) -> Vec<String> {
    if rows.is_empty() { vec![if_empty.to_owned()] } else { table(rows) }
}

/// A name as the JSON has it, such as `up-next`, so that text and JSON use the same words.
pub fn word(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or("-").to_owned()
}

/// A line for each text, after its label.
pub fn labelled<const N: usize>(groups: [(&str, Vec<String>); N]) -> Vec<String> {
    groups
        .into_iter()
        .flat_map(|(label, texts)| texts.into_iter().map(move |text| format!("{label}: {text}")))
        .collect()
}
