//! The items that an artifact lists, with their IDs and labels, in whatever layout they stand.
//!
//! A file gives several listings, since only its verify block can tell which of them is the work.

mod data;
pub mod flow;
mod ids;
mod in_a_row;
pub(crate) mod labels;
mod lines;
mod lists;
mod parts;
mod records;
mod tables;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use ids::IdRange;
pub(crate) use ids::{id_key, ids_in, shape_of};
pub(crate) use labels::label_columns;
pub(crate) use tables::{is_average_word, is_total_word};

use crate::markdown::{Document, Row, Run, Table};
use crate::words::key;

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The data file that it comes from, if it is not the artifact's own.
    pub path: Option<String>,
    pub columns: Vec<Column>,
    pub items: Vec<Listed>,
    pub(crate) id_column: usize,
    pub(crate) layout: Layout,
    /// The totals row that ends it.
    pub(crate) footer: Option<Listed>,
    /// It has a row such as "…", or a heading that calls it a selection.
    pub(crate) is_abridged: bool,
    /// The heading and the words right above it.
    pub(crate) introduction: String,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Column {
    pub head: String,
    pub(crate) holds: Holds,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Value,
    /// Free words, in which a label may stand.
    Words,
    /// `TICKED` or `OPEN`.
    Box,
    /// A heading above the item, or its file's name.
    Group,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    Table,
    List,
    Sections,
    Paragraphs,
    /// Several on a line.
    Rows,
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Listed {
    pub line: u32,
    /// By column. Those at the end may be missing.
    pub cells: Vec<String>,
}

pub(crate) const TICKED: &str = "ticked";
pub(crate) const OPEN: &str = "open";

/// Each table, list and run of sections outside `skipped`, and those that belong together as one.
pub fn candidates(document: &Document, skipped: &[Range<usize>]) -> Vec<Listing> {
    let mut all = with_unions(parts::of(document, skipped));
    // Only the total tells whether what is struck out still counts.
    if document.visible.contains("~~") {
        let lines = document.text.lines();
        let stands = |item: &Listed| {
            let line = lines.get((item.line as usize).saturating_sub(1)).unwrap_or(&"");
            !regex::regex!(r"^[^\p{L}~]*~~").is_match(line)
        };
        let has_struck = |listing: &&Listing| !listing.items.iter().all(stands);
        let standing =
            Vec::from_iter(all.iter().filter(has_struck).map(|one| one.narrowed(stands)));
        all.splice(0..0, standing);
    }
    all
}

/// Those of some CSV, TSV, JSON or JSONL files, given with their paths.
pub fn in_data(files: &[(String, String)]) -> Vec<Listing> {
    with_unions(files.iter().flat_map(|(path, text)| data::of_file(path, text)).collect())
}

/// The likeliest, where there is no block to go by.
pub fn likeliest(candidates: Vec<Listing>) -> Option<Listing> {
    candidates
        .into_iter()
        .rev()
        .max_by_key(|one| (one.shape().is_some(), one.by_id().len(), !one.items.len()))
}

fn with_unions(mut parts: Vec<Listing>) -> Vec<Listing> {
    /// More parts than this are a group for each item, and none is the work by itself.
    const MOST_PARTS: usize = 40;
    parts.retain(|part| !part.items.is_empty() && !part.columns.is_empty());
    let mut families: Vec<Vec<&Listing>> = Vec::new();
    let mut place_of = HashMap::new();
    for part in &parts {
        let heads = part
            .columns
            .iter()
            .filter(|column| column.holds == Holds::Value)
            .map(|column| key(&column.head));
        let by_heads =
            (part.layout == Layout::Table).then(|| format!("heads {:?}", Vec::from_iter(heads)));
        let by_shape = match (part.shape(), part.layout) {
            (None, Layout::Table) => None,
            (shape, layout) => Some(format!("{layout:?} {:?}", shape.is_some())),
        };
        let by_prefix = part.shape().map(|shape| format!("shape {shape}"));
        let by_first_head = (part.layout == Layout::Table)
            .then(|| format!("first {}", key(&part.columns[part.id_column].head)));
        for kind in [by_heads, by_shape, by_prefix, by_first_head].into_iter().flatten() {
            let place = *place_of.entry(kind).or_insert_with(|| {
                families.push(Vec::new());
                families.len() - 1
            });
            families[place].push(part);
        }
    }
    let mut seen = HashSet::new();
    families.retain(|family| {
        family.len() > 1
            && seen.insert(Vec::from_iter(family.iter().map(|part| std::ptr::from_ref(*part))))
    });
    let unions: Vec<_> = families.iter().filter_map(|family| Listing::joined(family)).collect();
    if parts.len() > MOST_PARTS {
        parts.sort_by_key(|part| !part.items.len());
        parts.truncate(MOST_PARTS);
    }
    parts.into_iter().chain(unions).collect()
}

impl Listed {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Column {
    fn new(head: impl Into<String>, holds: Holds) -> Self {
        Self { head: head.into(), holds }
    }
}

impl Listing {
    pub fn id_of<'a>(&self, item: &'a Listed) -> &'a str {
        item.cell(self.id_column)
    }

    /// The place of the first item with each ID, by its `id_key`.
    pub(crate) fn by_id(&self) -> HashMap<String, usize> {
        let places = self.items.iter().enumerate().rev();
        places
            .map(|(at, item)| (id_key(self.id_of(item)), at))
            .filter(|(id, _)| !id.is_empty())
            .collect()
    }

    /// What most of its IDs look like, if they are codes or paths and no mere names.
    pub(crate) fn shape(&self) -> Option<String> {
        let shapes: Vec<_> =
            self.items.iter().take(30).map(|item| shape_of(self.id_of(item))).collect();
        let is_coded = shapes.iter().flatten().count() * 3 >= shapes.len() * 2;
        let count =
            |shape: &&String| shapes.iter().flatten().filter(|other| other == shape).count();
        shapes.iter().flatten().max_by_key(count).filter(|_| is_coded).cloned()
    }

    /// Whether its items have codes or paths, and no mere names.
    pub(crate) fn has_ids(&self) -> bool {
        self.shape().is_some()
    }

    /// Whether it has several items, and nearly all their IDs look alike.
    pub fn has_like_ids(&self) -> bool {
        let shape = self.shape();
        let alike =
            self.items.iter().filter(|item| shape.is_some() && shape_of(self.id_of(item)) == shape);
        self.items.len() > 1 && alike.count() * 5 >= self.items.len() * 4
    }

    /// For showing. A table's rows keep just their own cells.
    pub fn as_table(&self) -> Table {
        let is_shown =
            |at: &usize| self.layout != Layout::Table || self.columns[*at].holds != Holds::Group;
        let is_used = |at: &usize| {
            self.layout == Layout::Table || self.items.iter().any(|item| !item.cell(*at).is_empty())
        };
        let shown: Vec<_> = (0..self.columns.len()).filter(is_shown).filter(is_used).collect();
        let row = |item: &Listed| Row {
            line: item.line,
            mark: None,
            cells: shown.iter().map(|at| vec![Run::plain(item.cell(*at))]).collect(),
        };
        let head = shown.iter().map(|at| vec![Run::plain(&self.columns[*at].head)]).collect();
        Table::new(head, self.items.iter().map(row).collect())
    }

    /// The column with this head, which is added if there is none.
    fn column(&mut self, head: &str, holds: Holds) -> usize {
        let found = self
            .columns
            .iter()
            .position(|column| column.holds == holds && column.head.eq_ignore_ascii_case(head));
        found.unwrap_or_else(|| {
            self.columns.push(Column::new(head, holds));
            self.columns.len() - 1
        })
    }

    fn set(&mut self, item: usize, (head, holds): (&str, Holds), value: &str) {
        /// Past this, the fields of a section are its own, and no columns.
        const MOST_COLUMNS: usize = 60;
        let is_known = || self.columns.iter().any(|column| column.head == head);
        if !value.is_empty()
            && (holds != Holds::Value || self.columns.len() < MOST_COLUMNS || is_known())
        {
            let column = self.column(head, holds);
            let cells = &mut self.items[item].cells;
            cells.resize(cells.len().max(column + 1), String::new());
            value.clone_into(&mut cells[column]);
        }
    }

    /// `None` if parts of different kinds name the same items, as a table of changes does.
    fn joined(parts: &[&Self]) -> Option<Self> {
        let first = parts.first()?;
        let mut all = first.clone_head();
        for part in parts {
            let place = |(at, column): (usize, &Column)| match at == part.id_column {
                true => all.id_column,
                false if part.columns == first.columns => at,
                false => all.column(&column.head, column.holds),
            };
            let places: Vec<_> = part.columns.iter().enumerate().map(place).collect();
            all.is_abridged |= part.is_abridged;
            all.items.extend(part.items.iter().map(|item| {
                let mut cells = vec![String::new(); all.columns.len()];
                places
                    .iter()
                    .zip(&item.cells)
                    .for_each(|(at, cell)| cell.clone_into(&mut cells[*at]));
                Listed { line: item.line, cells }
            }));
        }
        let own_heads = |part: &Self| {
            Vec::from_iter(
                part.columns
                    .iter()
                    .filter(|one| one.holds == Holds::Value)
                    .map(|one| key(&one.head)),
            )
        };
        let are_alike = parts.iter().all(|part| {
            part.layout == first.layout
                && (part.layout != Layout::Table || own_heads(part) == own_heads(first))
        });
        let lines: HashSet<_> = all.items.iter().map(|item| item.line).collect();
        let overlap = first.path.is_none() && lines.len() < all.items.len() && !are_alike;
        (!overlap && (are_alike || all.by_id().len() == all.items.len())).then_some(all)
    }

    fn clone_head(&self) -> Self {
        Self {
            path: self.path.clone(),
            columns: self.columns.clone(),
            items: Vec::new(),
            id_column: self.id_column,
            layout: self.layout,
            footer: None,
            is_abridged: self.is_abridged,
            introduction: self.introduction.clone(),
        }
    }

    /// The same with only some of its items.
    pub(crate) fn narrowed(&self, keeps: impl Fn(&Listed) -> bool) -> Self {
        Self {
            items: self.items.iter().filter(|item| keeps(item)).cloned().collect(),
            ..self.clone_head()
        }
    }
}
