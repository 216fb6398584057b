//! A web address that stands in a text as it is becomes a link, where the format has links.

use baton_core::export::{Part, Summary};
use baton_core::formats::markdown::{Link, Run, for_each_text};
use linkify::{LinkFinder, LinkKind};

pub fn linked(summary: &Summary) -> Summary {
    let mut summary = summary.clone();
    let parts = summary.sections.iter_mut().flat_map(|section| &mut section.parts);
    let texts = parts.filter_map(|part| match part {
        Part::Text { blocks } => Some(blocks),
        _ => None,
    });
    for blocks in texts.chain([&mut summary.cover_note]) {
        for_each_text(blocks, &mut |runs| *runs = runs.drain(..).flat_map(split).collect());
    }
    summary
}

fn split(run: Run) -> Vec<Run> {
    if run.link.is_some() || !run.text.contains("://") {
        return vec![run];
    }
    let piece = |span: linkify::Span| Run {
        text: span.as_str().to_owned(),
        link: span
            .kind()
            .and_then(|_| Link::classify(span.as_str()))
            .filter(|link| matches!(link, Link::Web(_))),
        ..run
    };
    LinkFinder::new().kinds(&[LinkKind::Url]).spans(&run.text).map(piece).collect()
}
