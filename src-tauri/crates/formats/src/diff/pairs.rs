//! Which piece of an old list each piece of a new list is, settled by one test after another.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use similar::{DiffOp, DiffTag};

/// Past this many comparisons, a piece is only compared with those near its own place.
const MOST_COMPARISONS: usize = 40_000;
const FEWEST_NEIGHBOURS: usize = 10;

pub(super) struct Pairs {
    /// For each new piece, the index of its old one.
    pub old_of: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs {
    pub fn new(old_count: usize, new_count: usize) -> Self {
        Self { old_of: vec![None; new_count], is_taken: vec![false; old_count] }
    }

    /// Does nothing if either piece has a counterpart already.
    pub fn join(&mut self, from: usize, to: usize) {
        if self.old_of[to].is_none() && !self.is_taken[from] {
            (self.old_of[to], self.is_taken[from]) = (Some(from), true);
        }
    }

    /// Joins pieces with equal keys, in order. A piece with no key is left for a later test.
    pub fn join_equal<K: Eq + Hash>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (key, from) in self.open_old().into_iter().filter_map(|at| Some((old_key(at)?, at))) {
            waiting.entry(key).or_default().push_back(from);
        }
        for to in self.open_new() {
            if let Some(from) = new_key(to).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.join(from, to);
            }
        }
    }

    /// Joins the new pieces that `is_due` accepts to old ones at least this alike, best pairs first.
    pub fn join_alike(
        &mut self,
        least: f32,
        is_due: impl Fn(usize) -> bool,
        likeness: impl Fn(usize, usize) -> f32,
    ) {
        let (old, new) = (self.open_old(), self.open_new());
        let reach = (MOST_COMPARISONS / new.len().max(1)).max(FEWEST_NEIGHBOURS);
        let mut ranked = Vec::new();
        for (place, to) in new.iter().enumerate().filter(|(_, to)| is_due(**to)) {
            let middle = place * old.len() / new.len();
            let near = &old[middle.saturating_sub(reach)..old.len().min(middle + reach)];
            let scored = near.iter().map(|from| (likeness(*from, *to), *from, *to));
            ranked.extend(scored.filter(|(likeness, ..)| *likeness >= least));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().for_each(|(_, from, to)| self.join(from, to));
    }

    /// Every piece, as its old and new index, in the new order. A removed piece comes after the
    /// one that it used to follow.
    pub fn side_by_side(&self) -> Vec<(Option<usize>, Option<usize>)> {
        let removed_from = |start: usize| {
            let removed = (start..self.is_taken.len()).take_while(|from| !self.is_taken[*from]);
            removed.map(|from| (Some(from), None))
        };
        let mut sides: Vec<_> = removed_from(0).collect();
        for (to, from) in self.old_of.iter().enumerate() {
            sides.push((*from, Some(to)));
            sides.extend(from.iter().flat_map(|from| removed_from(from + 1)));
        }
        sides
    }

    /// For each old piece, whether it is among the fewest that have to move to give the new order.
    pub fn reordered(&self) -> Vec<bool> {
        let new_order: Vec<_> = self.old_of.iter().flatten().copied().collect();
        let old_order: Vec<_> = (0..self.is_taken.len()).filter(|at| self.is_taken[*at]).collect();
        let mut is_moved = vec![false; self.is_taken.len()];
        for (tag, from, _) in
            super::operations(&old_order, &new_order).iter().map(DiffOp::as_tag_tuple)
        {
            old_order[from].iter().for_each(|from| is_moved[*from] = tag != DiffTag::Equal);
        }
        is_moved
    }

    fn open_old(&self) -> Vec<usize> {
        (0..self.is_taken.len()).filter(|from| !self.is_taken[*from]).collect()
    }

    fn open_new(&self) -> Vec<usize> {
        (0..self.old_of.len()).filter(|to| self.old_of[*to].is_none()).collect()
    }
}
