//! Cutting a plan into the sections and stages that are compared.

use std::collections::HashMap;

use super::PartKind;
use super::pairing::Candidate;
use crate::id::Id;
use crate::listed_stages;
use crate::markdown::{Block, Content, Document, Section, text_of_blocks};
use crate::plan::{DECLARATIONS, GOAL_SECTION, outside_stages, stage_sections};
use crate::text::Text;

pub(super) struct Piece {
    pub kind: PartKind,
    pub id: Option<Id>,
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Piece {
    pub fn candidate(&self) -> Candidate {
        let title = if self.kind == PartKind::Goal { "goal" } else { &self.title };
        Candidate { id: self.id, title: title.to_owned(), text: text_of_blocks(&self.blocks) }
    }
}

/// Cuts a plan at each stage and each top-level section, leaving out what is no change of plan:
/// the lines about the version itself, and each stage's `Status`.
pub(super) fn pieces(document: &Document) -> Vec<Piece> {
    let stages: HashMap<usize, (Id, &str)> =
        stage_sections(document).map(|(id, title, section)| (section.start, (id, title))).collect();
    let goal = outside_stages(document, GOAL_SECTION).map(|section| section.start);
    let mut cuts: Vec<&Section> = Vec::new();
    for section in document.body_sections() {
        let is_subsection = cuts.last().is_some_and(|cut| cut.body.contains(&section.start));
        if !is_subsection || stages.contains_key(&section.start) || goal == Some(section.start) {
            cuts.push(section);
        }
    }
    let content = &document.text.content;
    let ends = cuts.iter().map(|cut| cut.start).chain([content.len()]);
    let (mut pieces, mut listed) = (Vec::new(), listed_stages::of(document));
    for (section, end) in std::iter::once(None).chain(cuts.iter().map(Some)).zip(ends) {
        let first_block = || {
            document
                .title()
                .map(|title| title.body.start)
                .or(document.blocks.first().map(|block| block.span.start))
        };
        let span =
            section.map(|section| section.body.start).or_else(first_block).unwrap_or(end).min(end)
                ..end;
        let stage = section.and_then(|section| stages.get(&section.start));
        let fields = document.fields_in(span.clone());
        let left_out = fields.iter().filter(|field| {
            (field.key == "status" && (stage.is_some() || section.is_none()))
                || crate::plan::is_about_version(&field.key)
        });
        let kind = match section {
            _ if stage.is_some() => PartKind::Stage,
            Some(section) if goal == Some(section.start) => PartKind::Goal,
            Some(section) if section.is("constraint") => PartKind::Constraints,
            Some(section) if DECLARATIONS.iter().any(|key| section.is(key)) => continue,
            None if goal.is_none()
                && fields.iter().any(|field| GOAL_SECTION.contains(&field.key.as_str())) =>
            {
                PartKind::Goal
            }
            _ => PartKind::Other,
        };
        let own_stages = listed.take_if(|(_, own)| span.contains(&own.start));
        let mut cuts: Vec<_> = left_out.map(|field| field.own_span()).collect();
        if let Some((_, own)) = &own_stages {
            cuts.retain(|cut| !own.contains(&cut.start));
            cuts.push(own.start..own.end.min(span.end));
            cuts.sort_by_key(|cut| cut.start);
        }
        let blocks = blocks_without(content, span, cuts.into_iter());
        let title =
            stage.map(|(_, title)| *title).or(section.map(|section| section.title.as_str()));
        if stage.is_some() || !blocks.is_empty() {
            pieces.push(Piece {
                kind,
                id: stage.map(|(id, _)| *id),
                title: title.unwrap_or("Introduction").to_owned(),
                blocks,
            });
        }
        let stages = own_stages.into_iter().flat_map(|(stages, _)| stages);
        pieces.extend(stages.map(|stage| Piece {
            kind: PartKind::Stage,
            id: stage.id,
            blocks: stage.blocks(),
            title: stage.title,
        }));
    }
    pieces
}

fn blocks_without(
    content: &str,
    span: std::ops::Range<usize>,
    cuts: impl Iterator<Item = std::ops::Range<usize>>,
) -> Vec<Block> {
    let (mut kept, mut start) = (String::new(), span.start);
    for cut in cuts {
        kept.push_str(&content[start..cut.start.max(start)]);
        let rest = &content[cut.end..span.end];
        let is_whole_line = kept.is_empty() || kept.ends_with('\n');
        let line_end =
            ["\r\n", "\n"].into_iter().find(|line_end| is_whole_line && rest.starts_with(line_end));
        start = cut.end + line_end.map_or(0, str::len);
    }
    kept.push_str(&content[start..span.end]);
    // The rule first keeps a leading `---` in the text from being read as front matter.
    let mut blocks = Document::parse(Text::from(format!("***\n\n{kept}").as_str())).blocks;
    blocks.retain(|block| block.content != Content::Rule);
    blocks
}
