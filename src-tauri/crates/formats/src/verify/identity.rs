//! Checks on single items: an ID that is listed twice, and samples that are not as the items say.

use regex::regex;

use super::quoted::Quoted;
use super::recount::Fit;
use super::{Fault, FaultKind, Sample};
use crate::listing::labels::{Names, names_head, words_of};
use crate::listing::{Holds, Listed, Listing, id_key, label_columns, shape_of};

/// `is_elsewhere` says whether the artifact has an ID outside its block.
pub(super) fn unknown_samples(
    quoted: &[Quoted],
    listing: &Listing,
    is_elsewhere: impl Fn(&str) -> bool,
) -> Vec<Fault> {
    let found = quoted.iter().filter(|one| one.item.is_some()).count();
    let is_drawn_from_it = |sample: &Sample| match listing.shape() {
        Some(shape) => shape_of(&sample.id).is_some_and(|own| {
            own == shape || (found > 1 && sample.is_exact && own != "9" && own != "/")
        }),
        // A name may be put in other words, which one of its longer ones would give away.
        None => {
            found > 1
                && (found < 3 || sample.is_exact)
                && found + 1 == quoted.len()
                && (sample.is_exact
                    || sample.id.contains(char::is_numeric)
                    || !sample.id.contains(' ') && sample.id.contains(['-', '_'])
                    || !words_of(&sample.id)
                        .iter()
                        .any(|word| word.len() > 3 && is_elsewhere(word)))
        }
    };
    let unknown = quoted.iter().filter(|one| one.item.is_none() && is_drawn_from_it(&one.sample));
    let fault = |one: &Quoted| {
        Fault::new(
            FaultKind::Sample,
            format!("The sample {} is not among the items", one.sample.id),
            Vec::new(),
        )
    };
    unknown.filter(|one| !is_elsewhere(&one.sample.id)).map(fault).collect()
}

/// Samples that are given another item's label instead of their own.
pub(super) fn mislabelled_samples(
    quoted: &[Quoted],
    listing: &Listing,
    fits: &[&Fit],
) -> Vec<Fault> {
    let phrases = |note: &str| {
        Vec::from_iter(
            regex!(
                r#"[(),;:·|=→"“”»」』は{}\[\]✓✔✅]|->|\s[-–—/]\s|\.(?:\s|$)|\b(?:is|was|as|and)\b"#
            )
            .split(note)
            .map(|phrase| phrase.trim().to_owned())
            .filter(|phrase| !phrase.is_empty()),
        )
    };
    // "All fine" after each sample is the spot check's own verdict.
    let is_verdict = quoted.len() > 1
        && quoted.windows(2).all(|pair| pair[0].sample.note == pair[1].sample.note)
        && regex!(r"(?i)^\W*(?:ok|pass\w*|correct|yes|match\w*)?\W*$")
            .is_match(&quoted[0].sample.note);
    let mut faults = Vec::new();
    for (one, at) in quoted.iter().filter(|_| !is_verdict).filter_map(|one| Some((one, one.item?)))
    {
        let (item, mut said) = (&listing.items[at], phrases(&one.sample.note));
        let sign = one.sample.note.trim_matches([' ', '(', ')']);
        let is_label = !sign.is_empty()
            && !sign.contains(char::is_alphanumeric)
            && listing
                .items
                .iter()
                .take(200)
                .any(|other| other.cells.iter().any(|cell| cell == sign));
        said.extend(is_label.then(|| sign.to_owned()));
        let has_it = |phrase: &str| {
            item.cells.iter().any(|cell| Names::of([cell.as_str()]).strictly(phrase).is_some())
        };
        let is_listed_once = listing
            .items
            .iter()
            .filter(|other| listing.id_of(other) == listing.id_of(item))
            .count()
            == 1;
        let mut vocabularies: Vec<(Vec<String>, Vec<usize>)> = fits
            .iter()
            .filter(|fit| !fit.sorted.is_weak)
            .map(|fit| (fit.names(), fit.sorted.buckets[at].clone()))
            .collect();
        vocabularies.extend(
            label_columns(listing)
                .into_iter()
                .filter(|(column, _)| fits.iter().all(|fit| fit.column != *column))
                .map(|(column, values)| {
                    let own = values.iter().position(|value| value == item.cell(column));
                    (values, Vec::from_iter(own))
                }),
        );
        let wrong = vocabularies
            .iter()
            .filter(|(_, own)| !own.is_empty() && is_listed_once)
            .find_map(|(labels, own)| {
                let names = Names::of(labels.iter().map(String::as_str));
                let is_right =
                    own.iter().any(|place| names_head(&one.sample.note, &labels[*place]))
                        && labels[own[0]].len() > 1;
                let in_phrase = |phrase: &String| {
                    names.strictly(phrase).or_else(|| {
                        names.loosely(phrase).filter(|_| {
                            words_of(phrase).len() == 1 && phrase.contains(char::is_alphabetic)
                        })
                    })
                };
                let stated: Vec<_> =
                    said.iter().filter_map(|phrase| Some((phrase, in_phrase(phrase)?))).collect();
                let is_own = |(_, place): &(&String, usize)| own.contains(place);
                let (phrase, _) =
                    stated.iter().find(|(phrase, _)| !has_it(phrase)).filter(|_| {
                        !stated.iter().any(is_own)
                            && (!is_right || names_head(stated[0].0, &labels[own[0]]))
                    })?;
                Some(format!(
                    "The sample {} is described as “{phrase}”, but the item itself is labelled \
                     “{}”",
                    one.sample.id, labels[own[0]]
                ))
            });
        faults.extend(wrong.map(|message| Fault::new(FaultKind::Sample, message, vec![item.line])));
    }
    faults
}

/// `total` is how many items the block says there are, `noun` what it calls them, and `words` are the artifact's own.
pub(super) fn repeated_ids(listing: &Listing, total: u64, noun: &str, words: &str) -> Vec<Fault> {
    let first_with = listing.by_id();
    let named = listing
        .items
        .iter()
        .filter(|item| item.cell(listing.id_column).contains(char::is_alphanumeric));
    let repeats: Vec<_> = named
        .filter_map(|item| {
            Some((&listing.items[*first_with.get(&id_key(listing.id_of(item)))?], item))
        })
        .filter(|(first, again)| !std::ptr::eq(*first, *again))
        .collect();
    let says_so = regex!(r"(?i)twice|two (?:tags|labels|groups|entries|rows|times)|more than on[ce]e?|several|multi|overlap|both|each of (?:its|their)|дважды|нескольк|двух|mehrfach|mehrere|zweimal|doppelt|varias|dos veces|plusieurs|deux fois|várias|duas vezes|多个|两次|重叠|複数|2回").is_match(words);
    let is_few = repeats.len() <= (listing.items.len() / 5).max(1);
    let is_counted_once = first_with.len() as u64 == total;
    let is_own_cell = |column: &usize| {
        listing.columns[*column].holds != Holds::Group && (*column > 0 || listing.id_column == 0)
    };
    let is_fault = |(first, again): &&(&Listed, &Listed)| {
        let is_copy = (0..listing.columns.len())
            .filter(is_own_cell)
            .all(|column| first.cell(column) == again.cell(column));
        let is_in_same_group = (0..listing.columns.len()).all(|column| {
            listing.columns[column].holds != Holds::Group
                || first.cell(column) == again.cell(column)
        });
        let is_its_finding = [first, again].iter().any(|item| {
            item.cells
                .iter()
                .any(|cell| regex!(r"(?i)dupl|dupe|дубл|doublon|重复|重複").is_match(cell))
        });
        // Of "8 findings", two may be in one file. Of "8 files", they may not.
        let is_key = listing.shape().is_some_and(|shape| shape != "/")
            || names_head(noun, &listing.columns[listing.id_column].head);
        match (is_copy, is_in_same_group) {
            _ if is_its_finding && !is_copy => false,
            (true, true) => listing.shape().is_some() || is_few,
            (true, false) => !says_so && is_few,
            _ => {
                is_key
                    && is_few
                    && !says_so
                    && (!is_counted_once || is_in_same_group)
                    && !has_own_key(listing)
            }
        }
    };
    let fault = |(first, again): &(&Listed, &Listed)| {
        Fault::new(
            FaultKind::Repeated,
            format!("{} is listed twice", listing.id_of(again)),
            vec![first.line, again.line],
        )
    };
    repeats.iter().filter(is_fault).take(20).map(fault).collect()
}

/// Whether a row is a change or a finding, of which one item may have several.
fn has_own_key(listing: &Listing) -> bool {
    let is_step = |head: &str| {
        regex!(r"(?i)^(?:seq|step|entry|from|old\b.*|before|was|field|line|finding|date|time)$")
            .is_match(head)
    };
    !regex!(r"(?i)^id$").is_match(&listing.columns[listing.id_column].head)
        && listing.columns.iter().any(|column| is_step(&column.head))
}
