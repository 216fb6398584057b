use std::path::{Path, PathBuf};

use baton_core::export::{Audience, Request, Subject};
use baton_core::formats::words::count;
use baton_core::{Error, Project, Result};
use baton_export::Format;
use clap::Args;

use crate::options::{Write, one_of};
use crate::report::Report;

#[derive(Args)]
pub struct Export {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// [default: the one that FILE's name ends in]
    #[arg(long, value_parser = one_of::<Format>(&["md", "html", "pdf"]))]
    format: Option<Format>,
    /// Who will read it
    #[arg(
        long,
        default_value = "stakeholder",
        value_parser = one_of::<Audience>(&["stakeholder", "colleague", "agent"])
    )]
    audience: Audience,
    /// A date, a plan version, a closed item, a commit, or last-export
    #[arg(long, value_name = "REV-OR-DATE")]
    since: Option<String>,
    /// A cover note
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// An artifact to append; may be repeated
    #[arg(long, value_name = "PATH")]
    attach: Vec<String>,
    /// Only this item's handoff
    #[arg(long, visible_alias = "item", value_name = "ID", conflicts_with = "since")]
    sp: Option<String>,
    /// Only the difference between two plan versions [default: the current one and the one before]
    #[arg(long, num_args = 0..=2, value_name = "PLAN", conflicts_with_all = ["since", "sp"])]
    plan_diff: Option<Vec<String>>,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct Brief {
    /// The most tokens to use; what does not fit is named
    #[arg(long, value_name = "TOKENS", default_value_t = 4000)]
    budget: u32,
    /// The item to work on [default: the one that most needs you]
    #[arg(long, visible_alias = "item", value_name = "ID")]
    sp: Option<String>,
}

pub fn run(project: &Project, here: &Path, arguments: Export) -> Result<Report> {
    let Export { out, format, audience, since, note, attach, sp, plan_diff, write } = arguments;
    let format = format.or(Format::of(&out)).ok_or_else(|| {
        let message = format!("The name {} does not say which format to write.", out.display());
        Error::failed("usage", message, "Add --format md, html or pdf.")
    })?;
    let subject = match (sp, plan_diff) {
        (Some(target), _) => Subject::StagePlan { target },
        (_, Some(ends)) => Subject::Plans { from: ends.first().cloned(), to: ends.get(1).cloned() },
        _ => Subject::Project,
    };
    let attachments = attach.iter().map(|typed| project.own_path(here, typed)).collect();
    let request =
        Request { subject, audience, since, cover_note: note, attachments, stays_here: false };
    let out = if here == "." { out } else { here.join(out) };
    let exported = baton_export::export(project, &request, format, &out, write.mode())?;
    let verb = if exported.dry_run { "Would write" } else { "Wrote" };
    let pages = exported.pages.map(|pages| format!(", {}", count(pages as usize, "page")));
    let done = format!("{verb} {}{}", exported.path, pages.unwrap_or_default());
    let notices = exported.notices.iter().map(|notice| format!("note: {notice}"));
    Ok(Report::new(&exported, std::iter::once(done).chain(notices).collect()))
}

pub fn brief(project: &Project, Brief { budget, sp }: Brief) -> Result<Report> {
    let brief = baton_export::brief(project, sp, budget)?;
    // It is no failure, since a session's hook runs it in a project that has not begun, too.
    let empty =
        project.require_state().err().map(|why| format!("note: {} {}", why.message, why.hint));
    Ok(Report::new(&brief, std::iter::once(brief.text.clone()).chain(empty).collect()))
}
