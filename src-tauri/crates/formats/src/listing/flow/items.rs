//! One artifact's items and their labels, in the form in which two passes are compared.

use std::collections::{HashMap, HashSet};

use regex::regex;

use super::Followed;
use crate::listing::{Listed, Listing, candidates, id_key, label_columns, likeliest};
use crate::markdown::Document;
use crate::verify;
use crate::words::key;

/// An artifact's items, ready to be compared.
#[non_exhaustive]
pub struct Items {
    pub path: String,
    pub is_log: bool,
    /// What it says apart from its items and its samples, in lower case.
    pub prose: String,
    pub(super) listing: Listing,
    pub(super) by_id: HashMap<String, usize>,
    /// Each way of labelling them, with its head and a label for each item. The block's own goes first.
    pub(super) labellings: Vec<(String, Vec<String>)>,
}

impl Items {
    /// A Markdown artifact with no items of its own still has its words.
    pub fn of_document(path: &str, document: &Document, is_log: bool) -> Self {
        let blocks = verify::check(document, &[]);
        let spans: Vec<_> = blocks.iter().map(|one| one.block.span.clone()).collect();
        let sample_lines: HashSet<_> =
            blocks.iter().flat_map(|one| &one.block.samples).map(|sample| sample.line).collect();
        let has_block = !blocks.is_empty();
        let counted = blocks
            .into_iter()
            .filter_map(|one| Some((one.listing?, one.labels)))
            .max_by_key(|(listing, _)| listing.items.len());
        let guessed = || {
            likeliest(candidates(document, &spans))
                .filter(|listing| (!has_block || is_log) && listing.shape().is_some())
        };
        let (listing, labels) =
            counted.or_else(|| Some((guessed()?, Vec::new()))).unwrap_or_default();
        let own: HashSet<_> =
            listing.items.iter().map(|item| item.line).chain(sample_lines).collect();
        let prose = document
            .text
            .lines()
            .into_iter()
            .zip(1..)
            .filter(|(_, line)| !own.contains(line))
            .map(|(text, _)| text);
        Self {
            prose: Vec::from_iter(prose).join("\n").to_lowercase(),
            ..Self::of_listing(path, listing, labels, is_log)
        }
    }

    pub fn of_listing(path: &str, listing: Listing, labels: Vec<String>, is_log: bool) -> Self {
        let cells =
            |column: usize| listing.items.iter().map(|item| item.cell(column).to_owned()).collect();
        let columns = label_columns(&listing)
            .into_iter()
            .map(|(column, _)| (listing.columns[column].head.clone(), cells(column)));
        let labellings = (!labels.is_empty())
            .then(|| (String::new(), labels))
            .into_iter()
            .chain(columns)
            .collect();
        Self {
            path: path.to_owned(),
            is_log,
            prose: String::new(),
            by_id: listing.by_id(),
            labellings,
            listing,
        }
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = (String, usize)> {
        let all = self
            .listing
            .items
            .iter()
            .enumerate()
            .map(|(at, item)| (id_key(self.listing.id_of(item)), at));
        all.filter(|(id, at)| self.by_id.get(id) == Some(at))
    }

    pub(super) fn row(&self, id: &str) -> Option<&Listed> {
        self.by_id.get(id).map(|at| &self.listing.items[*at])
    }

    pub(super) fn shared_with(&self, other: &Self) -> usize {
        self.by_id.keys().filter(|id| other.by_id.contains_key(*id)).count()
    }

    pub(super) fn label(&self, at: usize) -> Option<String> {
        self.labellings
            .first()
            .map(|(_, labels)| labels[at].clone())
            .filter(|label| !label.is_empty())
    }

    pub(super) fn followed(&self, at: usize) -> Followed {
        let item = &self.listing.items[at];
        Followed {
            id: self.listing.id_of(item).to_owned(),
            path: self.path.clone(),
            line: item.line,
        }
    }

    /// Two passes may each number their own findings from 1. The same items have the same names too.
    pub(super) fn has_same_names_as(&self, other: &Self) -> bool {
        let both: Vec<_> = self
            .ids()
            .filter_map(|(id, at)| Some((&self.listing.items[at], other.row(&id)?, id)))
            .take(30)
            .collect();
        let is_label = |cell: &String| {
            self.labellings
                .iter()
                .any(|(_, labels)| labels.iter().take(200).any(|label| label == cell))
        };
        let agree = |(own, theirs, id): &&(&Listed, &Listed, String)| {
            let names = |row: &Listed| {
                Vec::from_iter(
                    row.cells
                        .iter()
                        .filter(|cell| {
                            cell.len() > 2
                                && id_key(cell) != *id
                                && !is_label(cell)
                                && cell.contains(char::is_alphabetic)
                        })
                        .map(|cell| key(cell)),
                )
            };
            names(own).iter().any(|own| {
                names(theirs).iter().any(|theirs| {
                    own.starts_with(theirs.as_str()) || theirs.starts_with(own.as_str())
                })
            })
        };
        self.listing.shape().is_none_or(|shape| shape == "/")
            || both.iter().filter(agree).count() * 2 > both.len()
    }

    /// The label that an entry of this log starts from.
    pub(super) fn old_label(&self, at: usize) -> Option<&str> {
        let is_old = regex!(
            r"(?i)^(?:from|old\b.*|before|was|было|alt|vorher|antes|anterior|avant|ancien|旧.*|変更前)$"
        );
        let row = &self.listing.items[at];
        let column = self.listing.columns.iter().position(|column| is_old.is_match(&column.head));
        let before_arrow = || {
            let arrow = regex!(r"([^(.,;:—]+?)\s*(?:→|->|=>)");
            row.cells.iter().find_map(|cell| Some(arrow.captures(cell)?.get(1)?.as_str().trim()))
        };
        column.map(|column| row.cell(column)).or_else(before_arrow)
    }

    /// The label that this log gives an item in the end.
    pub(super) fn logged_label(&self, id: &str) -> Option<&str> {
        let is_new = |head: &str| {
            regex!(r"(?i)^(?:to|new\b.*|after|now|стало|neu|nachher|nuevo|después|après|nouveau|para|新.*|変更後)$").is_match(head)
        };
        let row =
            self.listing.items.iter().rev().find(|item| id_key(self.listing.id_of(item)) == id)?;
        let column = self.listing.columns.iter().position(|column| is_new(&column.head));
        let after_arrow = || {
            row.cells
                .iter()
                .find_map(|cell| regex!(r"(?:→|->|=>)\s*([^(.,;:—]+)").captures(cell)?.get(1))
                .map(|label| label.as_str().trim())
        };
        column.map(|column| row.cell(column)).or_else(after_arrow)
    }
}
