//! A web address that stands in a text as it is becomes a link, where the format has links.

use baton_core::formats::markdown::{Block, Link, Run, for_each_text};
use linkify::{LinkFinder, LinkKind};

pub fn link(blocks: &mut [Block]) {
    for_each_text(blocks, &mut |runs| *runs = runs.drain(..).flat_map(split).collect());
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
