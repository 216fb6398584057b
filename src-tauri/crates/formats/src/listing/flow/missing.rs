//! The items that a later pass no longer lists.

use std::collections::HashSet;

use regex::regex;

use super::{Brief, Earlier, Fate, Groups, Items, is_few, is_mentioned};
use crate::listing::labels::names_head;
use crate::words::{find_word, key};

/// The source's items that the target lacks: dropped, or never meant to be in it.
pub(super) fn add_missing(groups: &mut Groups, target: &Items, source: &Earlier, brief: &Brief) {
    let from = source.items;
    let leaves = regex!(
        r"(?i)remov|drop|delet|merg|dupl|withdr|exclu|retir|discard|split|skip|defer|out of scope|удал|исключ|entfern|elimin|supprim|删除|削除"
    );
    let is_accounted_for = |id: &str| {
        let takes_it = |other: &&&Items| {
            other.path != target.path
                && other.row(id).is_some_and(|row| match other.is_log {
                    true => row.cells.iter().any(|cell| leaves.is_match(cell)),
                    false => other.shared_with(target) * 2 < other.len().min(target.len()),
                })
        };
        source.since.iter().any(|other| takes_it(&other)) || is_mentioned(id, target, source, brief)
    };
    let missing: Vec<_> = from.ids().filter(|(id, _)| !target.by_id.contains_key(id)).collect();
    let mut open: Vec<_> = missing.iter().filter(|_| !target.is_log).cloned().collect();
    // Labels may have changed since, and it is by the new ones that a pass chooses.
    let now = |id: &str, labels: &[String], at: usize| {
        let logged = source
            .since
            .iter()
            .rev()
            .filter(|log| log.is_log && log.by_id.contains_key(id))
            .find_map(|log| log.logged_label(id));
        let known = logged.and_then(|logged| labels.iter().find(|label| key(label) == key(logged)));
        known.unwrap_or(&labels[at]).clone()
    };
    let out_of_scope = |labels: &Vec<String>, open: &[(String, usize)]| -> Vec<usize> {
        let present: HashSet<_> = from
            .ids()
            .filter(|(id, _)| target.by_id.contains_key(id))
            .map(|(id, at)| now(&id, labels, at))
            .collect();
        let absent: Vec<_> = open
            .iter()
            .map(|(id, at)| (*at, now(id, labels, *at)))
            .filter(|(_, label)| !present.contains(label))
            .collect();
        let is_meant = |label: &String| {
            absent.iter().filter(|(_, other)| other == label).nth(1).is_some()
                || leaves.is_match(label)
                || names_head(brief.scope, label)
                || present.iter().all(|label| names_head(brief.scope, label))
        };
        absent.iter().filter(|(_, label)| is_meant(label)).map(|(at, _)| *at).collect()
    };
    for _ in 0..2 {
        let widest = from
            .labellings
            .iter()
            .map(|(_, labels)| out_of_scope(labels, &open))
            .max_by_key(Vec::len)
            .unwrap_or_default();
        let widest: HashSet<_> = widest.into_iter().collect();
        open.retain(|(_, at)| !widest.contains(at));
        if is_few(open.len(), target.len() + open.len()) {
            break;
        }
    }
    let is_run = open.len() > 1
        && open.windows(2).all(|pair| pair[1].1 == pair[0].1 + 1)
        && (open[0].1 == 0 || open[open.len() - 1].1 + 1 == from.listing.items.len());
    let states = |text: &str, number: usize| find_word(text, &number.to_string()).is_some();
    let is_counted_out = target.prose.lines().any(|line| {
        leaves.is_match(line)
            && line.split([',', ';']).any(|clause| {
                leaves.is_match(clause) && states(clause, open.len()) && open.len() > 1
            })
    });
    let is_selection = is_run
        || is_counted_out
        || states(brief.scope, target.len())
        || target.listing.is_abridged
        || !is_few(open.len(), target.len() + open.len());
    let open: HashSet<_> = open.into_iter().filter(|_| !is_selection).map(|(_, at)| at).collect();
    for (id, at) in missing {
        let key = match open.contains(&at) {
            true => (Fate::Dropped, from.label(at), None, !is_accounted_for(&id)),
            false => (Fate::OutOfScope, from.label(at).filter(|_| !target.is_log), None, false),
        };
        groups.add(key, from.followed(at));
    }
}
