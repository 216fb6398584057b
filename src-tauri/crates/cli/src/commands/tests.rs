use baton_core::formats::words::command_line;
use baton_core::tests::{self, DeclaredTest, NewTest, Permission, TestState};
use baton_core::{Project, Result, branches};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the project's tests, and whether each has passed on the code as it is now
    List(Subject),
    /// Run the tests and commit the result; exits 1 if one fails
    Run {
        /// Only the test with this name
        name: Option<String>,
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        write: Write,
    },
    /// Declare a test, or replace its command, and commit
    Add {
        /// A name for the test, such as unit
        name: String,
        /// The path of the JUnit report that the test writes, from the project's root
        #[arg(long, value_name = "PATH")]
        junit: Option<String>,
        #[command(flatten)]
        write: Write,
        /// The program and its arguments
        #[arg(last = true, required = true)]
        command: Vec<String>,
    },
}

#[derive(Args)]
pub struct Subject {
    /// Test this item's code, on whichever branch has it [default: the files in this folder]
    #[arg(long, value_name = "KEY")]
    item: Option<String>,
}

pub fn run(project: &Project, permission: Permission, command: Command) -> Result<Report> {
    let there = match &command {
        Command::List(Subject { item: Some(item) })
        | Command::Run { subject: Subject { item: Some(item) }, .. } => {
            branches::with_code(project, item)?
        }
        _ => None,
    };
    let project = there.as_deref().unwrap_or(project);
    match command {
        Command::List(_) => {
            let (tests, suggested) = (tests::list(project)?, tests::suggested(project));
            let mut lines = described(&tests);
            if tests.is_empty() {
                let example = suggested.first().map_or("COMMAND", String::as_str);
                lines.push(format!(
                    "This project has not declared any tests. Add one with `baton test add unit \
                     -- {example}`."
                ));
            }
            Ok(Report::new(json!({ "tests": tests, "suggested": suggested }), lines))
        }
        Command::Run { name, write, .. } => {
            // Standard output is for the answer.
            let show = |line: &str| {
                use std::io::Write as _;
                let _ = (permission == Permission::Given)
                    .then(|| writeln!(std::io::stderr(), "{line}"));
            };
            let ran = match tests::run(project, name.as_deref(), permission, write.mode(), show) {
                Ok(ran) => ran,
                Err(error) => {
                    return Ok(Report::failed(
                        json!({ "tests": tests::list(project).unwrap_or_default() }),
                        error,
                    ));
                }
            };
            let saved = if ran.saved.dry_run {
                ran.saved.remarks.clone()
            } else {
                report::saved_showing(&ran.saved, false)
            };
            let unsound = ran
                .tests
                .iter()
                .filter(|test| test.state != TestState::Passed && !ran.saved.dry_run);
            let worst = unsound.min_by_key(|test| test.state);
            let (code, hint) = match worst.map(|test| test.state) {
                Some(TestState::Stale) => (
                    "tests-stale",
                    "Code files changed while the tests were running. Run the tests again.",
                ),
                _ => ("tests-failed", "Fix the code, and run the tests again."),
            };
            let message = worst.map(|test| format!("{}.", test.message)).unwrap_or_default();
            Ok(Report::new(&ran, [described(&ran.tests), saved].concat()).refused_if(
                worst.is_some(),
                code,
                message,
                hint,
            ))
        }
        Command::Add { name, junit, write, command } => {
            let saved = tests::declare(
                project,
                &NewTest { name, line: command_line(&command), junit },
                write.mode(),
            )?;
            Ok(Report::new(&saved, report::saved(&saved)))
        }
    }
}

fn described(tests: &[DeclaredTest]) -> Vec<String> {
    let lines = tests.iter().flat_map(|test| {
        let report = test
            .last
            .iter()
            .filter(|_| test.state == TestState::Failed)
            .flat_map(|run| &run.report);
        let failures = report
            .flat_map(|report| &report.failures)
            .map(|one| format!("  {}: {}", one.name, one.message));
        std::iter::once(format!("{}: {}. ({})", word(test.state), test.message, test.line))
            .chain(failures)
    });
    lines.collect()
}
