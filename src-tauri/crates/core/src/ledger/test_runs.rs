//! Declaring, allowing and running a project's tests.

use std::collections::{BTreeSet, VecDeque};
use std::io::ErrorKind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use baton_formats::junit;
use baton_formats::secrets::LineMask;
use baton_formats::source::is_source;
use baton_formats::test_commands::{self, TestCommand};
use baton_formats::text::Text;
use baton_formats::words::count;
use baton_store::change::{Change, Edit};
use baton_store::git::copy::BranchCopy;
use baton_store::process::{self, Ending, Limits};
use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::cache::locked;
use crate::base::cancellation;
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::ledger::review_notes::named_by_content;
use crate::ledger::test_results::{self, Content, DeclaredTest, TestRun, folders_and_file};
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved};

/// How much of the output is kept while it runs, and how much of a failure's goes on record.
const KEPT_BYTES: usize = 200_000;
const RECORDED_BYTES: usize = 8000;

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewTest {
    pub name: String,
    /// As one would type it.
    pub line: String,
    pub junit: Option<String>,
}

/// Whoever has a shell can run any command anyway. The window and an MCP client need the person's word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    Given,
    IfAllowed,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct TestsRan {
    pub tests: Vec<DeclaredTest>,
    #[serde(flatten)]
    pub saved: Saved,
}

/// The run that is under way in this process, or else the last one.
#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct TestProgress {
    pub running: Option<String>,
    /// Its end, masked.
    pub output: String,
}

#[derive(Default)]
struct Runner {
    turn: Mutex<()>,
    is_cancelled: AtomicBool,
    running: Mutex<Option<String>>,
    output: Mutex<Output>,
}

#[derive(Default)]
struct Output {
    lines: VecDeque<String>,
    bytes: usize,
    left_out: usize,
}

/// Command lines for the project's manifests that it has not declared yet.
pub fn suggested(project: &Project) -> Vec<String> {
    let declared = test_results::commands(project).unwrap_or_default();
    let lines = test_commands::suggested(|path| Some(Text::preview(&project.read(path).ok()?)));
    lines
        .into_iter()
        .filter(|line| declared.iter().all(|test| test.line() != *line))
        .map(str::to_owned)
        .collect()
}

/// Adds it to the config, or replaces the command of the test with that name.
pub fn declare(project: &Project, new: &NewTest, mode: Mode) -> Result<Saved> {
    let name = required("name", &new.name)?;
    let run = test_commands::words_of(&new.line).ok_or_else(|| {
        Error::failed(
            "usage",
            "The command is empty, or has a quotation mark that is not closed.",
            "Write it like npm test.",
        )
    })?;
    if let Some(sign) = run.iter().find(|word| ["&&", "||", "|", ">", ";"].contains(&word.as_str()))
    {
        let message = format!("The command is not run through a shell, so {sign} would not work.");
        return Err(Error::failed(
            "usage",
            message,
            "Put the command into a script, or write sh -c '…'.",
        ));
    }
    let saved = project.save(mode, |_| {
        let before = project.read_if_present(CONFIG)?;
        let after = test_commands::with_test(before.as_deref(), &name, &run, optional(&new.junit))
            .map_err(|fault| Error::unreadable(CONFIG, &fault))?;
        let edits = vec![Edit::new(CONFIG, before, Some(after))];
        Ok((
            Change { subject: format!("[test] declare: {name}"), edits, ..Change::default() }
                .into(),
            (),
        ))
    });
    saved.map(|(saved, ())| saved)
}

/// Notes on this computer that the person has seen this very command, and lets it run.
pub fn allow(project: &Project, run: Vec<String>) -> Result<()> {
    let location = project.repo()?.location();
    let add =
        |settings: &mut Settings| settings.allowed_tests.entry(location).or_default().push(run);
    Ok(Settings::update(&project.environment.folders, add)?)
}

pub fn progress(project: &Project) -> TestProgress {
    let runner = project.kept.get::<Runner>();
    TestProgress {
        running: locked(&runner.running).clone(),
        output: locked(&runner.output).last(KEPT_BYTES),
    }
}

pub fn cancel(project: &Project) {
    project.kept.get::<Runner>().is_cancelled.store(true, Ordering::Relaxed);
}

/// Runs the test with this name, or all, and commits the results. If one cannot be run to its end, those
/// before it are still recorded. `on_line` gets the output as it comes.
pub fn run(
    project: &Project,
    name: Option<&str>,
    permission: Permission,
    mode: Mode,
    mut on_line: impl FnMut(&str),
) -> Result<TestsRan> {
    let commands = chosen(project, name, permission)?;
    // A result that could not be saved is not worth the wait.
    project.writer(Mode::DryRun)?;
    let runner = project.kept.get::<Runner>();
    let Ok(_turn) = runner.turn.try_lock() else {
        return Err(Error::conflict(
            "running",
            "The tests are already running.",
            "Wait for them to finish, or cancel them.",
        ));
    };
    runner.is_cancelled.store(false, Ordering::Relaxed);
    *locked(&runner.output) = Output::default();
    let copy =
        project.visit.iter().filter(|_| mode == Mode::Save).find_map(|visit| visit.copy.as_ref());
    let checked_out = copy.map(BranchCopy::fill).transpose()?;
    let (mut runs, mut remarks, mut stopped) = (Vec::new(), Vec::new(), None);
    for command in &commands {
        if mode == Mode::DryRun {
            remarks.push(format!("Baton would run: {}", command.line()));
            continue;
        }
        *locked(&runner.running) = Some(command.name.clone());
        let outcome = run_one(project, &runner, command, &mut remarks, &mut on_line);
        *locked(&runner.running) = None;
        match outcome {
            Ok(run) => runs.push(run),
            Err(error) => {
                stopped = Some(error);
                break;
            }
        }
    }
    drop(checked_out);
    let saved = match runs.is_empty() {
        true => Saved { remarks, dry_run: mode == Mode::DryRun, ..Saved::default() },
        false => record(project, runs, remarks)?,
    };
    stopped.map_or(Ok(()), Err)?;
    let mut tests = test_results::list(project)?;
    tests.retain(|test| commands.contains(&test.command));
    Ok(TestsRan { tests, saved })
}

fn chosen(
    project: &Project,
    name: Option<&str>,
    permission: Permission,
) -> Result<Vec<TestCommand>> {
    let mut commands = test_results::commands(project)?;
    let names = Vec::from_iter(commands.iter().map(|command| command.name.as_str())).join(", ");
    commands.retain(|command| name.is_none_or(|name| name == command.name));
    let allowed = test_results::allowed(project);
    let is_forbidden = |command: &&TestCommand| {
        permission == Permission::IfAllowed && !allowed.contains(&command.run)
    };
    match (commands.iter().find(is_forbidden), name) {
        _ if names.is_empty() => Err(Error::failed(
            "not-found",
            "No tests have been set up for this project.",
            "Add a test command first. On the command line, use `baton test add NAME -- COMMAND`.",
        )),
        (_, Some(name)) if commands.is_empty() => Err(Error::failed(
            "not-found",
            format!("There is no test {name}."),
            format!("The project's tests are: {names}."),
        )),
        (Some(command), _) => Err(Error::refused(
            "not-allowed",
            format!("No one has allowed this command to run on this computer: {}", command.line()),
            "A person can allow it by running the tests once in Baton's window.",
        )),
        _ => Ok(commands),
    }
}

fn run_one(
    project: &Project,
    runner: &Runner,
    command: &TestCommand,
    remarks: &mut Vec<String>,
    on_line: &mut impl FnMut(&str),
) -> Result<TestRun> {
    let report_path =
        command.junit.as_deref().map(|path| project.folder.real_path(path)).transpose()?;
    let stamp = || report_path.as_ref().and_then(|path| project.folder.size_and_time(path));
    let (before, old_report, start) = (Content::read(project)?, stamp(), Instant::now());
    let (mut mask, mut own) = (LineMask::default(), Output::default());
    let by_caller = cancellation::flag();
    let limits = Limits {
        time: Duration::from_secs(command.seconds_allowed),
        is_cancelled: by_caller.as_deref().unwrap_or(&runner.is_cancelled),
    };
    let ending = process::run(&command.run, project.root(), &limits, |line| {
        let line = mask.apply(line);
        on_line(&line);
        locked(&runner.output).add(line.clone());
        own.add(line);
    });
    let status = exit_status(command, ending, &own)?;
    let seconds = start.elapsed().as_secs() as u32;
    // A report that the run did not write is an earlier one's.
    let report = report_path.as_ref().and_then(|path| {
        let read = project
            .read(path)
            .ok()
            .filter(|_| stamp() != old_report)
            .map(|bytes| junit::read(&bytes));
        let why = read.as_ref().map_or(Some("the run did not write it"), |read| {
            read.as_ref().err().map(|fault| fault.cause.as_str())
        });
        remarks.extend(why.map(|why| format!("The report {path} was not read, because {why}.")));
        read?.ok()
    });
    let report = report.map(|mut report| {
        for failure in &mut report.failures {
            (failure.name, failure.message) = (
                LineMask::default().apply(&failure.name),
                LineMask::default().apply(&failure.message),
            );
        }
        report
    });
    let has_passed = status.success() && report.as_ref().is_none_or(|report| report.failed == 0);
    let by_products = by_products(project, &before, report_path)?;
    Ok(TestRun {
        name: command.name.clone(),
        run: command.run.clone(),
        by: project.actor(),
        at: project.environment.now(),
        place: 0,
        seconds,
        has_passed,
        exit_code: status.code(),
        report,
        output: (!has_passed).then(|| own.last(RECORDED_BYTES)),
        content: before.name_without(&by_products, command.junit.as_deref()),
        by_products,
    })
}

/// A program that is missing or that hangs says nothing about the code.
fn exit_status(
    command: &TestCommand,
    ending: std::io::Result<Ending>,
    output: &Output,
) -> Result<std::process::ExitStatus> {
    const INSTALL: &str = "Install the program on this computer, or correct the test's command.";
    let (name, program) = (&command.name, &command.run[0]);
    match ending {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::failed(
            "program-missing",
            format!(
                "The test “{name}” could not run, because the program {program} was not found."
            ),
            INSTALL,
        )),
        Err(error) => Err(Error::failed(
            "program-missing",
            format!("The test “{name}” could not run, because {program} did not start: {error}."),
            INSTALL,
        )),
        // This is how a shell, and so npm and make, say it.
        Ok(Ending::Exited(status)) if matches!(status.code(), Some(126 | 127)) => {
            let said = output
                .lines
                .iter()
                .rfind(|line| line.contains("not found") || line.contains("denied"));
            let said = said.map(|line| format!(" Its output was: {line}")).unwrap_or_default();
            Err(Error::failed(
                "program-missing",
                format!("The test “{name}” could not run a program that it needs.{said}"),
                INSTALL,
            ))
        }
        Ok(Ending::Exited(status)) => Ok(status),
        Ok(Ending::TimedOut) => Err(Error::failed(
            "test-timeout",
            format!(
                "The test “{name}” did not finish within {}, so it was stopped.",
                count(command.seconds_allowed as usize, "second")
            ),
            format!(
                "Find out where the test gets stuck, or give it a longer \"timeout\" in {CONFIG}."
            ),
        )),
        Ok(_) => Err(Error::failed(
            "cancelled",
            format!("The test “{name}” was cancelled."),
            "No result was recorded for it.",
        )),
    }
}

/// What the run, or an earlier one, has written outside git. A folder stands for its files if it holds no code.
fn by_products(project: &Project, before: &Content, report: Option<String>) -> Result<Vec<String>> {
    let after = Content::read(project)?;
    let earlier = BTreeSet::from_iter(
        test_results::runs(project).into_iter().take(20).flat_map(|run| run.by_products),
    );
    let is_one = |path: &&String| {
        let known = before.versions.get(*path);
        // Source that was there before has been edited by somebody meanwhile.
        let is_written =
            known != after.versions.get(*path) && (known.is_none() || !is_source(path));
        (is_written || folders_and_file(path).any(|own| earlier.contains(own)))
            && !after.tracked.contains(*path)
    };
    let (written, code): (Vec<_>, Vec<_>) = after.versions.keys().partition(is_one);
    let with_code = BTreeSet::from_iter(code.into_iter().flat_map(|path| folders_and_file(path)));
    let widest = written
        .into_iter()
        .filter_map(|path| folders_and_file(path).find(|own| !with_code.contains(own)));
    Ok(Vec::from_iter(BTreeSet::from_iter(widest.map(str::to_owned).chain(report))))
}

fn record(project: &Project, runs: Vec<TestRun>, remarks: Vec<String>) -> Result<Saved> {
    let saved = project.save(Mode::Save, |_| {
        let place =
            test_results::runs(project).first().map_or(0, |last| last.place.saturating_add(1));
        let told = runs.iter().map(|run| {
            format!("{} {}", run.name, if run.has_passed { "passed" } else { "failed" })
        });
        let change = Change {
            subject: format!("[test] run: {}", Vec::from_iter(told).join(", ")),
            records: runs
                .into_iter()
                .map(|run| named_by_content(test_results::FOLDER, &TestRun { place, ..run }))
                .collect(),
            ..Change::default()
        };
        Ok((Draft { remarks, ..change.into() }, ()))
    });
    saved.map(|(saved, ())| saved)
}

impl Output {
    fn add(&mut self, line: String) {
        self.bytes += line.len() + 1;
        self.lines.push_back(line);
        while self.bytes > KEPT_BYTES
            && let Some(first) = self.lines.pop_front()
        {
            (self.bytes, self.left_out) = (self.bytes - first.len() - 1, self.left_out + 1);
        }
    }

    /// Its last lines, up to `limit` bytes.
    fn last(&self, limit: usize) -> String {
        let mut room = limit;
        let fits =
            |line: &&String| room.checked_sub(line.len() + 1).map(|left| room = left).is_some();
        let skipped = self.lines.len() - self.lines.iter().rev().take_while(fits).count();
        let left_out = self.left_out + skipped;
        let remark =
            (left_out > 0).then(|| format!("({} left out)", count(left_out, "earlier line")));
        Vec::from_iter(remark.iter().chain(self.lines.range(skipped..)).map(String::as_str))
            .join("\n")
    }
}
