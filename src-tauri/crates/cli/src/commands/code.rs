//! The commands under `baton item` that are about its code.

use std::path::Path;
use std::sync::Arc;

use baton_core::code::{self, ChangedFile, CodeCommit, Extent, NewCodeComment, Said, Thread};
use baton_core::{Project, Result, Saved};
use clap::{Args, Subcommand};

use super::branches::{at, at_newest};
use crate::options::Write;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List an item's code commits and the files that they change
    Changes {
        #[command(flatten)]
        target: Target,
        /// Only what has been committed since the item was last sent back
        #[arg(long)]
        since_review: bool,
    },
    /// Record that a commit belongs to the item, and commit
    AddCommit(Choice),
    /// Record that a commit does not belong to the item, and commit
    RemoveCommit(Choice),
    /// List the comments on an item, each with its ID and its replies
    Threads(Target),
    /// Answer a comment, and commit
    Reply {
        #[command(flatten)]
        thread: InThread,
        /// What you have done about it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
    },
    /// Mark a comment as dealt with, and commit
    Resolve {
        #[command(flatten)]
        thread: InThread,
        /// Reopen the comment instead
        #[arg(long)]
        reopen: bool,
    },
}

#[derive(Args)]
pub struct Target {
    /// The item's key, such as backlog-md:TASK-7, or just its ID if no other item has that ID
    pub key: String,
}

#[derive(Args)]
pub struct Choice {
    #[command(flatten)]
    target: Target,
    /// The commit's hash
    commit: String,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct InThread {
    #[command(flatten)]
    target: Target,
    /// The comment's ID
    thread: String,
    #[command(flatten)]
    write: Write,
}

/// Where in the code a comment belongs.
#[derive(Args)]
pub struct Place {
    /// A code file that the item changes
    #[arg(long, value_name = "PATH")]
    pub file: Option<String>,
    /// A line of that file, as it is after the change
    #[arg(long, value_name = "N", requires = "file")]
    line: Option<u32>,
}

pub fn run(project: &Arc<Project>, command: Command) -> Result<Report> {
    let choose = |Choice { target, commit, write }, is_its| {
        let saved: Saved = code::choose_commit(
            &*at(project, &target.key)?,
            &target.key,
            &commit,
            is_its,
            write.mode(),
        )?;
        Ok(Report::new(&saved, report::saved_showing(&saved, false)))
    };
    match command {
        Command::Changes { target, since_review } => {
            let changes = code::of_item(
                &*at(project, &target.key)?,
                &target.key,
                if since_review { Extent::SinceReview } else { Extent::All },
            )?;
            let said = changes
                .summary
                .sentences
                .iter()
                .chain(&changes.summary.warning)
                .chain(&changes.remarks);
            let listed = report::labelled([
                ("commit", changes.commits.iter().map(commit).collect()),
                ("file", changes.files.iter().map(file).collect()),
            ]);
            let mut lines = Vec::from_iter(said.cloned().chain(listed));
            lines.extend(lines.is_empty().then(|| "No code is linked to this item.".to_owned()));
            Ok(Report::new(&changes, lines))
        }
        Command::AddCommit(choice) => choose(choice, true),
        Command::RemoveCommit(choice) => choose(choice, false),
        Command::Threads(target) => {
            let threads = code::threads(&*at_newest(project, &target.key)?, &target.key)?;
            Ok(Report::listing("threads", threads, |threads| match &threads[..] {
                [] => vec!["There are no comments.".to_owned()],
                _ => described(threads),
            }))
        }
        Command::Reply { thread: InThread { target, thread, write }, text } => code::reply(
            &*with_thread(project, &target.key, &thread)?,
            &target.key,
            &thread,
            &text,
            write.mode(),
        )
        .map(said),
        Command::Resolve { thread: InThread { target, thread, write }, reopen } => code::resolve(
            &*with_thread(project, &target.key, &thread)?,
            &target.key,
            &thread,
            !reopen,
            write.mode(),
        )
        .map(said),
    }
}

pub fn comment(
    project: &Arc<Project>,
    here: &Path,
    key: &str,
    place: Place,
    text: String,
    write: Write,
) -> Result<Report> {
    let path = project.own_path(here, &place.file.unwrap_or_default());
    code::comment(
        &*at(project, key)?,
        key,
        &NewCodeComment { path, line: place.line, quote: None, text },
        write.mode(),
    )
    .map(said)
}

pub fn described(threads: &[Thread]) -> Vec<String> {
    let lines = threads.iter().flat_map(|thread| {
        let state = if thread.resolved_by.is_some() { " (resolved)" } else { "" };
        let head = format!(
            "Comment {} on {}{state}",
            thread.id,
            thread.place().as_deref().unwrap_or("the item")
        );
        let quote = thread.quote.iter().map(|quote| format!("  > {quote}"));
        std::iter::once(head)
            .chain(quote)
            .chain(thread.remarks.iter().map(|one| format!("  {}: {}", one.by, one.text)))
    });
    lines.collect()
}

pub fn commit(CodeCommit { commit, subject, tie, branch, .. }: &CodeCommit) -> String {
    let place = branch.as_ref().map(|branch| format!(", on {branch}")).unwrap_or_default();
    format!(
        "{commit:.8} {subject} (linked by its {}{place})",
        word(tie).replace("added", "reviewer's word").replace('-', " ")
    )
}

/// An agent answers on its own branch, unless the comment was made on another.
fn with_thread(project: &Arc<Project>, key: &str, thread: &str) -> Result<Arc<Project>> {
    let own = at(project, key)?;
    let has_it =
        code::threads(&own, key).is_ok_and(|all| all.iter().any(|one| one.id == thread.trim()));
    if has_it { Ok(own) } else { at_newest(project, key) }
}

fn file(file: &ChangedFile) -> String {
    let state = if file.sides.is_uncommitted { " (not committed)" } else { "" };
    format!("{} +{} -{}{state}", file.sides.path, file.added, file.removed)
}

fn said(said: Said) -> Report {
    Report::new(&said, report::saved_showing(&said.saved, false))
}
