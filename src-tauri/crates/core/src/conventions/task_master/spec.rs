//! The file of tasks as a spec: each task is a section of it, and a requirement.

use baton_formats::Diagnostic;
use baton_formats::markdown::{Block, Content, Document, text_of_blocks};
use baton_formats::requirements::Requirement;
use baton_formats::text::Text;

use super::tasks::{Tag, Tags, Task};
use super::text::{Texts, blocks_in};
use crate::report::text::{bold, heading, plain};

/// What a task asks for. Its details are left out, since agents log their progress there.
pub(super) fn requirements(text: &Text) -> Vec<Requirement> {
    let requirement = |texts: &Texts, tag: &Tag, position: usize, task: &Task| {
        let value = texts.value_at(tag, position);
        let asked =
            ["description", "testStrategy"].map(|key| text_of_blocks(&blocks_in(&value[key])));
        let words = format!("{}\n{}", task.title, asked.join("\n"));
        Requirement::new(tag.id_of(&task.id), task.line, words.trim())
    };
    map_tasks(text, requirement).unwrap_or_default()
}

pub(super) fn document(text: &Text) -> Document {
    let section = |texts: &Texts, tag: &Tag, position: usize, task: &Task| {
        let title = plain(format!("Task {}: {}", tag.id_of(&task.id), task.title));
        let own = texts.blocks_at(tag, position).into_iter().map(without_heading);
        Vec::from_iter(std::iter::once(Block { line: task.line, ..heading(title) }).chain(own))
    };
    let mut document = Document::read(b"");
    match map_tasks(text, section) {
        Ok(sections) => document.blocks = sections.concat(),
        Err(fault) => document.diagnostics.push(fault),
    }
    document
}

/// A list that cannot be read fails it all, or its tasks would seem to have been removed.
fn map_tasks<T>(
    text: &Text,
    each: impl Fn(&Texts, &Tag, usize, &Task) -> T,
) -> Result<Vec<T>, Diagnostic> {
    let (Tags(tags), texts) = (Tags::read(text.content.as_bytes())?, Texts::of(text)?);
    tags.iter().find_map(|tag| tag.fault.clone()).map_or(Ok(()), Err)?;
    let tasks = tags.iter().flat_map(|tag| tag.tasks.iter().enumerate().map(move |own| (tag, own)));
    Ok(tasks.map(|(tag, (position, task))| each(&texts, tag, position, task)).collect())
}

/// A changed section called “Details” would not say whose they are.
fn without_heading(block: Block) -> Block {
    match block.content {
        Content::Heading { .. } => bold(block.text()).paragraph(),
        _ => block,
    }
}
