//! A paragraph for each item, with the same fields on its lines.

use super::{Listed, Listing, tables};
use crate::markdown::{Block, Content};

pub(super) fn of(blocks: &[&Block]) -> Option<Listing> {
    let records: Vec<_> =
        blocks.iter().filter_map(|block| Some((block.line, fields(block)?))).collect();
    let (_, model) = records.get(records.len() / 2)?;
    let heads = Vec::from_iter(model.iter().map(|(label, _)| label.clone()));
    let alike = records.iter().filter(|(_, fields)| fields[0].0 == heads[0]);
    let rows = alike.map(|(line, fields)| {
        let value = |head: &String| {
            fields.iter().find(|(label, _)| label == head).map(|(_, value)| value.clone())
        };
        Listed {
            line: *line,
            cells: heads.iter().map(|head| value(head).unwrap_or_default()).collect(),
        }
    });
    let listing = tables::of_rows(heads.clone(), rows);
    (listing.items.len() > 2).then_some(listing)
}

fn fields(block: &Block) -> Option<Vec<(String, String)>> {
    let text = matches!(block.content, Content::Paragraph { .. }).then(|| block.text())?;
    let field = |line: &str| {
        let (label, value) = line.split_once([':', '：']).filter(|(label, _)| label.len() < 40)?;
        Some((label.trim().to_owned(), value.trim().to_owned()))
    };
    text.lines().map(field).collect::<Option<Vec<_>>>().filter(|fields| fields.len() > 1)
}
