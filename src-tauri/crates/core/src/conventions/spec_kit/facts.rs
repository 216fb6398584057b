//! What one file of a feature says.

use baton_formats::checklist::{self, Checkbox};
use baton_formats::markdown::{self, Document};
use baton_formats::requirements::{self, Requirement};
use baton_formats::text::Text;
use baton_formats::words::{is_placeholder, one_line, shortened};
use baton_formats::{Diagnostic, Located, json, version};
use serde::{Deserialize, Serialize};

use super::layout::{SPEC, TASKS};

use crate::model::item::Tally;
use crate::workspace::file::Facts;

/// The spec, the plan, the tasks or a checklist.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Part {
    /// The feature's title, as this file gives it.
    pub name: Option<String>,
    pub version: String,
    pub boxes: Tally,
    /// The boxes that are in no count, such as `[~]`, each with its line.
    pub unclear: Vec<(u32, String)>,
    /// Why some boxes may be missing from that count.
    pub doubt: Option<Diagnostic>,
    pub questions: Vec<Located<String>>,
    /// Those that the spec defines, without their text.
    pub requirements: Vec<Requirement>,
    /// The lines of the task list that may cite one.
    pub citing: String,
}

/// The folder of the feature in hand.
#[derive(Serialize, Deserialize)]
pub(super) struct Pointer(pub String);

impl Facts for Part {
    const NAME: &'static str = "spec-kit-part";
}

impl Facts for Pointer {
    const NAME: &'static str = "spec-kit-pointer";
}

impl Part {
    /// `name` is the file's path within its feature.
    pub fn of(name: &str, document: &Document) -> Self {
        let (text, list) = (&document.text, checklist::read(&document.text));
        let citing = text.content.lines().filter(|line| name == TASKS && line.contains("R-"));
        Self {
            name: document.title().and_then(|title| feature_name(&title.title)),
            version: version::of_file(text.content.as_bytes()),
            boxes: tally(&list.boxes),
            unclear: if name == TASKS { checklist::unclear_boxes(text) } else { Vec::new() },
            doubt: list.diagnostics.into_iter().next(),
            questions: open_questions(document),
            requirements: if name == SPEC { requirements_in(text) } else { Vec::new() },
            citing: citing.collect::<Vec<_>>().join("\n"),
        }
    }
}

impl Pointer {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let object = json::read_object(&Text::decode(bytes).ok()?).ok()?;
        Some(Self(object.get("feature_directory")?.as_str()?.replace('\\', "/")))
    }
}

/// Spec Kit knows no other mark, so a box with one is neither open nor done.
pub(super) fn is_task(found: &Checkbox) -> bool {
    found.mark == ' ' || found.is_ticked()
}

/// Such as `T012`.
pub(super) fn id_of(found: &Checkbox) -> Option<String> {
    let first = found.text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())?;
    first.strip_prefix('T')?.starts_with(|c: char| c.is_ascii_digit()).then(|| first.to_owned())
}

pub(super) fn tally(boxes: &[Checkbox]) -> Tally {
    Tally::of(boxes.iter().filter(|found| is_task(found)).map(Checkbox::is_ticked))
}

fn feature_name(heading: &str) -> Option<String> {
    const LABELS: [&str; 5] = [
        "feature specification",
        "specification",
        "implementation plan",
        "implementation tasks",
        "tasks",
    ];
    let is_label = |text: &str| LABELS.iter().any(|label| text.trim().eq_ignore_ascii_case(label));
    let name = match heading.split_once([':', '：']) {
        Some((label, name)) if is_label(label) => name,
        _ => heading,
    };
    let is_unfilled = name.trim().starts_with("[FEATURE") || is_placeholder(name) || is_label(name);
    (!is_unfilled).then(|| one_line(name))
}

/// Stories and success criteria have IDs too, but a task is not expected to cite them by those.
fn requirements_in(text: &Text) -> Vec<Requirement> {
    let all = requirements::find(text).into_iter();
    let own = all.filter(|one| one.id.starts_with("FR-") || one.id.starts_with("NFR-"));
    own.map(|one| Requirement::new(one.id, one.line, "")).collect()
}

/// A marker in code is only spoken of, as in the template's own instructions.
fn open_questions(document: &Document) -> Vec<Located<String>> {
    const MARKER: &str = "[NEEDS CLARIFICATION:";
    let mut questions = Vec::new();
    if !document.text.content.contains(MARKER) {
        return questions;
    }
    markdown::for_each_block(&mut document.blocks.clone(), &mut |block| {
        let words: String = match &block.content {
            markdown::Content::Paragraph { text } | markdown::Content::Heading { text, .. } => {
                text.iter().filter(|run| !run.style.code).map(|run| run.text.as_str()).collect()
            }
            markdown::Content::Table { .. } => block.text(),
            _ => return,
        };
        let asked = words.split(MARKER).skip(1).filter_map(|rest| rest.split(']').next());
        questions
            .extend(asked.map(|words| Located { value: shortened(words, 300), line: block.line }));
    });
    questions
}
