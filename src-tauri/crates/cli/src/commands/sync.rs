use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_core::formats::text::Text;
use baton_core::formats::words::{count, visible};
use baton_core::sync::{self, Attendant, Carrying, Choice, Line, Request, Resolution, Synced};
use baton_core::{Environment, Error, Mode, Project, Result};
use clap::Args;
use serde_json::json;

use crate::options::Write;
use crate::report::Report;

#[derive(Args)]
pub struct Sync {
    /// Only show this copy's sync status, without using the network
    #[arg(long, conflicts_with_all = ["mine", "theirs", "edited"])]
    status: bool,
    /// Resolve this file's conflict by keeping your version; may be repeated
    #[arg(long, value_name = "PATH")]
    mine: Vec<String>,
    /// Resolve this file's conflict by keeping the team's version; may be repeated
    #[arg(long, value_name = "PATH")]
    theirs: Vec<String>,
    /// Resolve this file's conflict with the text in FILE; may be repeated
    #[arg(long, num_args = 2, value_names = ["PATH", "FILE"])]
    edited: Vec<String>,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct CloneArguments {
    /// The remote's address
    url: String,
    /// A new or empty folder [default: named after the address]
    dir: Option<PathBuf>,
    #[command(flatten)]
    write: Write,
}

/// Git may ask, and shows its progress, only where a person is looking.
pub fn prompting(as_json: bool) -> Line {
    let has_terminal = !as_json && io::stdin().is_terminal() && io::stderr().is_terminal();
    let attendant = has_terminal.then(|| Arc::new(Progress) as Arc<dyn Attendant>);
    Line { has_terminal, attendant, is_unattended: false }
}

#[derive(Debug)]
struct Progress;

impl Attendant for Progress {
    fn progress(&self, line: &str) {
        const CLEAR_LINE: &str = "\r\u{1b}[K";
        eprint!(
            "{CLEAR_LINE}{}",
            if line.ends_with("done.") { String::new() } else { visible(line) }
        );
    }
}

pub fn run(
    project: &Project,
    here: &Path,
    Sync { status, mine, theirs, edited, write }: Sync,
) -> Result<Report> {
    if status {
        let status = sync::status(project);
        let address = status.address.iter().map(|address| format!("remote: {address}"));
        let carrying = sync::carrying(project);
        let notes =
            carrying.iter().flat_map(Carrying::remarks).map(|remark| format!("note: {remark}"));
        let lines = std::iter::once(status.words.clone()).chain(address).chain(notes).collect();
        return Ok(Report::new(&status, lines).with("carrying", carrying));
    }
    let resolution = |path: &String, choice| Resolution {
        path: project.own_path(here, path),
        version: None,
        choice,
    };
    let mut resolutions: Vec<_> = (mine.iter().map(|path| resolution(path, Choice::Mine)))
        .chain(theirs.iter().map(|path| resolution(path, Choice::Theirs)))
        .collect();
    for [path, file] in edited.as_chunks().0 {
        let bytes = std::fs::read(here.join(file)).map_err(|cause| {
            Error::failed("disk", format!("Could not read {file}: {cause}."), "Check the path.")
        })?;
        resolutions.push(resolution(path, Choice::Edited(Text::preview(&bytes))));
    }
    let foreign = sync::foreign_commits(project);
    if !foreign.is_empty() {
        let commits = count(foreign.len(), "commit");
        eprintln!(
            "note: Syncing also sends commits that Baton did not make ({commits} this time). This \
             note is shown only once."
        );
    }
    let request = Request { resolutions, sends_any_commit: true, is_unattended: false };
    let mut synced = sync::sync(project, &request, write.mode())?;
    let carrying = sync::carrying(project);
    if synced.conflicts.is_empty() && !synced.dry_run {
        synced.remarks.extend(carrying.iter().flat_map(Carrying::remarks));
    }
    Ok(sync_report(synced).with("foreign_commits", foreign).with("carrying", carrying))
}

fn sync_report(synced: Synced) -> Report {
    if !synced.conflicts.is_empty() {
        let paths: Vec<_> =
            synced.conflicts.iter().map(|conflict| conflict.path.as_str()).collect();
        let message = format!(
            "Both you and the team have changed {}, so nothing was merged.",
            paths.join(", ")
        );
        let hint = "Run the command again with `--mine PATH`, `--theirs PATH` or `--edited PATH \
            FILE` for each file. With `--json`, `combined` contains both versions.";
        let listed = synced
            .conflicts
            .iter()
            .map(|one| json!({ "path": one.path, "combined": one.combined }));
        let json = json!({ "conflicts": listed.collect::<Vec<_>>(), "remarks": synced.remarks });
        return Report::failed(json, Error::conflict("sync-conflict", message, hint));
    }
    let [received, sent] =
        [synced.received, synced.sent].map(|commits| count(commits as usize, "change"));
    let done = match (synced.received + synced.sent, synced.dry_run) {
        (0, _) => "Up to date.".to_owned(),
        (_, true) => format!("Would receive {received} and send {sent}."),
        (_, false) => format!("Received {received} and sent {sent}."),
    };
    let remarks = synced.remarks.iter().map(|remark| format!("note: {remark}"));
    Report::new(&synced, std::iter::once(done).chain(remarks).collect())
}

pub fn clone(
    here: &Path,
    environment: Environment,
    CloneArguments { url, dir, write }: CloneArguments,
) -> Result<Report> {
    let path = here.join(dir.unwrap_or_else(|| sync::folder_name(&url).into()));
    let cloned = sync::clone(&located(here, url), &path, environment, write.mode())?;
    let done =
        format!("{} into {}", if cloned.dry_run { "Would clone" } else { "Cloned" }, cloned.path);
    let remarks = cloned.remarks.iter().map(|remark| format!("note: {remark}"));
    Ok(Report::new(&cloned, std::iter::once(done).chain(remarks).collect()))
}

pub fn connect(project: &Project, here: &Path, url: String, mode: Mode) -> Result<Report> {
    let address = sync::connect(project, &located(here, url), mode)?;
    let line = match mode {
        Mode::DryRun => format!("Would connect to {address}"),
        Mode::Save => format!(
            "Connected to {address}\nNext, run `baton config set coordination remote`, then \
             `baton sync`."
        ),
    };
    Ok(Report::new(json!({ "address": address, "dry_run": mode == Mode::DryRun }), vec![line]))
}

/// An address that is a folder is meant from where it was typed.
fn located(here: &Path, url: String) -> String {
    let folder = baton_core::canonical(here.join(&url)).ok().filter(|_| !url.trim().is_empty());
    folder.map_or(url, |folder| folder.display().to_string())
}
