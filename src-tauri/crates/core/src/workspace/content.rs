//! A file's text or table, parsed in full for whoever shows or judges it.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use baton_formats::listing::{self, Listing};
use baton_formats::markdown::{Document, Table};
use baton_formats::text::Text;
use baton_formats::{MAX_PARSED_BYTES, data, verify};
use baton_store::Hash;

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::project::Project;

pub(crate) enum Parsed {
    Markdown(Box<Document>),
    Table(Table, Option<String>),
}

/// Looks at the table that holds a file's result.
pub(crate) fn result_rows<T>(
    project: &Project,
    path: &str,
    look: impl FnOnce(&Table) -> T,
) -> Result<T> {
    if !project.folder.exists(path) {
        return Err(Error::no_such_file(path));
    }
    let is_text = paths::is_markdown(path) || is_table(path) || paths::extension(path) == "json";
    let parsed = if is_text { Some(parse(project, path)?) } else { None };
    parsed.as_deref().and_then(Parsed::result).map(|table| look(&table)).ok_or_else(|| {
        Error::failed(
            "no-rows",
            format!("{path} does not list any items."),
            "Items can be drawn from tables, lists, sections, CSV, JSON or JSONL.",
        )
    })
}

impl Parsed {
    pub(crate) fn of(path: &str, bytes: &[u8]) -> Self {
        if is_table(path) {
            parse_table(path, bytes)
        } else if paths::extension(path) == "json" {
            let listings = listing::in_data(&[(path.to_owned(), Text::preview(bytes))]);
            Self::Table(listing::likeliest(listings).unwrap_or_default().as_table(), None)
        } else {
            Self::Markdown(Box::new(Document::read(bytes)))
        }
    }

    /// The items that its block is about or, failing that, its main table or list.
    pub(crate) fn result(&self) -> Option<Cow<'_, Table>> {
        let document = match self {
            Self::Table(table, _) => return Some(Cow::Borrowed(table)),
            Self::Markdown(document) => document,
        };
        let blocks = verify::check(document, &[]);
        let spans: Vec<_> = blocks.iter().map(|one| one.block.span.clone()).collect();
        let counted = blocks
            .into_iter()
            .filter_map(|one| one.listing)
            .max_by_key(|listing| listing.items.len());
        let listed = || {
            listing::likeliest(listing::candidates(document, &spans)).filter(Listing::has_like_ids)
        };
        let as_table = |listing: Listing| Cow::Owned(listing.as_table());
        counted
            .map(as_table)
            .or_else(|| document.main_table(&spans).map(Cow::Borrowed))
            .or_else(|| listed().map(as_table))
    }
}

pub(crate) fn parse(project: &Project, path: &str) -> Result<Arc<Parsed>> {
    let bytes = project.read(path)?;
    let version = Hash(format!("{}{path}", Hash::of(&bytes).0));
    // Paging through a table would otherwise parse its file again for each page.
    let last_read = project.kept.get::<Mutex<Option<(Hash, Arc<Parsed>)>>>();
    if let Some((_, parsed)) = locked(&last_read).as_ref().filter(|(last, _)| *last == version) {
        return Ok(Arc::clone(parsed));
    }
    let mut parsed = Parsed::of(path, &bytes);
    if let Parsed::Markdown(document) = &mut parsed {
        project.layout().claims(path).for_each(|(reader, _)| reader.arrange(path, document));
    }
    let parsed = Arc::new(parsed);
    *locked(&last_read) = Some((version, Arc::clone(&parsed)));
    Ok(parsed)
}

fn parse_table(path: &str, bytes: &[u8]) -> Parsed {
    let text = Text::preview(bytes);
    let is_cut = bytes.len() as u64 > MAX_PARSED_BYTES;
    let text = if is_cut {
        text.rsplit_once('\n').map_or("", |(whole_lines, _)| whole_lines)
    } else {
        &text
    };
    let (mut table, fault) = match paths::extension(path).as_str() {
        "csv" | "tsv" => (data::read_delimited(text), None),
        _ => data::read_json_lines(text),
    };
    let kept = table.rows.len() as u32;
    let is_cut = std::mem::replace(&mut table.row_count, kept) > kept || is_cut;
    let remark =
        fault.map(|fault| format!("Line {} is shown as written: {}.", fault.line, fault.cause));
    Parsed::Table(
        table,
        is_cut
            .then(|| {
                "This is only the start of the file. Baton shows up to 16 MiB and 1,500,000 cells."
                    .to_owned()
            })
            .or(remark),
    )
}

pub(crate) fn is_table(path: &str) -> bool {
    matches!(paths::extension(path).as_str(), "csv" | "tsv" | "jsonl" | "ndjson")
}

pub(crate) fn is_image(path: &str) -> bool {
    image_type(path).is_some()
}

pub(crate) fn image_type(path: &str) -> Option<&'static str> {
    Some(match paths::extension(path).as_str() {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}
