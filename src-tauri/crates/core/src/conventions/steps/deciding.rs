//! Ticking a step's boxes, and deciding on its Approval section.

use baton_formats::markdown::Editor;
use baton_formats::step::{APPROVAL, Step};
use baton_formats::words::one_line;
use baton_store::change::{Change, Edit};

use super::path_of;
use super::rewritten::{APPROVED, Rewritten};
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

/// `seen` is the `version` that the person had in front of them, here and in `decide`.
pub fn tick(
    project: &Project,
    target: &str,
    line: u32,
    is_ticked: bool,
    seen: Option<&str>,
    mode: Mode,
) -> Result<Written> {
    edit(project, target, if is_ticked { "tick" } else { "untick" }, seen, mode, |path, editor| {
        let approval = Step::of(editor.document()).approval;
        let is_decision = approval.is_some_and(|own| own.ready.line == line && is_ticked);
        (!is_decision && editor.set_tick(line, is_ticked)).then_some(()).ok_or_else(|| {
            Error::failed(
                "not-found",
                format!("{path} has no checklist box on line {line}."),
                "Give the number of the line that contains the [ ].",
            )
        })
    })
}

/// Ticks "Ready to proceed" or "Needs revision", and says below them who decided.
pub fn decide(
    project: &Project,
    target: &str,
    is_ready: bool,
    note: &Option<String>,
    seen: Option<&str>,
    mode: Mode,
) -> Result<Written> {
    let note = if is_ready {
        optional(note).map(one_line)
    } else {
        Some(required("note", note.as_deref().unwrap_or_default())?)
    };
    edit(
        project,
        target,
        if is_ready { "approve" } else { "revise" },
        seen,
        mode,
        |path, editor| {
            let approval = Step::of(editor.document()).approval.ok_or_else(|| {
                Error::failed(
                    "no-approval",
                    format!("{path} has no Approval section."),
                    "Add an Approval section with the box “Ready to proceed”.",
                )
            })?;
            if approval.verdict() == Some(is_ready) && !Rewritten::of(project).contains(path) {
                return Err(Error::conflict(
                    "already-so",
                    format!("That decision has already been recorded for {path}."),
                    "Nothing was changed.",
                ));
            }
            editor.set_tick(approval.ready.line, is_ready);
            match approval.revise {
                Some(revise) => drop(editor.set_tick(revise.line, !is_ready)),
                None if is_ready => {}
                None => editor
                    .insert_lines_after(approval.ready.line, &["- [x] Needs revision".to_owned()]),
            }
            let (verb, note) = (
                if is_ready { APPROVED } else { "Sent back" },
                note.map(|note| format!(": {note}")),
            );
            let words = format!(
                "{verb} by {} on {}{}",
                project.actor(),
                project.environment.today(),
                note.unwrap_or_default()
            );
            editor.add_bullet(APPROVAL, "Approval", &words);
            Ok(())
        },
    )
}

fn edit(
    project: &Project,
    target: &str,
    verb: &str,
    seen: Option<&str>,
    mode: Mode,
    change: impl FnOnce(&str, &mut Editor) -> Result<()>,
) -> Result<Written> {
    project.write(mode, |snapshot| {
        let path = path_of(project, target)?;
        let before = project.read_as_seen(&path, seen)?;
        let mut editor = Editor::open(&before).map_err(|fault| Error::unreadable(&path, &fault))?;
        change(&path, &mut editor)?;
        let subject = format!(
            "[step] {verb}: {}",
            snapshot.file(&path).map(|file| file.title()).unwrap_or_default()
        );
        let edits = vec![Edit::new(&path, Some(before), Some(editor.into_bytes()))];
        Ok((Change { subject, edits, ..Change::default() }.into(), None, path))
    })
}
