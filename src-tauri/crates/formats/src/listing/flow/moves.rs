//! The items that have another label than before, and whether an apply-log accounts for that.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Brief, Earlier, Fate, Items, is_mentioned};
use crate::listing::labels::{Names, names_head};
use crate::words::key;

/// Each item's place, its fate, its label before and after, and whether nothing accounts for that.
pub(super) fn moves(
    target: &Items,
    related: &[&Earlier],
    brief: &Brief,
) -> Vec<(usize, Fate, String, String, bool)> {
    let mut found: BTreeMap<usize, _> = BTreeMap::new();
    for (_, labels) in &target.labellings {
        let mut vocabulary: Vec<&str> =
            labels.iter().map(String::as_str).filter(|label| !label.is_empty()).collect();
        vocabulary.sort_unstable();
        vocabulary.dedup();
        let (names, mut compared) = (Names::of(vocabulary.iter().copied()), HashSet::new());
        let mut known: HashMap<String, Option<usize>> = HashMap::new();
        let mut is_same = |old: &str, new: &str| {
            old == new
                || known
                    .entry(old.to_owned())
                    .or_insert_with(|| names.loosely(old))
                    .is_some_and(|place| vocabulary[place] == new)
        };
        for source in related.iter().filter(|one| !one.items.is_log) {
            let pairs: Vec<_> = target
                .ids()
                .filter_map(|(id, at)| Some((at, *source.items.by_id.get(&id)?, id)))
                .collect();
            let agreeing = source.items.labellings.iter().map(|(_, old)| {
                (pairs.iter().filter(|(at, was, _)| is_same(&old[*was], &labels[*at])).count(), old)
            });
            let Some((agreeing, old)) = agreeing
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .max_by_key(|(agreeing, _)| *agreeing)
            else {
                continue;
            };
            let is_changed_by_log =
                target.is_log && vocabulary.iter().all(|label| old.iter().any(|was| was == label));
            if agreeing * 10 < pairs.len() * 6 && !is_changed_by_log {
                continue;
            }
            for (at, was, id) in pairs.into_iter().filter(|(at, ..)| compared.insert(*at)) {
                let (from, to) = (&old[was], &labels[at]);
                let logs: Vec<_> = source
                    .since
                    .iter()
                    .filter(|log| {
                        log.is_log && log.path != target.path && log.by_id.contains_key(&id)
                    })
                    .collect();
                let logged = logs
                    .last()
                    .and_then(|log| log.logged_label(&id))
                    .filter(|label| names.loosely(label).is_some() && !target.is_log);
                let shows_both =
                    || target.listing.items[at].cells.iter().any(|cell| names_head(cell, from));
                let entry = match logged {
                    Some(logged) if !is_same(logged, to) && !shows_change(target, at, logged) => {
                        (Fate::NotAsLogged, logged.to_owned(), true)
                    }
                    _ if is_same(from, to) || from.is_empty() || to.is_empty() => continue,
                    _ => (
                        Fate::Moved,
                        from.clone(),
                        !(target.is_log
                            || !logs.is_empty()
                            || shows_both()
                            || is_mentioned(&id, target, source, brief)),
                    ),
                };
                found.entry(at).or_insert((at, entry.0, entry.1, to.clone(), entry.2));
            }
        }
    }
    found.into_values().collect()
}

/// The entries of an apply-log that start from a label which their item did not have.
pub(super) fn misquotes(
    target: &Items,
    source: &Earlier,
) -> Vec<(usize, Fate, String, String, bool)> {
    let is_logged_before = |id: &str| {
        source
            .since
            .iter()
            .any(|log| log.is_log && log.path != target.path && log.by_id.contains_key(id))
    };
    let entries = target.ids().filter(|(id, _)| target.is_log && !is_logged_before(id));
    let quoted: Vec<_> = entries
        .filter_map(|(id, at)| Some((at, *source.items.by_id.get(&id)?, target.old_label(at)?)))
        .collect();
    let in_labelling = |(_, labels): &(String, Vec<String>)| {
        let wrong = quoted.iter().filter(|(_, was, old)| key(old) != key(&labels[*was]));
        let wrong: Vec<_> =
            wrong.filter(|(.., old)| labels.iter().any(|label| key(label) == key(old))).collect();
        let right = quoted.iter().filter(|(_, was, old)| key(old) == key(&labels[*was])).count();
        let entry = |(at, was, old): &&(usize, usize, &str)| {
            (*at, Fate::Misquoted, labels[*was].clone(), (*old).to_owned(), true)
        };
        (right > 0 && right >= wrong.len()).then(|| wrong.iter().map(entry).collect::<Vec<_>>())
    };
    source.items.labellings.iter().filter_map(in_labelling).min_by_key(Vec::len).unwrap_or_default()
}

/// A table of old and new labels has the logged one in another column.
fn shows_change(target: &Items, at: usize, logged: &str) -> bool {
    target.listing.items[at].cells.iter().any(|cell| key(cell) == key(logged))
}
