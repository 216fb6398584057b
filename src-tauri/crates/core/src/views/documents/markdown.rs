//! A Markdown file cut into its header, its text and its verify blocks.

use baton_formats::markdown::{
    Block, Content, Document, fold_details, for_each_block, take_footnotes,
};
use serde::Serialize;
use specta::Type;

use super::{Body, tables};
use crate::model::evidence::Evidence;
use crate::registry;
use crate::workspace::links::resolve_links;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct HeaderField {
    pub label: String,
    pub value: String,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Segment {
    pub blocks: Vec<Block>,
    /// Set where the blocks are a verify block.
    pub evidence: Option<Evidence>,
}

pub(super) fn body(project: &Project, path: &str, document: &Document) -> Body {
    let mut unplaced =
        registry::ALL.iter().flat_map(|one| one.evidence(project, path, document)).peekable();
    let mut segments: Vec<Segment> = Vec::new();
    let mut blocks = document.filled_body();
    let footnotes = take_footnotes(&mut blocks);
    for block in blocks.into_iter().chain(footnotes) {
        let mut is_label = false;
        while let Some(evidence) =
            unplaced.next_if(|evidence| evidence.block.span.start < block.span.end)
        {
            is_label = matches!(block.content, Content::Heading { .. })
                && block.span.start == evidence.block.span.start;
            segments.push(Segment { blocks: Vec::new(), evidence: Some(evidence) });
        }
        let holds_it = |segment: &Segment| {
            segment
                .evidence
                .as_ref()
                .is_none_or(|evidence| block.span.start < evidence.block.span.end)
        };
        match segments.last_mut().filter(|segment| holds_it(segment)) {
            Some(_) if is_label => {}
            Some(segment) => segment.blocks.push(block),
            None => segments.push(Segment { blocks: vec![block], evidence: None }),
        }
    }
    segments
        .extend(unplaced.map(|evidence| Segment { blocks: Vec::new(), evidence: Some(evidence) }));
    for segment in &mut segments {
        segment.blocks = fold_details(std::mem::take(&mut segment.blocks));
        for_each_block(&mut segment.blocks, &mut |block| {
            if let Content::Table { table } = &mut block.content {
                *table = tables::first_page(table);
            }
        });
        resolve_links(project, path, &mut segment.blocks);
        document.show_typed_as_prose(&mut segment.blocks);
    }
    let header = document.header.iter().filter_map(|field| {
        Some(HeaderField { label: field.label.clone(), value: field.filled()?.to_owned() })
    });
    Body::Markdown { header: header.collect(), segments }
}
