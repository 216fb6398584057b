//! Finding the commits that gave a plan or a stage-plan another number, from their content alone.

use std::collections::HashMap;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::record;
use baton_store::git::Repo;
use baton_store::git::history::{Commit, FileChange, History};

use super::layout;
use crate::model::role::Role;
use crate::workspace::history::Changes;
use crate::workspace::places;

/// The changes of such commits that alter nothing but numbers.
pub(super) fn find(repo: &Repo, history: &History) -> Changes {
    let mut changes = Changes::new();
    for (position, commit) in history.commits.iter().enumerate() {
        let numbered = |is_gone| {
            commit
                .files
                .iter()
                .filter(
                    move |file| if is_gone { file.after.is_none() } else { file.before.is_none() },
                )
                .filter_map(|file| Some((number_of(&file.path)?, file)))
        };
        if !numbered(true).any(|(old, _)| numbered(false).any(|(new, _)| new != old)) {
            continue;
        }
        let words = Words::of(repo, commit);
        let moves = numbered(true).filter(|(old, gone)| {
            numbered(false)
                .any(|(new, come)| new != *old && words.are_alike(&gone.before, &come.after))
        });
        let old: Vec<_> = moves.map(|(old, _)| old).collect();
        // A number is given up for a twin that already has it. One that is filled again afterwards was only made room for.
        let is_filled_again = history.commits[position + 1..].iter().any(|later| {
            let fills = |file: &FileChange| {
                file.before.is_none() && number_of(&file.path).is_some_and(|id| old.contains(&id))
            };
            later.files.iter().any(fills) && repo.leads_to(&commit.id, &later.id)
        });
        if !old.is_empty() && !is_filled_again {
            let own = commit.files.iter().filter(|file| words.only_renumber(commit, file));
            changes.extend(own.map(|file| (commit.id.clone(), file.path.clone())));
        }
    }
    changes
}

fn number_of(path: &str) -> Option<Id> {
    match layout::role(path) {
        Role::Plan => layout::id_of(Kind::Plan, path),
        Role::StagePlan => layout::id_of(Kind::StagePlan, path),
        _ => None,
    }
}

/// By blob, the text of a commit's files without the numbers of plans and stage-plans.
struct Words(HashMap<String, String>);

impl Words {
    fn of(repo: &Repo, commit: &Commit) -> Self {
        let altered = commit.files.iter().flat_map(|file| [&file.before, &file.after]).flatten();
        let blobs = repo.blobs(&altered.map(String::as_str).collect::<Vec<_>>(), MAX_PARSED_BYTES);
        let texts = blobs
            .unwrap_or_default()
            .into_iter()
            .filter_map(|(blob, bytes)| Some((blob, without_numbers(&bytes)?)));
        Self(texts.collect())
    }

    fn are_alike(&self, one: &Option<String>, other: &Option<String>) -> bool {
        let text = |blob: &Option<String>| self.0.get(blob.as_ref()?);
        one.is_some() && (one == other || text(one).is_some_and(|own| Some(own) == text(other)))
    }

    fn only_renumber(&self, commit: &Commit, file: &FileChange) -> bool {
        let is_review = |file: &&FileChange| {
            matches!(places::record_at(&file.path), Some((record::Kind::Review, _)))
        };
        let mut others = commit.files.iter();
        match (&file.before, &file.after) {
            // A review names its pass, so another is issued in its place. No other record ever goes.
            (_, None) if places::record_at(&file.path).is_some() => {
                let [gone, issued] = [true, false].map(|is_gone| {
                    others
                        .clone()
                        .filter(is_review)
                        .filter(|one| one.after.is_none() == is_gone)
                        .count()
                });
                is_review(&file) && gone <= issued
            }
            (_, None) => others
                .any(|other| other.before.is_none() && self.are_alike(&file.before, &other.after)),
            (None, _) => others
                .any(|other| other.after.is_none() && self.are_alike(&other.before, &file.after)),
            _ => self.are_alike(&file.before, &file.after),
        }
    }
}

fn without_numbers(bytes: &[u8]) -> Option<String> {
    let document =
        Some(Document::read(bytes)).filter(|document| document.diagnostics.is_empty())?;
    let mut text = document.text.content.clone();
    if let Some(version) = document.field("version") {
        text.replace_range(version.removal_span(&text), "");
    }
    let named = Id::all_in(&text).filter(|(id, _)| matches!(id.kind, Kind::Plan | Kind::StagePlan));
    for (_, span) in named.collect::<Vec<_>>().into_iter().rev() {
        text.replace_range(span, "#");
    }
    Some(text.replace('\r', ""))
}
