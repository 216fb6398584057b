//! Cutting any document at its headings, and finding each section's old self.

use std::cell::OnceCell;
use std::collections::HashMap;

use regex::regex;

use super::Vocabulary;
use super::pairs::Pairs;
use crate::markdown::{Block, Content, Document, Run, text_of, text_of_blocks};
use crate::words::one_line;
use crate::yaml::FrontMatter;

/// Sections at least this alike are one section, whatever their headings.
const SAME_SECTION: f32 = 0.5;

#[derive(Default)]
pub(super) struct Section<'a> {
    pub level: u8,
    pub line: u32,
    pub title: &'a [Run],
    /// The title without its number.
    pub name: String,
    pub number: String,
    pub blocks: Vec<Block>,
    parent: Option<usize>,
    /// Its words, and the names and words of its subsections.
    text: String,
    vocabularies: OnceCell<[Vocabulary; 2]>,
}

/// The first is what stands above the first heading, even if that is nothing.
pub(super) fn sections(document: &Document) -> Vec<Section<'_>> {
    let blocks = front_matter(document).into_iter().collect();
    let mut sections = vec![Section { line: 1, blocks, ..Section::default() }];
    let mut open: Vec<usize> = Vec::new();
    for block in document.blocks.iter().filter(|block| block.content != Content::Rule) {
        let Content::Heading { level, text: title } = &block.content else {
            sections[open.last().copied().unwrap_or(0)].blocks.push(block.clone());
            continue;
        };
        open.retain(|index| sections[*index].level < *level);
        let (name, number) = name_and_number(&one_line(&text_of(title)));
        let (level, line, parent) = (*level, block.line, open.last().copied());
        open.push(sections.len());
        sections.push(Section { level, line, title, name, number, parent, ..Section::default() });
    }
    for index in 0..sections.len() {
        let text = one_line(&text_of_blocks(&sections[index].blocks));
        let (with_name, mut outer) =
            (format!("\n{}\n{text}", sections[index].name), sections[index].parent);
        while let Some(parent) = outer {
            sections[parent].text.push_str(&with_name);
            outer = sections[parent].parent;
        }
        sections[index].text = text;
    }
    sections
}

/// Content decides before a number does, so that an inserted section is one addition. A heading
/// that occurs many times goes with the section that it is under.
pub(super) fn pair(old: &[Section], new: &[Section]) -> Pairs {
    let mut pairs = Pairs::new(old.len(), new.len());
    pairs.join(0, 0);
    let [old_names, new_names] = [old, new].map(unique_names);
    pairs.join_equal(|at| old_names[at], |at| new_names[at]);
    for level in 1..=6 {
        let parents = pairs.old_of.clone();
        let is_due = |at: usize| new[at].level == level;
        // The old index of a new section's parent, or `None` while that has no counterpart.
        let parent_of =
            |at: usize| new[at].parent.map_or(Some(None), |parent| parents[parent].map(Some));
        let due = |at: usize| is_due(at).then(|| Some((parent_of(at)?, &new[at]))).flatten();
        pairs.join_equal(
            |at| Some((old[at].parent, &old[at].name, &old[at].text)),
            |at| due(at).map(|(parent, own)| (parent, &own.name, &own.text)),
        );
        pairs.join_equal(
            |at| old[at].number.is_empty().then(|| (old[at].parent, &old[at].name)),
            |at| due(at).map(|(parent, own)| (parent, &own.name)),
        );
        // Under a new parent, a familiar heading is only the old one if its words are too.
        let is_settled =
            |at: usize| is_due(at) && (parent_of(at).is_some() || new_names[at].is_some());
        pairs.join_alike(SAME_SECTION, is_settled, |from, to| old[from].likeness(&new[to]));
        pairs.join_equal(
            |at| Some((old[at].parent, &old[at].name, &old[at].number)),
            |at| due(at).map(|(parent, own)| (parent, &own.name, &own.number)),
        );
    }
    pairs.join_equal(|at| old[at].content(), |at| new[at].content());
    pairs
}

impl Section<'_> {
    fn content(&self) -> Option<(&str, &str)> {
        (!self.text.is_empty()).then_some((&self.name, &self.text))
    }

    fn likeness(&self, other: &Self) -> f32 {
        let [[name, text], [other_name, other_text]] = [self, other].map(|section| {
            section
                .vocabularies
                .get_or_init(|| [&section.name, &section.text].map(|words| Vocabulary::of(words)))
        });
        match self.text.is_empty() && other.text.is_empty() {
            true => name.likeness(other_name),
            false => 0.3 * name.likeness(other_name) + 0.7 * text.likeness(other_text),
        }
    }
}

/// Each section's name, if no other section has it.
fn unique_names<'a>(sections: &'a [Section]) -> Vec<Option<&'a str>> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    sections.iter().for_each(|section| *counts.entry(&section.name).or_default() += 1);
    let is_unique = |own: &Section| own.level > 0 && counts[own.name.as_str()] == 1;
    sections.iter().map(|own| is_unique(own).then_some(own.name.as_str())).collect()
}

/// Splits `2.1 Scope`, `3. Risks`, `Phase 2: Build` or `Requirement 4`.
fn name_and_number(title: &str) -> (String, String) {
    let numbered = regex!(
        r"(?x) ^([0-9]+(?:\.[0-9]+)+\.? | [0-9]+[.):])\s
        | ^(?:[^\s0-9]+\s){1,3} ([0-9]+(?:\.[0-9]+)*[a-z]?) (?:[:.)]\s | \s[-–—(] | :?$)"
    );
    match numbered.captures(title).and_then(|found| found.get(1).or(found.get(2))) {
        Some(number) => {
            let name = [&title[..number.start()], &title[number.end()..]].concat();
            (one_line(&name), number.as_str().to_owned())
        }
        None => (title.to_owned(), String::new()),
    }
}

fn front_matter(document: &Document) -> Option<Block> {
    let span = FrontMatter::of(&document.visible).filter(|found| found.end.is_some())?.yaml;
    let text = vec![Run::plain(document.visible[span.clone()].trim_end().replace('\r', ""))];
    let line = document.lines.number_at(span.start);
    Some(Block { line, span, mark: None, content: Content::Code { text } })
}
