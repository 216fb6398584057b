//! A convention's part of a summary.

use baton_formats::markdown::Block;

use crate::report::model::{Bar, Section};
use crate::report::text;
use crate::report::text::Line;

#[derive(Default)]
pub(crate) struct Contribution {
    /// It stands in where no convention states a goal.
    pub task: Option<String>,
    pub bars: Vec<Bar>,
    pub finished: Vec<Line>,
    pub next: Vec<Line>,
    /// Each with whether it says that a result failed a check.
    pub risks: Vec<(Line, bool)>,
    pub plan_changes: Vec<Line>,
    /// The paths of notes that a section repeats, and that need not be listed again.
    pub told: Vec<String>,
    sections: Vec<(Slot, Section)>,
}

/// Where a section goes. Each audience has its own order of these, and leaves some out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    /// What one item is, and what to do about it.
    Assignment,
    /// Takes the assignment's place when no item is free.
    Idle,
    /// What came of that item.
    Outcome,
    Feedback,
    Constraints,
    Context,
    WorkSoFar,
    RestOfItem,

    OneByOne,
    CurrentTask,
    Decisions,
    Messages,
    LastHandoff,
    Schedules,
    Memory,
}

impl Contribution {
    /// Sections with one slot and one title become one.
    pub fn add(&mut self, slot: Slot, section: Section) {
        match self
            .sections
            .iter_mut()
            .find(|(own, other)| *own == slot && other.title == section.title)
        {
            Some((_, other)) if slot != Slot::Memory => other.parts.extend(section.parts),
            _ => self.sections.push((slot, section)),
        }
    }

    /// A section of text, with the command that prints it whole.
    pub fn add_text(
        &mut self,
        slot: Slot,
        title: &str,
        blocks: impl IntoIterator<Item = Block>,
        command: &str,
    ) {
        let section = Section::new(title, blocks).whole_from(command);
        if !section.parts.is_empty() {
            self.add(slot, section);
        }
    }

    pub fn add_risk(&mut self, about: String, what: impl AsRef<str>, has_failed: bool) {
        self.risks.push((text::bold(about + ":").then(Some(what)), has_failed));
    }

    pub fn take(&mut self, slot: Slot) -> Vec<Section> {
        self.sections.extract_if(.., |(own, _)| *own == slot).map(|(_, section)| section).collect()
    }
}
