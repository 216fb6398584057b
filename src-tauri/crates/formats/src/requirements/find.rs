//! Gathering each requirement's lines.

use regex::regex;

use super::Requirement;
use super::definition::{Definition, Form, definitions};
use crate::markdown::scan::{Line, Scan, bullet_length, heading_on};
use crate::markdown::{self, Link, for_each_run, text_of_blocks};
use crate::text::{Text, indent_of, with_line_feeds};
use crate::words::one_line;

/// The definitions with an ID, in order: bullets, paragraphs, headings and table rows that start
/// with one. A definition inside another is no part of the outer one's text.
pub fn find(text: &Text) -> Vec<Requirement> {
    let source = with_line_feeds(&text.content);
    let scan = Scan::of(&source);
    // One mistyped fence must not hide every requirement below it.
    let is_code = |line: &Line| line.is_fenced && scan.open_fence.is_none_or(|at| line.number < at);
    let visible =
        scan.lines.iter().map(|line| if is_code(line) || line.is_comment { "" } else { line.text });
    let visible: Vec<_> = visible.collect();
    let mut found: Vec<Gathered> = Vec::new();
    let (mut open, mut follows_gap) = (Vec::<usize>::new(), true);
    for ((source, line), definition) in scan.lines.iter().zip(&visible).zip(definitions(&visible)) {
        let written = source.text;
        let is_gap = line.trim().is_empty();
        let is_wrapped = !follows_gap && definition.is_none() && is_prose(line);
        let ends = |index: &mut usize| !continues(found[*index].definition.form, line, is_wrapped);
        while open.pop_if(|index| !is_gap && ends(index)).is_some() {}
        if let Some(definition) = definition {
            let markdown = match definition.form {
                Form::Row => cells(&written[definition.start..]),
                _ => written[definition.start..].to_owned(),
            };
            let gap = if matches!(definition.form, Form::Heading { .. }) { "\n" } else { "" };
            open.push(found.len());
            found.push(Gathered { definition, line: source.number, markdown: markdown + gap });
        } else if let Some(index) = open.last() {
            // Fenced code and comments look like gaps. They belong to what they are indented under.
            let own = &mut found[*index];
            let is_outside = match own.definition.form {
                Form::Bullet { indent } => indent_of(written) <= indent,
                form => form == Form::Row,
            };
            own.markdown
                .extend(["\n", if is_gap && is_outside { "" } else { written.trim_start() }]);
        }
        follows_gap = is_gap;
    }
    found.into_iter().map(Gathered::into_requirement).collect()
}

struct Gathered {
    definition: Definition,
    line: u32,
    markdown: String,
}

impl Gathered {
    fn into_requirement(self) -> Requirement {
        let text = plain_text(&self.markdown);
        let (before, after) = text.split_once(&self.definition.label).unwrap_or(("", &text));
        // An ID that is struck out must not read as the requirement did before.
        let struck = if before.contains("~~") { "~~" } else { "" };
        let separator = regex!(r"^\]?\s*(?:[:：–—|]|[-.]\s)?\s*");
        Requirement::new(
            self.definition.id,
            self.line,
            format!("{struck}{}", separator.replace(after, "")),
        )
    }
}

fn continues(form: Form, line: &str, is_wrapped: bool) -> bool {
    let heading = heading_on(line);
    match form {
        Form::Heading { level } => heading.is_none_or(|(below, _)| below > level),
        _ if heading.is_some() => false,
        Form::Bullet { indent } => is_wrapped || indent_of(line) > indent,
        Form::Paragraph { indent } => {
            let starts_list = bullet_length(line).is_some() && indent_of(line) == indent;
            is_wrapped || starts_list || indent_of(line) > indent
        }
        Form::Row => false,
    }
}

/// Whether it can be the rest of the line above it.
fn is_prose(line: &str) -> bool {
    bullet_length(line).is_none() && !regex!(r"^\s*(?:[|>]|[-*_]{3,}\s*$)").is_match(line)
}

/// A row's cells, however they are padded.
fn cells(row: &str) -> String {
    let row = row.trim_end().trim_end_matches('|').replace("\\|", "&#124;");
    row.split('|').map(str::trim).collect::<Vec<_>>().join(" | ")
}

/// A link's target and a strike-through change the meaning, so they stay. Emphasis and boxes go.
pub(crate) fn plain_text(markdown: &str) -> String {
    let mut blocks = markdown::blocks_of(markdown).unwrap_or_default();
    if blocks.is_empty() {
        return one_line(markdown);
    }
    for_each_run(&mut blocks, &mut |run| {
        if let Some(Link::Web(target) | Link::File(target) | Link::Image(target)) = &run.link
            && *target != run.text
        {
            run.text = format!("{} ({target})", run.text);
        }
        if run.style.struck {
            run.text = format!("~~{}~~", run.text);
        }
    });
    let text = text_of_blocks(&blocks).replace("~~~~", "");
    text.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
