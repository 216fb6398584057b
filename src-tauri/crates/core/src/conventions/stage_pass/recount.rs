//! A block whose items are in a data file: which files those may be, and the verdict with them.

use std::collections::HashMap;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::citations::{self, Citations, CitedAs};
use baton_formats::listing::{self, Listing};
use baton_formats::markdown::Document;
use baton_formats::text::Text;
use baton_formats::verify::{self, Checked};
use baton_store::{Folder, join};

use super::facts::{Judged, PassFile};
use super::layout;
use super::work::{Pass, Work};
use crate::base::paths;
use crate::workspace::content;
use crate::workspace::file::File;

const MOST_FILES: usize = 12;

pub(crate) fn checked(work: &Work, path: &str, document: &Document) -> Vec<Checked> {
    let files = work
        .file(path)
        .filter(|file| needs_data(file))
        .map(|file| data_for(work, file))
        .unwrap_or_default();
    verify::check(document, &listings(&work.folder, files.iter().map(|file| file.path.as_str())))
}

/// For a file in no project: the data files that it names, or else those that are named like it or alone beside it.
pub(crate) fn checked_alone(folder: &Folder, name: &str, document: &Document) -> Vec<Checked> {
    let cited = citations::of(document);
    let mut named: Vec<_> = cited
        .files
        .iter()
        .filter(|one| one.cited_as != CitedAs::Input)
        .flat_map(|one| [one.path.clone(), paths::file_name(&one.path).to_owned()])
        .collect();
    named.retain(|path| is_data(path) && folder.exists(path));
    named.dedup();
    let beside = folder
        .names_in("")
        .into_iter()
        .filter(|other| is_data(other) && other != name && !is_input(&cited, other));
    let files = if named.is_empty() { beside.collect() } else { named };
    verify::check(document, &listings(folder, files.iter().map(String::as_str)))
}

/// The verdicts that differ from those of the files alone, by path.
pub(super) fn with_data(work: &Work) -> HashMap<String, Judged> {
    let loose = work.loose_artifacts().filter(|file| cites_any(file) && needs_data(file));
    let waiting = work.unsettled().flat_map(|pass| waiting_in(work, pass)).chain(loose);
    let mut sets: Vec<Vec<&File>> =
        waiting.map(|file| [vec![file], data_for(work, file)].concat()).collect();
    sets.retain(|files| files.len() > 1);
    sets.sort_by_key(|files| &files[0].path);
    sets.dedup_by_key(|files| &files[0].path);
    let judged = work.remembered("recounts", &sets, |at| {
        let path = &sets[at][0].path;
        Judged::of(&checked(work, path, &Document::read(&work.bytes_of(path))))
    });
    sets.iter()
        .zip(judged)
        .filter_map(|(files, judged)| Some((files[0].path.clone(), judged?)))
        .collect()
}

/// The files of a pass whose items may be in a data file.
pub(super) fn waiting_in<'a>(work: &'a Work, pass: &'a Pass) -> impl Iterator<Item = &'a File> {
    let has_data = work.artifacts_of(pass).iter().any(|file| is_data(&file.path));
    let may_have_data =
        move |file: &File| has_data || (file.path != pass.file.path && cites_any(file));
    work.files_of(pass).filter(move |file| needs_data(file) && may_have_data(file))
}

fn cites_any(file: &File) -> bool {
    !file.facts().cited.files.is_empty()
}

/// A block without a name is known only by its items, so a file with none may have one too.
pub(super) fn needs_data(file: &File) -> bool {
    file.fault().is_none()
        && file.judged_alone().map_or(file.artifact().is_some(), |judged| !judged.is_recounted)
}

/// Those that it names, apart from its inputs, and those of its own pass.
fn data_for<'a>(work: &'a Work, file: &File) -> Vec<&'a File> {
    let (cited, pass) = (&file.facts().cited, layout::owner_of(&file.path));
    let named = cited
        .files
        .iter()
        .filter(|one| one.cited_as != CitedAs::Input)
        .filter_map(|one| find_cited(work, &file.path, &one.path));
    let beside = work
        .artifacts
        .get(&pass)
        .into_iter()
        .flatten()
        .filter(|other| !is_input(cited, &other.path));
    let mut files: Vec<_> = named
        .filter(|other| {
            is_data(&other.path)
                && layout::owner_of(&other.path).is_none_or(|own| Some(own) >= pass)
        })
        .collect();
    if files.is_empty() {
        files.extend(beside.filter(|other| is_data(&other.path)));
    }
    files.truncate(MOST_FILES);
    files
}

/// The indexed file that `from` means by a path.
pub(super) fn find_cited<'a>(work: &'a Work, from: &str, cited: &str) -> Option<&'a File> {
    let placed = ["", paths::parent(from), layout::ARTIFACTS]
        .into_iter()
        .find_map(|base| work.file(&join(base, cited)?));
    placed.or_else(|| {
        let passes = work
            .artifacts
            .range(..=layout::owner_of(from))
            .rev()
            .take(50)
            .filter(|_| !cited.contains('/'));
        passes.flat_map(|(_, files)| files).find(|file| paths::file_name(&file.path) == cited)
    })
}

fn is_input(cited: &Citations, path: &str) -> bool {
    cited.files.iter().any(|one| {
        one.cited_as == CitedAs::Input && paths::file_name(&one.path) == paths::file_name(path)
    })
}

pub(super) fn is_data(path: &str) -> bool {
    content::is_table(path) || paths::extension(path) == "json"
}

/// A file past the limit is left out, since its start would seem to be all of it.
pub(super) fn listings<'a>(folder: &Folder, paths: impl Iterator<Item = &'a str>) -> Vec<Listing> {
    let read = |path: &str| {
        let bytes = folder.read(path, MAX_PARSED_BYTES + 1).ok()??;
        Some((path.to_owned(), Text::decode_unparsed(&bytes).ok()?.content))
    };
    listing::in_data(&Vec::from_iter(paths.take(MOST_FILES).filter_map(read)))
}
