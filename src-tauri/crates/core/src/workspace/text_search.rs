//! Which files hold some words, in any script, with or without accents.

use baton_formats::json;
use baton_formats::text::Text;
use baton_formats::words::fold;
use baton_store::Folder;
use baton_store::index::text;

use crate::base::paths;
use crate::workspace::file::File;
use crate::workspace::project::Project;

/// Of a data file, only the start is searched.
const DATA_BYTES: u64 = 2 * 1024 * 1024;

/// Those of a folder's `files`, which are in order, that hold every word of `query`, each with its relevance.
pub(crate) fn holding<'a>(
    project: &Project,
    folder: &Folder,
    files: &'a [File],
    query: &str,
) -> Vec<(&'a File, u32)> {
    let folded = fold(query);
    let terms = terms_in(&folded);
    let file_at = |path: &str| {
        files.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|at| &files[at])
    };
    let searchable = files.iter().filter(|file| !terms.is_empty() && file.entry.facts.is_searched);
    let versions = searchable.map(|file| (file.path.as_str(), file.entry.version.0.as_str()));
    let versions: Vec<_> = versions.collect();
    if versions.is_empty() {
        return Vec::new();
    }
    let text_of = |path: &str| {
        let title = file_at(path).map(File::title).unwrap_or_default();
        fold(&format!("{}\n{title}\n{}", paths::file_name(path), content(folder, path)))
    };
    let caches = project.environment.folders.cache.as_deref();
    text::scored(
        caches,
        folder,
        (&versions, env!("BATON_FACTS_VERSION")),
        &terms,
        &project.environment.line,
        text_of,
    )
    .into_iter()
    .filter_map(|(path, score)| Some((file_at(path)?, score)))
    .collect()
}

pub(crate) fn terms_in(folded: &str) -> Vec<&str> {
    folded.split_whitespace().take(20).collect()
}

pub(crate) fn content(folder: &Folder, path: &str) -> String {
    let limit = if paths::is_markdown(path) { baton_formats::MAX_PARSED_BYTES } else { DATA_BYTES };
    let bytes = folder.read(path, limit).ok().flatten().unwrap_or_default();
    if paths::extension(path) == "json" { json::all_text(&bytes) } else { Text::preview(&bytes) }
}
