//! A diff's summary: what changed, and whether the author said so.

use super::blocks::marked_words;
use super::declared::Declaration;
use super::{Change, Part, PartKind, Point};
use crate::markdown::{Content, Mark, for_each_run, text_of_blocks};

pub(super) fn points(
    part: &Part,
    title: &str,
    index: u32,
    declaration: &Declaration,
) -> Vec<Point> {
    let point = |label: String, change, is_declared: bool| Point {
        label,
        change,
        is_undeclared: !is_declared,
        part: index,
    };
    let changed = marked_words(&part.blocks).join(" ");
    let names_date = regex::regex!(
        r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b|[0-9]{4}-[0-9]{2}|^[0-9]{1,2}(?:st|nd|rd|th)? [0-9]{1,2}(?:st|nd|rd|th)?$"
    );
    let deadline =
        if names_date.is_match(&changed) { "deadline date due extended postponed" } else { "" };
    match (part.kind, part.id) {
        _ if part.change == Change::Same => Vec::new(),
        (PartKind::Goal, _) => vec![point(
            "Goal".into(),
            part.change,
            declaration.mentions(&format!("goal target {deadline} {changed}")),
        )],
        (PartKind::Stage, Some(id)) => {
            let is_named =
                [Some(id), part.was].into_iter().flatten().any(|id| declaration.names_stage(id));
            let is_declared = part.change == Change::Moved
                || is_named
                || declaration.mentions(&format!("{title} {changed}"));
            vec![point(format!("{id} {title}"), part.change, is_declared)]
        }
        (PartKind::Constraints, _) => {
            let constraints = part.blocks.iter().flat_map(|block| match &block.content {
                Content::List { items, .. } => items
                    .iter()
                    .map(|item| (item.mark.or(block.mark), item.blocks.as_slice()))
                    .collect(),
                _ => vec![(block.mark, std::slice::from_ref(block))],
            });
            let points = constraints.filter(|(_, blocks)| !marked_words(blocks).is_empty()).map(
                |(mark, blocks)| {
                    let mut current = blocks.to_vec();
                    for_each_run(&mut current, &mut |run| {
                        if mark.is_none() && run.mark == Some(Mark::Removed) {
                            run.text.clear()
                        }
                    });
                    let text = text_of_blocks(&current);
                    let label = text
                        .split_once(':')
                        .map(|(label, _)| label)
                        .filter(|label| label.len() <= 30);
                    let opening = || {
                        format!(
                            "“{}…”",
                            text.split_whitespace().take(4).collect::<Vec<_>>().join(" ")
                        )
                    };
                    let change = mark.map_or(Change::Changed, |mark| {
                        if mark == Mark::Added { Change::Added } else { Change::Removed }
                    });
                    let telling = format!(
                        "constraints {} {}",
                        label.unwrap_or_default(),
                        marked_words(blocks).join(" ")
                    );
                    point(
                        label.map_or_else(opening, str::to_owned),
                        change,
                        declaration.mentions(&telling),
                    )
                },
            );
            points.collect()
        }
        _ => vec![point(title.to_owned(), part.change, true)],
    }
}
