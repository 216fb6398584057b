//! The git history as the project's story.

use baton_formats::id::{Id, Kind};
use baton_formats::words::fold;
use baton_store::git::history::Commit;
use baton_store::user::Settings;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::Page;
use crate::environment::day_of;
use crate::project::locked;
use crate::{Project, Result, layout};

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "TimelineEvent")]
pub struct Event {
    pub commit: String,
    #[specta(type = String)]
    pub at: Timestamp,
    #[specta(type = String)]
    pub day: Date,
    pub kind: EventKind,
    pub subject: String,
    pub author: String,
    /// The stage-plan or plan that it is about.
    pub id: Option<Id>,
    /// What happened, such as "Closed", and to what.
    pub verb: String,
    pub text: String,
    /// The first of the state files that it changed.
    pub paths: Vec<String>,
    /// How many files it changed besides.
    pub other_files: u32,
    pub is_first_of_day: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    Plan,
    Open,
    Start,
    Artifact,
    Review,
    Close,
    Supersede,
    Blocker,
    Approval,
    Action,
    Sprint,
    Message,
    Memory,
    Workspace,
    Undo,
    Other,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "EventFilter")]
pub struct Filter {
    pub kind: Option<EventKind>,
    /// A stage-plan's ID, or words of the subject or the author's name.
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct News {
    #[specta(type = String)]
    pub since: Date,
    /// The newest few of `count`.
    pub events: Vec<Event>,
    pub count: u32,
}

pub fn count(project: &Project, filter: &Filter) -> Result<u32> {
    Ok(project.history()?.commits.iter().filter(filter.test()).count() as u32)
}

/// The newest first.
pub fn events(project: &Project, filter: &Filter, page: Page) -> Result<Vec<Event>> {
    let history = project.history()?;
    let commits: Vec<_> = history.commits.iter().rev().filter(filter.test()).collect();
    let is_first_of_day = |index: usize| {
        index == 0 || day_of_commit(commits[index - 1]) != day_of_commit(commits[index])
    };
    Ok(page
        .of(0..commits.len())
        .map(|index| Event { is_first_of_day: is_first_of_day(index), ..Event::of(commits[index]) })
        .collect())
}

/// What has happened since the person's previous visit, apart from what they did in this one.
pub fn news(project: &Project) -> Result<Option<News>> {
    const SHOWN: usize = 6;
    let history = project.history()?;
    let key = project.root().display().to_string();
    let stored = Settings::load(&project.environment.folders).last_looked.remove(&key);
    let now = (history.head.clone().unwrap_or_default(), project.environment.now().to_string());
    // This visit keeps its starting point; the next one starts from here.
    let previous = locked(&project.last_looked)
        .get_or_insert_with(|| stored.clone().or(Some(now.clone())))
        .clone();
    if stored.is_none_or(|(commit, _)| commit != now.0) {
        let _ = Settings::update(&project.environment.folders, |settings| {
            drop(settings.last_looked.insert(key, now))
        });
    }
    let Some((seen, at)) =
        previous.and_then(|(seen, at)| Some((seen, at.parse::<Timestamp>().ok()?)))
    else {
        return Ok(None);
    };
    // What a sync brings can be older than the last visit, so the graph decides and not the clock.
    let later = project.repo()?.commits_after(&seen);
    let own = locked(&project.own_commits).clone();
    let is_news = |commit: &&std::sync::Arc<Commit>| {
        let is_later =
            later.as_ref().map_or(commit.at > at.as_second(), |later| later.contains(&commit.id));
        is_later && is_told(commit) && !own.contains(&commit.id)
    };
    let fresh: Vec<_> = history.commits.iter().rev().filter(is_news).collect();
    Ok(Some(News {
        since: day_of(at),
        count: fresh.len() as u32,
        events: fresh.iter().take(SHOWN).map(|commit| Event::of(commit)).collect(),
    }))
}

/// Makes the news start from now.
pub fn mark_seen(project: &Project) {
    *locked(&project.last_looked) = None;
}

pub(crate) fn day_of_commit(commit: &Commit) -> Date {
    day_of(time_of(commit))
}

fn time_of(commit: &Commit) -> Timestamp {
    Timestamp::from_second(commit.at).unwrap_or(Timestamp::UNIX_EPOCH)
}

impl Filter {
    fn test(&self) -> impl Fn(&&std::sync::Arc<Commit>) -> bool {
        let (id, words) = (
            Id::leading(Kind::StagePlan, self.text.trim()).filter(|(_, rest)| rest.is_empty()),
            fold(&self.text),
        );
        move |commit| {
            let is_about = match id {
                Some((id, _)) => {
                    subject_of(commit) == Some(id)
                        || commit.files.iter().any(|file| pass_of(&file.path) == Some(id))
                }
                None => {
                    words.is_empty()
                        || words.split_whitespace().all(|word| {
                            fold(&format!("{} {}", commit.subject, commit.author)).contains(word)
                        })
                }
            };
            is_told(commit) && is_about && self.kind.is_none_or(|kind| tell(commit).0 == kind)
        }
    }
}

impl Event {
    fn of(commit: &Commit) -> Self {
        const MOST_PATHS: usize = 50;
        let (kind, verb, text) = tell(commit);
        Self {
            commit: commit.id.clone(),
            at: time_of(commit),
            day: day_of_commit(commit),
            kind,
            subject: commit.subject.clone(),
            author: commit.author.clone(),
            id: subject_of(commit),
            verb: verb.to_owned(),
            text: text.to_owned(),
            paths: commit.files.iter().take(MOST_PATHS).map(|file| file.path.clone()).collect(),
            other_files: commit.other_files + commit.files.len().saturating_sub(MOST_PATHS) as u32,
            is_first_of_day: false,
        }
    }
}

/// Work on other files, such as code, is part of the story only if its subject names a pass or a plan.
fn is_told(commit: &Commit) -> bool {
    !commit.files.is_empty() || subject_of(commit).is_some()
}

fn subject_of(commit: &Commit) -> Option<Id> {
    let tagged = [Kind::StagePlan, Kind::Plan]
        .into_iter()
        .find_map(|kind| Id::leading(kind, &commit.subject))
        .map(|(id, _)| id);
    let mut touched = commit.files.iter().filter_map(|file| pass_of(&file.path));
    tagged.or_else(|| touched.next().filter(|first| touched.all(|other| other == *first)))
}

fn pass_of(path: &str) -> Option<Id> {
    layout::pass_of(path).map(|(id, _)| id).or_else(|| layout::id_of(Kind::StagePlan, path))
}

/// Reads a subject such as `[SP-003] close: title`.
fn tell(commit: &Commit) -> (EventKind, &'static str, &str) {
    use EventKind::*;
    let Some((tag, rest)) = commit.subject.strip_prefix('[').and_then(|rest| rest.split_once("] "))
    else {
        return (Other, "Changed", &commit.subject);
    };
    let (action, text) = rest.split_once(": ").unwrap_or((rest, rest));
    let is_plan = Id::leading(Kind::Plan, tag).is_some();
    match (tag, action.split(' ').next().unwrap_or_default()) {
        (_, "undo") => (Undo, "Undone", rest.trim_start_matches("undo ")),
        (_, "met") => (Review, "Met", text),
        (_, "not") => (Review, "Not met", text),
        (_, "restore") => (if is_plan { Plan } else { Review }, "Restored", text),
        _ if is_plan => (Plan, "Plan", text),
        ("approval", "propose") => (Approval, "Proposed", text),
        ("approval", "grant") => (Approval, "Approved", text),
        ("approval", "reject") => (Approval, "Rejected", text),
        ("approval", "revoke") => (Approval, "Revoked", text),
        ("approval", _) => (Approval, "Sent back", text),
        ("approver", "ask") => (Approval, "Asked to join", text),
        ("approver", "add") => (Approval, "Joined", text),
        ("approver", "remove") => (Approval, "Removed", text),
        ("approver", "decline") => (Approval, "Declined", text),
        ("approver", _) => (Approval, "Approvers", rest),
        ("policy", _) => (Approval, "Policy", text),
        ("step", "approve") => (Review, "Approved", text),
        ("step", "revise") => (Review, "Sent back", text),
        ("step", _) => (Artifact, "Step", rest),
        ("decision", "add") => (Memory, "Decided", text),
        ("decision", _) => (Memory, "Retired", text),
        ("memory", "note" | "improve") => (Memory, "Noted", text),
        ("context", "decide") => (Memory, "Decided", text),
        ("current-task", "set") => (Memory, "Working on", text),
        ("current-task", "done") => (Memory, "Finished", text),
        ("memory" | "context" | "current-task", _) => (Memory, "Memory", rest),
        ("sprint", "open") => (Sprint, "New sprint", text),
        ("sprint", "pass") => (Sprint, "Passed", text),
        ("sprint", "fail") => (Sprint, "Failed", text),
        ("sprint", "pause") => (Sprint, "Paused", text),
        ("sprint", "resume") => (Sprint, "Resumed", text),
        ("sprint", "checkpoint") => (Sprint, "Checkpoint", text),
        ("sprint", "complete") => (Sprint, "Completed", text),
        ("sprint", "archive") => (Sprint, "Archived", text),
        ("sprint", _) => (Sprint, "Sprint", rest),
        ("message", "send") => (Message, "Sent", text),
        ("message", "ack") => (Message, "Read", text),
        ("message", "unack") => (Message, "Unread", text),
        ("message", "archive") => (Message, "Archived", text),
        ("message", _) => (Message, "Inbox", rest),
        ("task", "open") => (Action, "Task", text),
        ("task", _) => (Action, "Task ended", text),
        ("observation", _) => (Action, "Observed", text),
        ("action", "begin") => (Action, "Began", text),
        ("action", "deny") => (Action, "Denied", text),
        ("action", "accept") => (Action, "Accepted", text),
        ("action", _) => (Action, "Ended", text),
        ("verification", "pass") => (Action, "Check held", text),
        ("verification", _) => (Action, "Check failed", text),
        ("record", _) => (Other, "Recorded", text),
        (_, "sign") => (Review, "Signed off", text),
        ("blocker", "answer") => (Blocker, "Answered", text),
        ("blocker", "domain") => (Blocker, "Asked", text),
        ("blocker", _) => (Blocker, "Note", text),
        ("sync", _) => (Workspace, "Sync", rest),
        (_, "assign") => (Open, "Assigned", text),
        ("workspace", _) => (Workspace, "Workspace", text),
        (_, "open") => (Open, "Opened", text),
        (_, "renumber") => (Open, "Renumbered", text),
        (_, "start") => (Start, "Started", text),
        (_, "close") => (Close, "Closed", text),
        (_, "supersede") => (Supersede, "Superseded", text),
        (_, "send") => (Review, "Sent back", text),
        (_, "spot") => (Review, "Checked", text),
        (_, "comment") | ("review", _) => (Review, "Comment", text),
        _ if commit.files.iter().any(|file| layout::pass_of(&file.path).is_some()) => {
            (Artifact, "Work", text)
        }
        _ => (Other, "Changed", rest),
    }
}
