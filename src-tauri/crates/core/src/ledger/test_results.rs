//! `.baton/test-runs/`: what Baton's runs of the tests gave, and whether that still holds for the code.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use baton_formats::junit::Report;
use baton_formats::test_commands::{self, TestCommand};
use baton_formats::version::digest;
use baton_formats::words::{count, number};
use baton_store::Folder;
use baton_store::git::Repo;

use baton_store::user::Settings;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::ledger::elsewhere::Elsewhere;
use crate::ledger::recent_commits::Recent;
use crate::ledger::resources;
use crate::model::check::{ItemCheck, Outcome};
use crate::model::item::ItemKey;
use crate::model::problem::Problem;
use crate::workspace::file::{Facts, File};
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;

pub(crate) use crate::workspace::places::TEST_RUNS as FOLDER;

#[derive(Debug, Clone, Default, Serialize, Deserialize, Type)]
#[serde(default)]
#[non_exhaustive]
pub struct TestRun {
    pub name: String,
    pub run: Vec<String>,
    pub by: String,
    #[specta(type = String)]
    pub at: Timestamp,
    /// How many runs its author had before them. Clocks differ, so this gives the order.
    pub place: u32,
    pub seconds: u32,
    pub has_passed: bool,
    /// `None` if it crashed.
    pub exit_code: Option<i32>,
    pub report: Option<Report>,
    /// The end of what a failed run printed, masked.
    pub output: Option<String>,
    /// Names the code that was tested.
    pub content: String,
    /// The files and folders outside git that the run wrote, and that are no part of that code.
    pub by_products: Vec<String>,
}

impl Facts for TestRun {
    const NAME: &'static str = "test-run";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TestState {
    Failed,
    /// The code or the command has changed since.
    Stale,
    Never,
    Passed,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct DeclaredTest {
    #[serde(flatten)]
    pub command: TestCommand,
    /// The command as one would type it.
    pub line: String,
    pub state: TestState,
    /// The same in a sentence.
    pub message: String,
    /// The person has allowed just this command on this computer.
    pub is_allowed: bool,
    /// The one that the state is from.
    pub last: Option<TestRun>,
}

/// The files of code on disk that git does not ignore.
pub(crate) struct Content {
    /// By path.
    pub versions: BTreeMap<String, String>,
    pub tracked: BTreeSet<String>,
}

impl Content {
    pub fn read(project: &Project) -> Result<Self> {
        let (layout, repo) = (project.layout(), project.repo()?);
        let mut paths = Vec::from_iter(repo.files_below(".")?);
        paths.retain(|path| layout.is_code(path));
        if project.folder.exists(".gitmodules") {
            paths.extend(Vec::from_iter(
                paths.iter().filter_map(|path| in_submodule(project, path)).flatten(),
            ));
        }
        let snapshot = project.snapshot();
        let memo = snapshot.memo("code");
        let versions = memo.by_stamp(&paths, |path| resources::of_file(project, path))?;
        let mut versions = BTreeMap::from_iter(paths.into_iter().zip(versions));

        // The copy of a branch has its code in git alone, until a test runs there.
        let mut left_out = repo.left_out()?;
        left_out.retain(|[path, ..]| layout.is_code(path) && !versions.contains_key(path));
        let (keys, blob) = (Vec::from_iter(left_out.iter().cloned().map(Some)), repo.blob_reader());
        let in_git = snapshot.memo("code-in-git").by_key(&keys, |at| {
            let [path, mode, id] = &left_out[at];
            Ok::<_, Error>(resources::of_blob(project, path, mode, blob(id)))
        })?;
        versions.extend(left_out.into_iter().map(|[path, ..]| path).zip(in_git));
        Ok(Self { versions, tracked: repo.tracked()? })
    }

    /// What has been committed since is no by-product any more, apart from the test's report.
    pub fn name_without(&self, by_products: &[String], report: Option<&str>) -> String {
        let left_out = BTreeSet::from_iter(by_products.iter().map(String::as_str));
        let is_code = |path: &str| {
            let is_report = report.is_some_and(|report| report.trim_start_matches("./") == path);
            (self.tracked.contains(path) && !is_report)
                || folders_and_file(path).all(|own| !left_out.contains(own))
        };
        let kept = self.versions.iter().filter(|(path, _)| is_code(path));
        digest(
            String::from_iter(kept.map(|(path, version)| format!("{path}\0{version}\0")))
                .as_bytes(),
        )
    }
}

fn in_submodule(project: &Project, path: &str) -> Option<Vec<String>> {
    let root = Some(project.root().join(path)).filter(|root| root.join(".git").exists())?;
    let files = Repo::discover(&Folder::open(&root).ok()?).ok()?.files_below(".").ok()?;
    Some(files.into_iter().map(|file| format!("{path}/{file}")).collect())
}

/// The outermost first.
pub(crate) fn folders_and_file(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])
}

/// A branch cannot drop or replace the tests that the person's own branch declares.
pub(crate) fn commands(project: &Project) -> Result<Vec<TestCommand>> {
    let declared_in = |folder: &Folder| {
        let config = folder.read(CONFIG, baton_formats::MAX_PARSED_BYTES + 1)?;
        let read = config.map(|bytes| test_commands::read(&bytes)).transpose();
        Ok::<_, Error>(read.map_err(|fault| Error::unreadable(CONFIG, &fault))?.unwrap_or_default())
    };
    let mut commands = declared_in(project.home())?;
    if project.visit.is_some() {
        let mut added = declared_in(&project.folder)?;
        added.retain(|new| commands.iter().all(|known| known.name != new.name));
        commands.extend(added);
    }
    Ok(commands)
}

/// Each test that the project declares, as it stands for the code on disk.
pub fn list(project: &Project) -> Result<Vec<DeclaredTest>> {
    let snapshot = project.snapshot();
    let known: Arc<Result<Vec<DeclaredTest>>> = snapshot.derived.get_or(|| judged(project));
    let mut tests = Result::clone(&known)?;
    if !tests.is_empty() {
        let allowed = allowed(project);
        tests.iter_mut().for_each(|test| test.is_allowed = allowed.contains(&test.command.run));
    }
    Ok(tests)
}

pub(crate) fn allowed(project: &Project) -> Vec<Vec<String>> {
    let mut settings = Settings::load(&project.environment.folders);
    project
        .repo()
        .ok()
        .and_then(|repo| settings.allowed_tests.remove(&repo.location()))
        .unwrap_or_default()
}

/// The newest first.
pub(crate) fn runs(project: &Project) -> Vec<TestRun> {
    let snapshot = project.snapshot();
    let mut runs =
        Vec::from_iter(snapshot.below(FOLDER).iter().filter_map(File::reading::<TestRun>).cloned());
    runs.sort_by_key(|run| std::cmp::Reverse((run.place, run.at)));
    runs
}

/// Tells whether a recent run has written a file that git does not know.
pub(crate) fn by_products(project: &Project) -> impl Fn(&str) -> bool {
    let written =
        Vec::from_iter(runs(project).into_iter().take(20).flat_map(|run| run.by_products));
    move |path| written.iter().any(|own| crate::base::paths::is_within(path, own))
}

fn judged(project: &Project) -> Result<Vec<DeclaredTest>> {
    /// A change that is taken back makes an earlier result hold again.
    const TRIED: usize = 20;
    let (commands, runs) = (commands(project)?, runs(project));
    let content =
        (!commands.is_empty() && !runs.is_empty()).then(|| Content::read(project)).transpose()?;
    let judge = |command: TestCommand| {
        let own = || runs.iter().filter(|run| run.name == command.name);
        let holds = |run: &&TestRun| {
            run.run == command.run
                && content.as_ref().is_some_and(|now| {
                    now.name_without(&run.by_products, command.junit.as_deref()) == run.content
                })
        };
        let (state, last) = match (own().take(TRIED).find(holds), own().next()) {
            (Some(run), _) => {
                (if run.has_passed { TestState::Passed } else { TestState::Failed }, Some(run))
            }
            (None, Some(run)) => (TestState::Stale, Some(run)),
            (None, None) => (TestState::Never, None),
        };
        let message = message(&command.name, state, last);
        DeclaredTest {
            line: command.line(),
            state,
            message,
            is_allowed: false,
            last: last.cloned(),
            command,
        }
    };
    Ok(commands.into_iter().map(judge).collect())
}

fn message(name: &str, state: TestState, last: Option<&TestRun>) -> String {
    let report = last.and_then(|run| run.report.as_ref());
    let outcome = match (state, report) {
        (TestState::Never, _) => return format!("Baton has not run “{name}” yet"),
        (TestState::Stale, _) => {
            return format!("The code or the command has changed since Baton ran “{name}”");
        }
        (TestState::Passed, Some(Report { passed, skipped: 0, .. })) => {
            format!("{} passed", count(*passed as usize, "test"))
        }
        (TestState::Passed, Some(Report { passed, skipped, .. })) => {
            format!(
                "{} passed, with {} skipped",
                count(*passed as usize, "test"),
                number(u64::from(*skipped))
            )
        }
        (TestState::Passed, None) => "it passed".to_owned(),
        (TestState::Failed, Some(Report { failed: 1, failures, .. })) if !failures.is_empty() => {
            format!("1 test failed: {}", failures[0].name)
        }
        (TestState::Failed, Some(Report { failed: failed @ 1.., .. })) => {
            format!("{} failed", count(*failed as usize, "test"))
        }
        (TestState::Failed, _) => match last.and_then(|run| run.exit_code) {
            Some(code) => format!("it failed with exit code {code}"),
            None => "it crashed".to_owned(),
        },
    };
    format!("Baton ran “{name}”, and {outcome}")
}

/// The tests as they stand where the item's code is.
pub(crate) fn of_item(project: &Project, key: &ItemKey) -> Result<Vec<DeclaredTest>> {
    match Elsewhere::of(project).of_code(key) {
        Some(place) => list(&*place.open(project)?),
        None => list(project),
    }
}

/// A branch that has commits of the item which those tests did not see.
pub(crate) fn untested_branch(project: &Project, key: &ItemKey) -> Option<String> {
    let there = Elsewhere::of(project).of_code(key).and_then(|place| place.open(project).ok());
    let snapshot = there.as_deref().unwrap_or(project).snapshot();
    let recent = Some(Recent::of(&snapshot)).filter(|recent| recent.has_unmerged())?;
    let owned = recent.owned_by(&snapshot, key, |_| false).ok()?;
    owned.iter().find_map(|one| one.branch).map(str::to_owned)
}

/// What any close has to get past, each at the level that the project has chosen.
pub(crate) fn close_checks(project: &Project, key: &ItemKey) -> Vec<ItemCheck> {
    let snapshot = project.snapshot();
    let failed = |rule: &str, message: String, remedy: &str| {
        let problem = Problem::of_file(rule, CONFIG, 1, message, remedy).as_error();
        problem.configured(&snapshot.config).map(ItemCheck::from)
    };
    let check = |DeclaredTest { state, message, .. }| match state {
        TestState::Failed => {
            failed("tests-failed", message, "Send the work back, or run the tests again.")
        }
        TestState::Stale => failed("tests-stale", message, "Run the tests again."),
        TestState::Never => Some(ItemCheck::new(Outcome::Warning, message)),
        TestState::Passed => Some(match untested_branch(project, key) {
            Some(branch) => ItemCheck::new(
                Outcome::Warning,
                format!(
                    "{message}, but that run did not include the commits on the branch {branch}"
                ),
            ),
            None => ItemCheck::new(Outcome::Passed, message),
        }),
    };
    match of_item(project, key) {
        Ok(tests) => tests.into_iter().filter_map(check).collect(),
        // A config that cannot be read at all has a finding of its own.
        Err(_) if snapshot.file(CONFIG).is_some_and(|file| file.fault().is_some()) => Vec::new(),
        Err(error) => Vec::from_iter(failed(
            "tests-stale",
            error.message.trim_end_matches('.').to_owned(),
            &error.hint,
        )),
    }
}
