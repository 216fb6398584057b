//! Searching the text of the state files, in any script, with or without accents.

mod kind;
mod remarks;

use std::cmp::Reverse;

use baton_formats::id::{Id, Kind};
use baton_formats::words::{fold, one_line};
use baton_store::index::relevance::Terms;
use serde::Serialize;
use specta::Type;

pub use kind::{KindCount, MatchKind};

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
    /// The best first: a named ID, then titles, then the most relevant text, then the newest.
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
    pub kind: MatchKind,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SearchMatches")]
#[non_exhaustive]
pub struct Matches {
    /// The best first: a named ID, then titles, then the most relevant text, then the newest.
    pub results: Vec<Match>,
    pub total: u32,
    /// Every kind that has results, whichever was asked for.
    pub kinds: Vec<KindCount>,
}

/// A file, one item of a file that holds many, or a remark on either.
struct Found<'a> {
    file: &'a File,
    item: Option<ItemKey>,
    title: String,
    /// The text of such an item or remark, and the line on which it begins.
    passage: Option<(String, u32)>,
    kind: MatchKind,
    relevance: u32,
}

/// The files and items that hold every word of `query`.
pub fn matches(project: &Project, query: &str, limit: u32) -> Matches {
    matches_of_kind(project, query, None, limit)
}

/// Like `matches`, and only those of one kind if that is given.
pub fn matches_of_kind(
    project: &Project,
    query: &str,
    kind: Option<MatchKind>,
    limit: u32,
) -> Matches {
    let (snapshot, layout, usual) = (project.snapshot(), project.layout(), with_usual_ids(query));
    let holding = |query| text_search::holding(project, &project.folder, &snapshot.files, query);
    let (folded, mut files) = (fold(query), holding(query));
    let terms = text_search::terms_in(&folded);
    if fold(&usual) != folded {
        files.extend(holding(&usual));
        files.sort_by_key(|(file, relevance)| (&file.path, Reverse(*relevance)));
        files.dedup_by_key(|(file, _)| &file.path);
    }
    let either = fold(&format!("{query} {usual}"));
    let marked = text_search::terms_in(&either);
    let leads_to_private = |file: &File| {
        project.folder.real_path(&file.path).is_ok_and(|real| places::is_never_shared(&real))
    };
    files.retain(|(file, _)| !file.entry.is_link || !leads_to_private(file));
    let (mut found, scorer) = (Vec::new(), Terms::of(&terms));
    for (file, relevance) in files {
        let item = layout.key_in(&file.path);
        let kind = MatchKind::of_file(file.role(), item.is_some());
        match item.is_none().then(|| items_in(project, file, &scorer)).flatten() {
            Some(within) => found.extend(within),
            None => found.push(Found {
                file,
                item,
                title: file.title(),
                passage: None,
                kind,
                relevance,
            }),
        }
    }
    found.extend(
        remarks::holding(project, &snapshot, &scorer).into_iter().filter(|_| !terms.is_empty()),
    );
    let count = |kind| KindCount {
        kind,
        count: found.iter().filter(|one| one.kind == kind).count() as u32,
    };
    let kinds = MatchKind::ALL.into_iter().map(count).filter(|own| own.count > 0).collect();
    found.retain(|one| kind.is_none_or(|kind| one.kind == kind));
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
            Reverse(one.relevance),
            age,
            &one.file.path,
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
        Match { hit: Hit { path, role, id, title: one.title, snippet, line }, item, kind: one.kind }
    });
    Matches { results: results.collect(), total, kinds }
}

/// Like `matches`, without their items.
pub fn search(project: &Project, query: &str, limit: u32) -> Results {
    let Matches { results, total, .. } = matches(project, query, limit);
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
fn items_in<'a>(project: &Project, file: &'a File, terms: &Terms) -> Option<Vec<Found<'a>>> {
    let passages: Vec<_> =
        registry::ALL.iter().flat_map(|one| one.passages(project, &file.path)).collect();
    let items = (!passages.is_empty()).then(|| Items::of(project))?;
    let found = passages.into_iter().filter_map(|(key, text)| {
        let item = items.get(&key)?;
        Some(Found {
            file,
            kind: MatchKind::Card,
            relevance: terms.score(&fold(&text))?,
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
