use std::path::{Path, PathBuf};

use baton_core::export::{
    self, Audience, ReportChoices, ReportSection, ReportStatus, Request, Subject,
};
use baton_core::formats::markdown::text_of;
use baton_core::formats::words::count;
use baton_core::{Error, Project, Result};
use baton_export::Format;
use clap::Args;
use serde::Serialize;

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
    /// A date, this-week, last-week, last-export, a plan version, a closed item or a commit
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
    tailoring: Tailoring,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
struct Tailoring {
    /// Who the report is for. The settings that the window has kept for this client are used
    #[arg(long, value_name = "NAME")]
    client: Option<String>,
    /// Your own judgement of the work
    #[arg(long, value_parser = one_of::<ReportStatus>(&["on-track", "at-risk", "off-track"]))]
    status: Option<ReportStatus>,
    /// Your own summary, which comes first
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    summary: Option<String>,
    /// Your name, as the report's author
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// A picture for the top of the first page
    #[arg(long, value_name = "FILE")]
    logo: Option<PathBuf>,
    /// A section or a line to include. A dry run lists their keys. It may be repeated
    #[arg(long, value_name = "KEY")]
    include: Vec<String>,
    /// A section or a line to leave out. It may be repeated
    #[arg(long, value_name = "KEY")]
    omit: Vec<String>,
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
    let Export { out, format, audience, since, note, attach, sp, plan_diff, tailoring, write } =
        arguments;
    let choices = tailoring.choices(project, here)?;
    let format = format.or(Format::of(&out)).ok_or_else(|| {
        let message = format!("The name {} does not say which format to write.", out.display());
        Error::failed("usage", message, "Add `--format` with md, html or pdf.")
    })?;
    let subject = match (sp, plan_diff) {
        (Some(target), _) => Subject::StagePlan { target },
        (_, Some(ends)) => Subject::Plans { from: ends.first().cloned(), to: ends.get(1).cloned() },
        _ => Subject::Project,
    };
    let attachments = attach.iter().map(|typed| project.own_path(here, typed)).collect();
    let request = Request {
        subject,
        audience,
        since: since.or(choices.since.clone()),
        cover_note: note,
        attachments,
        stays_here: false,
    };
    let out = if here == "." { out } else { here.join(out) };
    let report = baton_export::Report::new(project, &request, &choices, Vec::new())?;
    let entries = entries(report.outline());
    if let Some(key) = tailoring
        .include
        .iter()
        .chain(&tailoring.omit)
        .find(|key| entries.iter().all(|entry| entry.key != **key))
    {
        let message = format!("The report has no section or line with the key {key}.");
        return Err(Error::failed(
            "not-found",
            message,
            "Add `--dry-run` without that key to list them.",
        ));
    }
    let exported = report.save(project, format, &out, write.mode())?;
    let verb = if exported.dry_run { "Would write" } else { "Wrote" };
    let pages = exported.pages.map(|pages| format!(", {}", count(pages as usize, "page")));
    let done = format!("{verb} {}{}", exported.path, pages.unwrap_or_default());
    let notices = exported.notices.iter().map(|notice| format!("note: {notice}"));
    let listed =
        entries.iter().filter(|_| exported.dry_run).map(|Entry { key, text, is_shown }| {
            format!("[{}] {key}  {text}", if *is_shown { 'x' } else { ' ' })
        });
    let lines = std::iter::once(done).chain(listed).chain(notices).collect();
    Ok(Report::new(&exported, lines).with("outline", &entries))
}

/// A section or a line.
#[derive(Serialize)]
struct Entry {
    key: String,
    text: String,
    is_shown: bool,
}

fn entries(outline: &[ReportSection]) -> Vec<Entry> {
    let entries = outline.iter().flat_map(|section| {
        let own = Entry {
            key: section.key.to_owned(),
            text: text_of(&section.title.runs),
            is_shown: section.is_shown,
        };
        let lines = section.lines.iter().map(|line| Entry {
            key: line.key.clone(),
            text: line.text(),
            is_shown: section.is_shown && line.is_shown,
        });
        std::iter::once(own).chain(lines)
    });
    entries.collect()
}

impl Tailoring {
    fn choices(&self, project: &Project, here: &Path) -> Result<ReportChoices> {
        let mut choices = ReportChoices::default();
        if let Some(client) = &self.client {
            let kept = export::clients(project)?.into_iter().find(|kept| kept.is_for(client));
            choices = kept.unwrap_or(ReportChoices { client: client.clone(), ..choices });
        }
        let logo =
            self.logo.as_ref().map(|file| export::read_logo(&here.join(file))).transpose()?;
        choices.shown.extend(self.include.iter().map(|key| (key.clone(), true)));
        choices.shown.extend(self.omit.iter().map(|key| (key.clone(), false)));
        Ok(ReportChoices {
            status: self.status.or(choices.status),
            summary: self.summary.clone().unwrap_or(choices.summary),
            author: self.from.clone().unwrap_or(choices.author),
            logo: logo.or(choices.logo),
            ..choices
        })
    }
}

pub fn brief(project: &Project, Brief { budget, sp }: Brief) -> Result<Report> {
    let brief = baton_export::brief(project, sp, budget)?;
    // It is no failure, since a session's hook runs it in a project that has not begun, too.
    let empty =
        project.require_state().err().map(|why| format!("note: {} {}", why.message, why.hint));
    Ok(Report::new(&brief, std::iter::once(brief.text.clone()).chain(empty).collect()))
}
