//! Searching the text of the state files, in any script, with or without accents.

mod remarks;

use std::cmp::Reverse;

use baton_formats::id::{Id, Kind};
use baton_formats::words::{fold, one_line};
use serde::Serialize;
use specta::Type;

use crate::base::paths;
use crate::ledger::items::Items;
use crate::model::item::ItemKey;
use crate::model::role::Role;
use crate::registry;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::{places, text_search};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Hit {
    pub path: String,
    pub role: Role,
    pub id: Option<Id>,
    pub title: String,
    pub snippet: String,
    pub line: u32,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SearchResults")]
pub struct Results {
    /// The best first: a named ID, then titles, then the newest.
    pub results: Vec<Hit>,
    pub total: u32,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SearchMatch")]
#[non_exhaustive]
pub struct Match {
    #[serde(flatten)]
    pub hit: Hit,
    /// The item that it is, or is part of.
    pub item: Option<ItemKey>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SearchMatches")]
#[non_exhaustive]
pub struct Matches {
    /// The best first: a named ID, then titles, then the newest.
    pub results: Vec<Match>,
    pub total: u32,
}

/// A file, one item of a file that holds many, or a remark on either.
struct Found<'a> {
    file: &'a File,
    item: Option<ItemKey>,
    title: String,
    /// The text of such an item or remark, and the line on which it begins.
    passage: Option<(String, u32)>,
}

/// The files and items that hold every word of `query`.
pub fn matches(project: &Project, query: &str, limit: u32) -> Matches {
    let (snapshot, layout, usual) = (project.snapshot(), project.layout(), with_usual_ids(query));
    let holding = |query| text_search::holding(project, &project.folder, &snapshot.files, query);
    let (folded, mut files) = (fold(query), holding(query));
    let terms = text_search::terms_in(&folded);
    if fold(&usual) != folded {
        files.extend(holding(&usual));
        files.sort_by_key(|file| &file.path);
        files.dedup_by_key(|file| &file.path);
    }
    let either = fold(&format!("{query} {usual}"));
    let marked = text_search::terms_in(&either);
    let leads_to_private = |file: &File| {
        project.folder.real_path(&file.path).is_ok_and(|real| places::is_never_shared(&real))
    };
    files.retain(|file| !file.entry.is_link || !leads_to_private(file));
    let mut found = Vec::new();
    for file in files {
        let item = layout.key_in(&file.path);
        let within = if item.is_none() { items_in(project, file, &terms) } else { None };
        found.extend(
            within
                .unwrap_or_else(|| vec![Found { file, item, title: file.title(), passage: None }]),
        );
    }
    found.extend(remarks::holding(project, &snapshot, &terms));
    let numbered = Id::all_in(query).next().map(|(id, _)| id);
    found.sort_by_cached_key(|one| {
        let (title, role, id) =
            (fold(&one.title), one.file.role(), one.item.as_ref().map(|key| key.parts().1));
        let is_named = !role.is_result()
            && ((numbered.is_some() && one.numbered_id() == numbered)
                || id.is_some_and(|id| id.eq_ignore_ascii_case(query.trim())));
        let age = Reverse((one.numbered_id(), id.map(|id| (id.len(), id.to_owned()))));
        (
            !is_named,
            !terms.iter().all(|term| title.contains(term)),
            role == Role::Data,
            age,
            one.file.path.clone(),
        )
    });
    let total = found.len() as u32;
    let results = found.into_iter().take(limit as usize).map(|one| {
        let (line, snippet) = match &one.passage {
            Some((text, line)) => (*line, snippet(text, &marked).1),
            None => snippet(&text_search::content(&project.folder, &one.file.path), &marked),
        };
        let (path, role, id) = (one.file.path.clone(), one.file.role(), one.numbered_id());
        // A path only suggests another tool's item: the folder may hold none, or the file another ID.
        let item = match one.item {
            Some(_) if role == Role::Other && one.passage.is_none() => {
                Items::of(project).at(&path).map(|item| item.key.clone())
            }
            item => item,
        };
        Match { hit: Hit { path, role, id, title: one.title, snippet, line }, item }
    });
    Matches { results: results.collect(), total }
}

/// Like `matches`, without their items.
pub fn search(project: &Project, query: &str, limit: u32) -> Results {
    let Matches { results, total } = matches(project, query, limit);
    Results { results: results.into_iter().map(|one| one.hit).collect(), total }
}

/// With `SP-3` as `SP-003`, which is how the files have it. `S3` and `A4` are more likely words.
fn with_usual_ids(query: &str) -> String {
    let mut usual = query.to_owned();
    for (id, span) in Vec::from_iter(Id::all_in(query)).into_iter().rev() {
        if matches!(id.kind, Kind::Plan | Kind::StagePlan) || query[span.clone()].contains('-') {
            usual.replace_range(span, &id.to_string());
        }
    }
    usual
}

/// `None` unless the file holds many items.
fn items_in<'a>(project: &Project, file: &'a File, terms: &[&str]) -> Option<Vec<Found<'a>>> {
    let passages: Vec<_> =
        registry::ALL.iter().flat_map(|one| one.passages(project, &file.path)).collect();
    let items = (!passages.is_empty()).then(|| Items::of(project))?;
    let found = passages.into_iter().filter_map(|(key, text)| {
        let (item, folded) = (items.get(&key)?, fold(&text));
        let holds_all = terms.iter().all(|term| folded.contains(term));
        holds_all.then(|| Found {
            file,
            item: Some(key),
            title: item.title.clone(),
            passage: Some((text, item.line)),
        })
    });
    Some(found.collect())
}

impl Found<'_> {
    fn numbered_id(&self) -> Option<Id> {
        let name = match self.file.role() {
            Role::Other => return None,
            Role::Plan => paths::stem(&self.file.path),
            _ => self.item.as_ref()?.parts().1,
        };
        [Kind::StagePlan, Kind::Plan].into_iter().find_map(|kind| Some(Id::leading(kind, name)?.0))
    }
}

/// The first of the lines with the most terms, cut to the words around them.
fn snippet(text: &str, terms: &[&str]) -> (u32, String) {
    const AROUND: usize = 70;
    let score = |line: &str| terms.iter().filter(|term| line.contains(**term)).count();
    let best = text.lines().zip(1..).min_by_key(|(line, _)| std::cmp::Reverse(score(&fold(line))));
    let Some((line, number)) = best else { return (1, String::new()) };
    let words = one_line(
        &baton_formats::markdown::plain(
            line.trim_start_matches(['#', '-', '>', ' ']).trim_matches('|'),
        )
        .replace('|', "·"),
    );
    let characters: Vec<_> = words.chars().collect();
    let folded = fold(&words);
    let at = terms
        .iter()
        .filter_map(|term| folded.find(term))
        .min()
        .map_or(0, |at| folded[..at].chars().count())
        .min(characters.len());
    let (from, to) = (at.saturating_sub(AROUND), (at + 2 * AROUND).min(characters.len()));
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    (
        number,
        format!(
            "{}{}{}",
            ellipsis(from > 0),
            String::from_iter(&characters[from..to]),
            ellipsis(to < characters.len())
        ),
    )
}
