//! What has happened since a person last looked.

use std::collections::HashMap;
use std::sync::Mutex;

use baton_store::git::history::Commit;
use baton_store::user::Settings;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use super::Event;
use super::telling::Teller;
use crate::base::cache::locked;
use crate::base::environment::day_of;
use crate::base::error::Result;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct News {
    #[specta(type = String)]
    pub since: Date,
    /// The newest few of `count`.
    pub events: Vec<Event>,
    pub count: u32,
}

/// For each reader who has asked, the commit and the time at which their previous visit ended.
#[derive(Default)]
struct LastLooked(Mutex<HashMap<Option<String>, (String, String)>>);

/// What has happened since the person's previous visit, apart from what they did in this one.
pub fn news(project: &Project) -> Result<Option<News>> {
    const SHOWN: usize = 6;
    let repo = project.repo()?;
    let key = project.root().display().to_string();
    let (folders, reader) = (project.environment.personal_folders(), project.named_actor());
    let stored = Settings::load(&folders).last_looked.remove(&key);
    let head = repo.head().commit.unwrap_or_default();
    let now = (head.clone(), project.environment.now().to_string());
    // This visit keeps its starting point; the next one starts from here.
    let (seen, at) = locked(&project.kept.get::<LastLooked>().0)
        .entry(reader.clone())
        .or_insert_with(|| stored.clone().unwrap_or(now.clone()))
        .clone();
    if stored.is_none_or(|(commit, _)| commit != head) {
        let _ = Settings::update(&folders, |settings| drop(settings.last_looked.insert(key, now)));
    }
    let Ok(at) = at.parse::<Timestamp>() else { return Ok(None) };
    if seen == head {
        return Ok(Some(News { since: day_of(at), events: Vec::new(), count: 0 }));
    }
    let (history, teller) = (project.history()?, Teller::of(project));
    // What a sync brings can be older than the last visit, so the graph decides and not the clock.
    let later = repo.commits_after(&seen);
    let own = locked(&project.own_commits).clone();
    let is_news = |commit: &&std::sync::Arc<Commit>| {
        let is_later =
            later.as_ref().map_or(commit.at > at.as_second(), |later| later.contains(&commit.id));
        is_later && teller.is_told(commit) && !own.contains(&(reader.clone(), commit.id.clone()))
    };
    let fresh: Vec<_> = history.commits.iter().rev().filter(is_news).collect();
    Ok(Some(News {
        since: day_of(at),
        count: fresh.len() as u32,
        events: fresh.iter().take(SHOWN).map(|commit| Event::of(&teller, commit)).collect(),
    }))
}

/// Makes the news start from now.
pub fn mark_seen(project: &Project) {
    locked(&project.kept.get::<LastLooked>().0).remove(&project.named_actor());
}
