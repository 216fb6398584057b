//! What a table inside a verify block is: counts, samples, or labelled statements.

use regex::regex;

use super::counts::{Tally, is_total_name, leading_count};
use super::outline::Grid;
use super::units;

pub(super) enum Reading {
    Samples,
    /// One tally for each column that could hold the counts.
    Counts(Vec<Tally>),
    /// Rows such as `Total items | 30`, as `Total items: 30`.
    Statements(Vec<(u32, String)>),
}

pub(super) fn read(grid: &Grid, is_statement: impl Fn(&str) -> bool) -> Reading {
    let first_head = grid.head.first().map_or("", String::as_str);
    if grid
        .head
        .iter()
        .take(2)
        .any(|head| regex!(r"(?i)^(?:samples?\b|id$|(?:item|row|record) id$)").is_match(head))
    {
        return Reading::Samples;
    }
    if let [(_, cells)] = grid.rows.as_slice()
        && cells.len() > 1
        && cells.iter().all(|cell| leading_count(cell).is_some())
    {
        return Reading::Counts(vec![tally(grid.head.iter().zip(cells))]);
    }
    if let [(line, cells)] = grid.rows.as_slice()
        && grid.head.iter().skip(2).any(|head| is_statement(head) && !is_total_name(head))
    {
        let facts =
            grid.head.iter().zip(cells).map(|(head, cell)| (*line, format!("{head}: {cell}")));
        return Reading::Statements(facts.collect());
    }
    let is_list_of_facts = regex!(r"(?i)^(?:metric|measure|check|field|key|property|what|test)s?$")
        .is_match(first_head)
        || grid.head.get(1).is_some_and(|head| head.eq_ignore_ascii_case("value"))
        || grid.rows.iter().any(|(_, cells)| {
            cells.first().is_some_and(|name| is_statement(name) && !is_total_name(name))
        });
    let columns = count_columns(grid);
    if is_list_of_facts || columns.is_empty() {
        let statements = grid.rows.iter().filter_map(|(line, cells)| {
            Some((*line, format!("{}: {}", cells.first()?, cells.get(1)?)))
        });
        return Reading::Statements(statements.collect());
    }
    let column = |index: usize| {
        let cells =
            grid.rows.iter().filter_map(|(_, cells)| Some((cells.first()?, cells.get(index)?)));
        let unit = grid.head.get(index).and_then(|head| units::noun_in(head));
        Tally { unit: unit.map(str::to_lowercase).filter(|unit| unit != "counts"), ..tally(cells) }
    };
    Reading::Counts(columns.into_iter().map(column).collect())
}

/// The column headed as the counts, or else every column of counts.
fn count_columns(grid: &Grid) -> Vec<usize> {
    let holds_counts = |column: &usize| {
        let counted = grid.rows.iter().filter(|(_, cells)| {
            cells.get(*column).is_some_and(|cell| leading_count(cell).is_some())
        });
        let is_other_measure =
            regex!(r"(?i)%|percent|share|amount|cost|price|time|minutes|hours|size|[$€£]")
                .is_match(&grid.head[*column]);
        counted.count() * 2 >= grid.rows.len().max(1) && !is_other_measure
    };
    let columns: Vec<_> = (1..grid.head.len()).filter(holds_counts).collect();
    let is_headed = |column: &&usize| {
        regex!(r"(?i)^(?:counts?|n|#|number|total|items|rows|records|кол-?во|количество|anzahl|cantidad|nombre|quantidade|qtd\.?|数量|件数)$")
            .is_match(&grid.head[**column])
    };
    // Beside "Rows out", "Rows" is only half of the story.
    let has_output = columns
        .iter()
        .any(|column| regex!(r"(?i)\b(?:out|output|after)$").is_match(&grid.head[*column]));
    let headed = columns.iter().find(is_headed).filter(|_| !has_output);
    headed.map_or(columns.clone(), |column| vec![*column])
}

fn tally<'a>(rows: impl Iterator<Item = (&'a String, &'a String)>) -> Tally {
    let mut tally = Tally::default();
    for (name, cell) in rows {
        let is_part_of_row_above = regex!(r"(?i)^(?:[-–—↳└·]|of which\b)").is_match(name);
        match leading_count(cell) {
            _ if is_part_of_row_above => {}
            Some((count, _)) if is_total_name(name) || name.is_empty() => {
                tally.stated_sum = Some(count.value)
            }
            Some((count, _)) => tally.add(name, &count),
            None if matches!(cell.as_str(), "-" | "–" | "—" | "") => {}
            None => tally.add_item(&format!("{name}: {cell}")),
        }
    }
    tally
}
