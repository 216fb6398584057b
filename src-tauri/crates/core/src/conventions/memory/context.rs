//! `context.md` and `constraints.md`, which every step of a workflow reads.

use baton_formats::words::shortened;
use serde::Serialize;
use specta::Type;

use super::{drafted, markdown_edit, place};
use crate::base::error::Result;
use crate::base::input::required;
use crate::conventions::memory::layout::{CONSTRAINTS, CONTEXTS};
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

const FOCUS: &[&str] = &["currentfocus", "focus"];
const DECISIONS: &[&str] = &["decisionsmade", "decisions"];

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SharedContext")]
pub struct Context {
    pub path: Option<String>,
    pub constraints_path: Option<String>,
    pub task: Option<String>,
    pub focus: Option<String>,
    pub decisions: Vec<String>,
    pub blockers: Vec<String>,
    pub questions: Vec<String>,
    pub constraints: Vec<String>,
}

pub fn show(project: &Project) -> Context {
    let snapshot = project.snapshot();
    let [path, constraints_path] = [CONTEXTS, CONSTRAINTS]
        .map(|places| snapshot.first_of(&places).map(|file| file.path.clone()));
    let [context, constraints] = [&path, &constraints_path]
        .map(|path| project.document(path.as_deref().unwrap_or(CONTEXTS[0])));
    let under = |keys| {
        context.section(keys).map(|section| context.filled_texts(&section.body)).unwrap_or_default()
    };
    let joined = |lines: Vec<String>| Some(lines.join("\n")).filter(|text| !text.is_empty());
    let rules = constraints
        .blocks
        .iter()
        .filter(|block| !matches!(block.content, baton_formats::markdown::Content::Heading { .. }));
    Context {
        task: joined(under(&["task"])).or(context.value("task").map(str::to_owned)),
        focus: joined(under(FOCUS)),
        decisions: under(DECISIONS),
        blockers: under(&["blockers"]),
        questions: under(&["openquestions"]),
        constraints: rules
            .filter(|_| constraints_path.is_some())
            .flat_map(|block| constraints.filled_texts(&block.span))
            .collect(),
        path,
        constraints_path,
    }
}

pub fn decide(project: &Project, text: &str, mode: Mode) -> Result<Written> {
    change(project, "decide", text, mode, |editor| {
        editor.add_bullet(DECISIONS, "Decisions Made", text)
    })
}

pub fn focus(project: &Project, text: &str, mode: Mode) -> Result<Written> {
    change(project, "focus", text, mode, |editor| editor.set_own_text(FOCUS, "Current Focus", text))
}

fn change(
    project: &Project,
    verb: &str,
    text: &str,
    mode: Mode,
    apply: impl FnOnce(&mut baton_formats::markdown::Editor),
) -> Result<Written> {
    let words = required("text", text)?;
    project.write(mode, |snapshot| {
        let edit = markdown_edit(
            project,
            &place(snapshot, &CONTEXTS),
            "# Context\n\n**Last updated:** YYYY-MM-DD\n",
            |editor| {
                apply(editor);
                editor.set_last_updated(project.environment.today());
                Ok(())
            },
        )?;
        drafted(format!("[context] {verb}: {}", shortened(&words, 72)), vec![edit])
    })
}
