//! Which items a block's samples are.

use std::collections::HashMap;

use regex::regex;

use super::Sample;
use super::claims::Claims;
use crate::listing::labels::words_of;
use crate::listing::{Listed, Listing, id_key, ids_in, shape_of};
use crate::words::find_word;

pub(super) struct Quoted {
    pub sample: Sample,
    /// Its place among the items.
    pub item: Option<usize>,
}

/// The block's samples, as far as the listing helps to read them.
pub(super) fn resolve(claims: &Claims, listing: &Listing) -> Vec<Quoted> {
    let index = Index::of(listing);
    let by_words: Vec<_> = without_labels(claims)
        .iter()
        .map(|sample| Quoted {
            item: index.find(&sample.id).or_else(|| index.by_name(sample)),
            sample: sample.clone(),
        })
        .collect();
    let found = |all: &[Quoted]| all.iter().filter(|one| one.item.is_some()).count();
    let in_remark = |remark: &super::claims::Remark| index.scan(&remark.text, remark.line);
    let mut by_shape: Vec<_> = claims
        .remarks
        .iter()
        .filter(|remark| remark.is_about_samples)
        .take(50)
        .flat_map(in_remark)
        .collect();
    if by_shape.is_empty() && by_words.is_empty() {
        let is_other_list = |text: &str| {
            super::units::is_set_aside(text.split(':').next().unwrap_or(text))
                || regex!(r"(?i)\b(?:range|through|defer\w*|next|missing|gaps?)\b|\.\.|…")
                    .is_match(text)
        };
        let others: Vec<_> = claims
            .remarks
            .iter()
            .take(100)
            .filter(|remark| !is_other_list(&remark.text))
            .map(in_remark)
            .collect();
        let has_line_each = others.iter().all(|own| own.len() < 2);
        by_shape = if has_line_each {
            others.into_iter().flatten().collect()
        } else {
            others.into_iter().max_by_key(|own| found(own)).unwrap_or_default()
        };
        if found(&by_shape) < listing.items.len().min(2) {
            by_shape.clear();
        }
    }
    let is_better = found(&by_shape) > found(&by_words)
        && (by_words.len() < 3
            || found(&by_words) + 1 < by_words.len()
            || !by_words.iter().all(|one| one.sample.is_exact));
    let (mut all, other) = if is_better { (by_shape, by_words) } else { (by_words, Vec::new()) };
    if all.len() == 2 {
        all.extend(
            other.into_iter().filter(|one| one.sample.is_exact && one.item.is_none()).take(1),
        );
    }
    let remarks = || claims.remarks.iter().take(100);
    // A sentence may have been cut between two of its samples.
    if (1..3).contains(&all.len()) {
        let lines = Vec::from_iter(all.iter().map(|one| one.sample.line));
        let beside = remarks().filter(|remark| lines.contains(&remark.line)).flat_map(in_remark);
        all.extend(beside.filter(|one| one.item.is_some() || one.sample.is_exact));
    }
    // All of a line that quotes one item is about that item.
    for own in remarks().filter(|remark| remark.is_about_samples).map(in_remark) {
        let [whole] = &own[..] else { continue };
        let is_same = |one: &&mut Quoted| one.item.is_some() && one.item == whole.item;
        if let Some(one) = all.iter_mut().find(is_same).filter(|one| one.sample.note.is_empty()) {
            one.sample.note.clone_from(&whole.sample.note);
        }
    }
    let mut seen = std::collections::HashSet::new();
    all.retain(|one| seen.insert(one.item.ok_or_else(|| id_key(&one.sample.id))));
    all
}

/// In "Cardoso, correct; Freitas, wrong" every second sample is the label of the one before.
fn without_labels(claims: &Claims) -> Vec<Sample> {
    let listed = claims.lists.iter().flat_map(|list| &list.readings[0].buckets);
    let buckets = listed.chain(claims.strays.iter().map(|(_, bucket)| bucket));
    let names: Vec<_> = buckets.map(|bucket| words_of(&bucket.name)).collect();
    let mut samples: Vec<Sample> = Vec::new();
    for sample in claims.samples.iter().take(50) {
        match samples.last_mut() {
            Some(last) if !sample.is_exact && names.contains(&words_of(&sample.id)) => {
                last.note =
                    format!("{}, {}", last.note, sample.id).trim_start_matches(", ").to_owned();
            }
            _ => samples.push(sample.clone()),
        }
    }
    samples
}

struct Index<'a> {
    listing: &'a Listing,
    by_id: HashMap<String, usize>,
    shape: Option<String>,
}

impl<'a> Index<'a> {
    /// Past this many items, a sample has to be an ID.
    const MOST_SEARCHED: usize = 5000;

    fn of(listing: &'a Listing) -> Self {
        Self { listing, by_id: listing.by_id(), shape: listing.shape() }
    }

    fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(&id_key(id)).copied()
    }

    /// The one item that has the sample in a cell, or the sample's words in its ID.
    fn by_name(&self, sample: &Sample) -> Option<usize> {
        let (id, items) = (id_key(&sample.id), &self.listing.items);
        let only = |fits: &dyn Fn(&Listed) -> bool| {
            let mut fitting =
                (0..items.len().min(Self::MOST_SEARCHED)).filter(|at| fits(&items[*at]));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        // A commit's hash may be cut short, and a file in a tree has no folders.
        let is_same = |own: &str| {
            (regex!(r"^[0-9a-f]{6,}$").is_match(&id) && own.starts_with(&id))
                || id.strip_suffix(own).is_some_and(|folder| folder.ends_with('/'))
        };
        let is_like_an_id = self.shape.is_some() && shape_of(&id) == self.shape;
        let holds_it = |cell: &str| id.len() > 2 && find_word(&cell.to_lowercase(), &id).is_some();
        only(&|item| {
            holds_it(self.listing.id_of(item)) || is_same(&id_key(self.listing.id_of(item)))
        })
        .or_else(|| {
            let row = regex!(r"^(?:(?:row|item|no\.?) ?#?)?([0-9]{1,3})$")
                .captures(&id)
                .map(|found| found[1].to_owned());
            let own = |item: &Listed| {
                item.cells.iter().any(|cell| id_key(cell) == id)
                    || row.as_deref() == Some(item.cell(0))
            };
            (!is_like_an_id).then(|| {
                only(&own).or_else(|| only(&|item| item.cells.iter().any(|cell| holds_it(cell))))
            })?
        })
    }

    /// The items that a text names, and what looks like one of their IDs, each with the words after it.
    fn scan(&self, text: &str, line: u32) -> Vec<Quoted> {
        let mut spans: Vec<_> = match &self.shape {
            Some(shape) => ids_in(text)
                .filter(|span| {
                    self.find(&text[span.clone()]).is_some()
                        || shape_of(&text[span.clone()]).as_ref() == Some(shape)
                })
                .collect(),
            None => Vec::new(),
        };
        let lower = text.to_lowercase();
        if spans.is_empty() && lower.len() == text.len() && self.by_id.len() < Self::MOST_SEARCHED {
            let named = self.by_id.keys().filter(|id| id.len() > 2);
            spans.extend(
                named.filter_map(|id| find_word(&lower, id).map(|at| at..at + id.len())).filter(
                    |span| text.is_char_boundary(span.start) && text.is_char_boundary(span.end),
                ),
            );
            let in_quotes =
                regex!(r#"„([^“”]+)[“”]|“([^”]+)”|"([^"]+)"|« ?([^»]+?) ?»|「([^」]+)」"#)
                    .captures_iter(text);
            let in_quotes: Vec<_> = in_quotes
                .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.range()))
                .collect();
            let is_unknown = |quote: &&std::ops::Range<usize>| {
                !spans.iter().any(|span| quote.contains(&span.start))
            };
            let unknown: Vec<_> = in_quotes.iter().filter(is_unknown).cloned().collect();
            // Where the items are in quotation marks, so is one that is not among them.
            if unknown.len() * 2 < in_quotes.len() {
                spans.extend(unknown);
            }
            spans.sort_by_key(|span| (span.start, !span.end));
            spans.dedup_by(|inner, outer| inner.start < outer.end);
        }
        let ends = spans.iter().skip(1).map(|next| next.start).chain([text.len()]);
        let quoted = |(span, end): (&std::ops::Range<usize>, usize)| {
            let (id, note) = (
                &text[span.clone()],
                text[span.end..end]
                    .trim_matches(|c: char| c.is_whitespace() || "`:—–-→,;.".contains(c)),
            );
            Quoted {
                item: self.find(id),
                sample: Sample {
                    id: id.to_owned(),
                    note: note.to_owned(),
                    line,
                    is_exact: shape_of(id).is_some(),
                },
            }
        };
        spans.iter().zip(ends).map(quoted).collect()
    }
}
