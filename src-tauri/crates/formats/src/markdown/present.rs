//! Arranging blocks for a reader, as GitHub does. Rules and edits work on the blocks as they are written.

use std::collections::HashMap;

use regex::regex;

use super::role::Role;
use super::tree::{Block, Content, Item, Run, for_each_run};
use super::{Document, plain};
use crate::{MAX_NESTING, words};

/// The headings that the conventions' templates write, whether or not anybody fills them in.
const TEMPLATE_HEADINGS: &[&str] = &[
    "acceptancecriteria",
    "comments",
    "constraints",
    "context",
    "contextforthenextagent",
    "definitionofdone",
    "description",
    "details",
    "finalsummary",
    "goalofthissession",
    "handoff",
    "handoffnotes",
    "implementationnotes",
    "implementationplan",
    "inputs",
    "notes",
    "openquestions",
    "outputs",
    "risks",
];

/// Folds details, and moves the footnotes to the end.
pub fn present(mut blocks: Vec<Block>) -> Vec<Block> {
    let footnotes = take_footnotes(&mut blocks);
    [fold_details(blocks), footnotes].concat()
}

impl Document {
    /// Its `body`, without the headings of a template that have nothing below them.
    pub fn filled_body(&self) -> Vec<Block> {
        let is_unfilled = |section: &&super::Section| {
            let has_only_guidance = self.text.content[section.body.clone()].contains("<!--");
            self.blocks_in(&section.body).is_empty()
                && (has_only_guidance || TEMPLATE_HEADINGS.contains(&&*words::key(&section.title)))
        };
        let hidden = Vec::from_iter(self.sections.iter().filter(is_unfilled).map(|one| one.start));
        let is_shown = |block: &&Block| hidden.binary_search(&block.span.start).is_err();
        self.body().into_iter().filter(is_shown).cloned().collect()
    }
}

/// Numbers the marks in the order in which they come, and returns their notes as a list under a rule.
/// A note that nothing refers to comes last, so that no text is lost.
pub fn take_footnotes(blocks: &mut Vec<Block>) -> Vec<Block> {
    let label_of = |block: &Block| match (&block.content, block.role()) {
        (Content::Quote { .. }, Some(Role::Footnote { label })) => Some(label.to_lowercase()),
        _ => None,
    };
    let mut notes = Vec::from_iter(blocks.extract_if(.., |block| label_of(block).is_some()));
    if notes.is_empty() {
        return Vec::new();
    }
    let texts: HashMap<_, _> = notes
        .iter()
        .filter_map(|note| Some((label_of(note)?, super::text_of_blocks(body_of(note)))))
        .collect();
    let mut numbers = HashMap::new();
    let mut number = |run: &mut Run| {
        let Some(Role::FootnoteMark { .. }) = run.role() else { return };
        let label = run.text.trim_start_matches("[^").trim_end_matches(']').to_lowercase();
        let Some(note) = texts.get(&label) else { return };
        let next = numbers.len() + 1;
        run.text = format!("[{}]", numbers.entry(label).or_insert(next));
        run.link = Some(Role::FootnoteMark { note: words::shortened(note, 300) }.link());
    };
    for_each_run(blocks, &mut number);
    for_each_run(&mut notes, &mut number);
    notes.sort_by_cached_key(|note| {
        label_of(note).and_then(|label| numbers.get(&label).copied()).unwrap_or(usize::MAX)
    });
    let items = notes.iter().zip(1..).map(|(note, number): (_, u32)| {
        let mut blocks = body_of(note).to_vec();
        if let Some(Content::Paragraph { text }) = blocks.first_mut().map(|one| &mut one.content) {
            text.insert(0, Role::Footnote { label: format!("[{number}]") }.run());
        }
        Item { line: note.line, checked: None, mark: None, blocks }
    });
    let last = |content| Block { line: 0, span: usize::MAX..usize::MAX, mark: None, content };
    vec![last(Content::Rule), last(Content::List { start: Some(1), items: items.collect() })]
}

fn body_of(quote: &Block) -> &[Block] {
    match &quote.content {
        Content::Quote { blocks } => &blocks[1..],
        _ => &[],
    }
}

/// Makes a quote of all that stands between `<details>` and `</details>`, or the end.
pub fn fold_details(blocks: Vec<Block>) -> Vec<Block> {
    fold(blocks, 0)
}

fn fold(blocks: Vec<Block>, depth: usize) -> Vec<Block> {
    let mut folding = Folding { depth, ..Folding::default() };
    for mut block in blocks {
        let inner_depth = depth + folding.open.len() + 1;
        match (block.role(), &mut block.content) {
            (Some(Role::DetailsTags), Content::Paragraph { .. }) => {
                folding.follow_tags(&block);
                continue;
            }
            (_, Content::Quote { blocks }) => *blocks = fold(std::mem::take(blocks), inner_depth),
            (_, Content::List { items, .. }) => {
                for item in items {
                    item.blocks = fold(std::mem::take(&mut item.blocks), inner_depth);
                }
            }
            _ => {}
        }
        folding.push(block);
    }
    while folding.close() {}
    folding.done
}

#[derive(Default)]
struct Folding {
    depth: usize,
    done: Vec<Block>,
    /// The details that have not ended, each with the block that began it and its content so far.
    open: Vec<(Block, Vec<Block>)>,
}

impl Folding {
    fn follow_tags(&mut self, tags: &Block) {
        let pattern =
            regex!(r"(?is)<details\b([^>]*)>|</details\s*>|<summary\b[^>]*>(.*?)</summary\s*>");
        let (html, mut from) = (tags.text(), 0);
        for found in pattern.captures_iter(&html) {
            self.push_words(tags, &html[from..found.get_match().start()]);
            from = found.get_match().end();
            match (found.get(1), found.get(2)) {
                (Some(attributes), _) if self.depth + self.open.len() < MAX_NESTING => {
                    let is_open = regex!(r"(?i)(?:^|\s)open\b").is_match(attributes.as_str());
                    let label = Role::Details { is_open }.label("Details", tags.line);
                    let start = Block { content: Content::Rule, span: tags.span.clone(), ..*tags };
                    self.open.push((start, vec![label]));
                }
                (Some(_), _) => {}
                (_, Some(summary)) => self.summarise(tags, summary.as_str()),
                _ => drop(self.close()),
            }
        }
        self.push_words(tags, &html[from..]);
    }

    fn summarise(&mut self, tags: &Block, html: &str) {
        let words = plain(&words::one_line(&without_styling(html)));
        match self.open.last_mut().map(|(_, blocks)| &mut blocks[..]) {
            Some([label]) => {
                if let Some(role) = label.role().filter(|_| !words.is_empty()) {
                    *label = role.label(&words, tags.line);
                }
            }
            _ => self.push_words(tags, html),
        }
    }

    fn push_words(&mut self, tags: &Block, html: &str) {
        let words = without_styling(html);
        if !words.trim().is_empty() {
            let content = Content::Paragraph { text: vec![Run::plain(words.trim())] };
            self.push(Block { content, span: tags.span.clone(), ..*tags });
        }
    }

    fn push(&mut self, block: Block) {
        self.open.last_mut().map_or(&mut self.done, |(_, blocks)| blocks).push(block);
    }

    /// False if none is open.
    fn close(&mut self) -> bool {
        let Some((start, blocks)) = self.open.pop() else { return false };
        self.push(Block { content: Content::Quote { blocks }, ..start });
        true
    }
}

/// Any other tag stays, as text.
fn without_styling(html: &str) -> String {
    regex!(r"(?i)</?(?:b|i|em|strong|code|p|h[1-6]|br ?/?)>").replace_all(html, "").into_owned()
}
