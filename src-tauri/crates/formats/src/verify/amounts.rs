//! Percentages and column sums.

use regex::regex;

use super::claims::Claims;
use super::counts::{is_total_name, leading_count};
use super::outline::{Entry, Grid, all_of, label_and_value, outside_brackets, split_outside};
use super::{Fault, FaultKind, Grouping, vocabulary};
use crate::listing::labels::{names_head, words_of};
use crate::listing::{Holds, Listing, is_average_word, is_total_word};
use crate::words::number;

/// Shares that are not their count's, of any whole that the block has.
pub(super) fn wrong_percentages(
    entries: &[Entry],
    claims: &Claims,
    groupings: &[Grouping],
) -> Vec<Fault> {
    let buckets = || groupings.iter().flat_map(|grouping| &grouping.buckets);
    let wholes: Vec<_> = groupings
        .iter()
        .map(|one| one.sum)
        .chain(claims.totals.iter().map(|total| total.count))
        .filter(|whole| *whole > 0)
        .collect();
    let inline = regex!(
        r"(?:^|[^0-9.,])([0-9][0-9,]*)(?:(?: of | ?/ ?)[0-9]+)?(?: [\p{L}-]+){0,3}(?: ?[(,=—–/|]| -| ≈)? ?[~≈]?\b([0-9]{1,3}(?:[.,][0-9]+)?) ?%(.{0,3}\p{L})?"
    );
    let mut stated: Vec<(u64, String)> = Vec::new();
    for entry in all_of(entries)
        .into_iter()
        .filter(|entry| !vocabulary::names_context(label_and_value(&entry.text).0))
    {
        let is_bare = |found: &regex::Captures| {
            found.get(3).is_none_or(|rest| rest.as_str().starts_with([')', ',', ';', '.']))
        };
        let pairs = inline.captures_iter(&entry.text).filter(|found| {
            is_bare(found)
                && found
                    .get(1)
                    .zip(found.get(2))
                    .is_some_and(|(count, share)| count.end() < share.start())
        });
        stated.extend(pairs.filter_map(|found| {
            Some((found[1].replace(',', "").parse().ok()?, found[2].to_owned()))
        }));
        let Some(grid) = &entry.table else { continue };
        let is_share = |head: &String| {
            regex!(r"(?i)^\W*(?:%|(?:share|percent\w*|pct|доля|процент|anteil|prozent|porcent\w+|pourcent\w+|part|proportion|占比|比例|割合|比率|構成比)\b)").is_match(head)
        };
        let share = grid.head.iter().position(is_share).filter(|_| grid.head.len() <= 4);
        for (_, cells) in &grid.rows {
            let count = cells
                .iter()
                .skip(1)
                .find_map(|cell| leading_count(cell))
                .map(|(count, _)| count.value);
            let percent = share.and_then(|at| {
                Some(regex!(r"[0-9]+(?:[.,][0-9]+)?").find(cells.get(at)?)?.as_str().to_owned())
            });
            stated.extend(count.zip(percent));
            let own = cells.iter().filter_map(|cell| inline.captures(cell));
            stated.extend(
                own.filter_map(|found| Some((found[1].parse().ok()?, found[2].to_owned()))),
            );
        }
    }
    let is_wrong = |(count, percent): &&(u64, String)| {
        let value: f64 = percent.replace(',', ".").parse().unwrap_or(0.0);
        // Cutting off, and rounding so that the shares make 100, both stay within one last digit.
        let step = 0.1f64.powi(percent.split(['.', ',']).nth(1).map_or(0, str::len) as i32);
        let parents =
            buckets().filter(|bucket| !bucket.parts.is_empty()).map(|bucket| bucket.count);
        let fits = |whole: u64| (100.0 * *count as f64 / whole as f64 - value).abs() < step * 0.999;
        buckets().any(|bucket| bucket.count == *count)
            && !wholes.iter().copied().chain(parents).any(fits)
    };
    let fault = |(count, percent): &(u64, String)| {
        let whole = groupings
            .iter()
            .find(|one| one.buckets.iter().any(|bucket| bucket.count == *count))
            .and_then(|one| one.expected)
            .unwrap_or(1)
            .max(1);
        let message = format!(
            "{} of {} is {:.0}%, not {percent}%",
            number(*count),
            number(whole),
            100.0 * *count as f64 / whole as f64
        );
        Fault::new(FaultKind::Percentage, message, Vec::new())
    };
    stated.iter().filter(is_wrong).map(fault).collect()
}

/// The column whose sum a statement gives, such as Points for "Total points: 29".
pub(super) fn column_summed_by(label: &str, listing: &Listing) -> Option<usize> {
    let says_sum =
        regex!(r"(?i)tota|\bsum|\bs[ou]mm?[ae]|gesamt|итог|всего|сумм|общ|总|合计|合計|総")
            .is_match(label);
    let is_other_figure = regex!(r"(?i)aver|mean|median|\bmax|\bmin\b|\bper\b|\bby\b")
        .is_match(label)
        || vocabulary::names_context(label);
    let columns = (0..listing.columns.len())
        .filter(|at| *at != listing.id_column && listing.columns[*at].holds == Holds::Value);
    let mut numeric =
        columns.filter(|at| says_sum && !is_other_figure && !column_sum(listing, *at).is_empty());
    let is_in_a_word = |head: &str| {
        head.len() > 3
            && !is_total_word(head)
            && label
                .to_lowercase()
                .contains(&head.split([' ', '(', ',']).next().unwrap_or(head).to_lowercase())
    };
    numeric.find(|at| {
        names_head(label, &listing.columns[*at].head) || is_in_a_word(&listing.columns[*at].head)
    })
}

/// Sums in the block or in the totals row that are not their column's.
pub(super) fn wrong_sums(entries: &[Entry], claims: &Claims, listing: &Listing) -> Vec<Fault> {
    let in_block = claims
        .remarks
        .iter()
        .filter(|remark| !remark.is_about_samples)
        .flat_map(|remark| figures_in(&remark.text))
        .filter_map(|(label, value)| {
            let label = label.as_str();
            let column = column_summed_by(label, listing)?;
            let label_words = words_of(label);
            let picks_some =
                listing.items.iter().take(500).flat_map(|item| &item.cells).any(|cell| {
                    cell.len() > 1
                        && !cell.starts_with(|c: char| c.is_ascii_digit())
                        && words_of(cell).len() <= label_words.len()
                        && names_head(label, cell)
                });
            (!picks_some && label_words.len() <= 8).then(|| (column, value.to_owned(), Vec::new()))
        });
    let in_tables = all_of(entries)
        .into_iter()
        .filter_map(|entry| entry.table.as_ref())
        .flat_map(|grid| sums_in(grid, listing));
    let in_footer = listing
        .footer
        .iter()
        .filter(|row| {
            !row.cells.iter().any(|cell| {
                is_average_word(cell) || regex!(r"(?i)sub|sous|zwischen").is_match(cell)
            })
        })
        .flat_map(|row| {
            (0..row.cells.len())
                .filter(|at| *at != listing.id_column && !is_total_word(row.cell(*at)))
                .filter(|at| is_additive(&listing.columns[*at].head))
                .map(|at| (at, row.cell(at).to_owned(), vec![row.line]))
        });
    let fault = |(column, stated, lines): (usize, String, Vec<u32>)| {
        let sums = column_sum(listing, column);
        let figures: Vec<_> = figure().find_iter(&stated).map(|found| found.as_str()).collect();
        let is_rough =
            regex!(r"(?i)[~≈]|about|approx|[0-9] ?[km]\b|[0-9] ?h ?[0-9]|万").is_match(&stated);
        let is_sum = |figure: &&str| {
            [true, false].into_iter().filter_map(|has_point| value_of(figure, has_point)).any(
                |value| {
                    value == listing.items.len() as f64
                        || sums.iter().any(|sum| {
                            (sum - value).abs()
                                < if value.fract() == 0.0 && sum.fract() != 0.0 {
                                    0.51
                                } else {
                                    0.006
                                }
                        })
                },
            )
        };
        let claimed = if stated.contains('=') { figures.last() } else { figures.first() }?;
        let (sum, head) = (sums.first()?, &listing.columns[column].head);
        let shown = format!("{sum:.2}");
        let message = format!(
            "The column {head} adds up to {}, not {claimed}",
            shown.trim_end_matches(".00")
        );
        (!is_rough
            && !is_sum(claimed)
            && (stated.contains(['=', '+'])
                || !figures.iter().skip(1).any(is_sum)
                || stated.contains('(')))
        .then(|| Fault::new(FaultKind::Sum, message, lines))
    };
    in_block.chain(in_tables).chain(in_footer).filter_map(fault).collect()
}

/// The totals row of a table in the block, under the heads that the items have too.
fn sums_in(grid: &Grid, listing: &Listing) -> Vec<(usize, String, Vec<u32>)> {
    let totals =
        grid.rows.iter().filter(|(_, cells)| cells.first().is_some_and(|name| is_total_name(name)));
    let under_heads = totals.flat_map(|(_, cells)| grid.head.iter().zip(cells).skip(1));
    let sum = |(head, cell): (&String, &String)| {
        let column =
            listing.columns.iter().position(|column| column.head.eq_ignore_ascii_case(head))?;
        (column != listing.id_column && is_additive(head))
            .then(|| (column, cell.clone(), Vec::new()))
    };
    under_heads.filter_map(sum).collect()
}

fn is_additive(head: &str) -> bool {
    !regex!(r"(?i)%|rate|avg|average|price|score|unit\b|year|version|^#|^n[or]?\.?$").is_match(head)
}

/// Each figure of a statement, after the words that say what it is.
fn figures_in(text: &str) -> Vec<(String, &str)> {
    let (label, value) = label_and_value(text);
    let clauses = split_outside(value, regex!(r"[,;] "));
    let of_clause = |clause| match label_and_value(clause) {
        ("", words) => {
            let figure = figure().find(words)?;
            let is_alone = self::figure().find_iter(&outside_brackets(words)).count() == 1;
            let after = if is_alone { &words[figure.end()..] } else { "" };
            let is_rough =
                regex!(r"(?i)[~≈]|about|approx|roughly").is_match(&words[..figure.start()]);
            (!is_rough).then(|| {
                (format!("{} {after}", &words[..figure.start()]), &words[figure.start()..])
            })
        }
        (label, value) => Some((label.to_owned(), value)),
    };
    let own = (!label.is_empty()).then(|| (label.to_owned(), value));
    let rest = clauses.into_iter().skip(own.iter().count()).filter_map(of_clause);
    own.into_iter().chain(rest).collect()
}

/// The sum with a decimal point and with a decimal comma, as far as each can be meant. None unless
/// every cell is empty or one figure in one unit.
pub(super) fn column_sum(listing: &Listing, column: usize) -> Vec<f64> {
    let cells = || {
        listing
            .items
            .iter()
            .map(|item| item.cell(column))
            .filter(|cell| cell.contains(char::is_alphanumeric))
    };
    let unit = |cell: &str| figure().replacen(cell, 1, "").trim().trim_end_matches('s').to_owned();
    let Some(first) = cells().next().map(unit).filter(|unit| {
        unit.chars().count() <= 6
            && !unit.contains(|c: char| c.is_numeric() || c == '%' || c == '-')
    }) else {
        return Vec::new();
    };
    let sum = |has_point| {
        cells()
            .map(|cell| {
                value_of(figure().find(cell).filter(|_| unit(cell) == first)?.as_str(), has_point)
            })
            .sum::<Option<f64>>()
    };
    [true, false].into_iter().filter_map(sum).collect()
}

fn figure() -> &'static regex::Regex {
    regex!(r"[-−]?[0-9]+(?:[.,'’][0-9]+|[ \u{a0}\u{202f}][0-9]{3}(?-u:\b))*")
}

fn value_of(figure: &str, has_point: bool) -> Option<f64> {
    let (decimal, thousands) = if has_point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = figure.split_once(decimal).unwrap_or((figure, "0"));
    let is_grouped = whole.split(thousands).skip(1).all(|group| group.len() == 3);
    let digits: String =
        whole.replace('−', "-").chars().filter(|c| c.is_ascii_digit() || *c == '-').collect();
    format!("{digits}.{fraction}").parse().ok().filter(|_| is_grouped)
}
