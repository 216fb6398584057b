//! Mermaid diagrams. Only the window can draw them, so any other export gives their source, with a label.

use baton_core::formats::markdown::{Block, Content, Link, Role, Run, for_each_block};
use serde::Deserialize;
use specta::Type;

#[derive(Debug, Clone, Deserialize, Type)]
pub struct DrawnDiagram {
    pub source: String,
    /// The `data:` address of a picture at twice its size.
    pub picture: Option<String>,
    /// Why there is none.
    pub fault: Option<String>,
}

pub fn place(blocks: &mut [Block], drawn: &[DrawnDiagram]) {
    let mut is_labelled = false;
    for_each_block(blocks, &mut |block| {
        let is_diagram = block.role() == Some(Role::Language { language: "mermaid".to_owned() });
        // The source is visited again inside the quote that labels it.
        if !is_diagram || std::mem::take(&mut is_labelled) {
            return;
        }
        let source = block.text();
        let own = drawn.iter().find(|one| one.source == source);
        let paragraph = |run| Content::Paragraph { text: vec![run] };
        if let Some(picture) = own.and_then(|one| one.picture.clone()) {
            block.content =
                paragraph(Run { link: Some(Link::Image(picture)), ..Run::plain("Diagram") });
            return;
        }
        let why = own.and_then(|one| one.fault.as_deref()).unwrap_or("Baton's window can draw it.");
        let label = Run::plain(format!("This is the source of a Mermaid diagram. {why}"));
        let label = Block { content: paragraph(label), ..block.clone() };
        block.content = Content::Quote { blocks: vec![label, block.clone()] };
        is_labelled = true;
    });
}
