//! Where a clone stands, in words for the footer. Nothing here uses the network.

use baton_formats::words::count;
use baton_store::git::remote::{Remote, without_secret};
use baton_store::user::Settings;
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use super::{Conflict, Coordination, Request, Synced, coordination};
use crate::base::cache::locked;
use crate::base::error::{Error, ErrorKind, Result};
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SyncStatus")]
pub struct Status {
    pub state: State,
    pub words: String,
    /// Without a password that may be in it.
    pub address: Option<String>,
    pub ahead: u32,
    /// As of the last fetch.
    pub behind: u32,
    pub coordination: Coordination,
    pub is_automatic: bool,
    /// The rest is about the last sync of this process.
    #[specta(type = Option<String>)]
    pub tried_at: Option<Timestamp>,
    pub failure: Option<Error>,
    pub conflicts: Vec<Conflict>,
    pub held_back: Vec<String>,
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "SyncState", rename_all = "kebab-case")]
pub enum State {
    NotConnected,
    UpToDate,
    Ahead,
    Behind,
    Diverged,
    Offline,
    Refused,
    /// It cannot go on until somebody here has acted.
    Stuck,
}

/// What this process knows from its syncs.
#[derive(Default, Clone)]
pub(crate) struct Last {
    tried_at: Option<Timestamp>,
    failure: Option<Error>,
    /// It outlasts a failure, so that a conflict stays while a person is settling it.
    synced: Synced,
}

impl Last {
    pub(super) fn note(&mut self, now: Timestamp, request: &Request, outcome: &Result<Synced>) {
        self.tried_at = Some(now);
        self.failure =
            outcome.clone().err().filter(|error| !matches!(error.code, "cancelled" | "bad-choice"));
        if let Ok(synced) = outcome {
            // Nobody may have seen what an earlier sync in the background had to say.
            let unseen = std::mem::replace(&mut self.synced, synced.clone()).remarks;
            self.synced.remarks.splice(..0, unseen.into_iter().filter(|_| request.is_unattended));
        }
    }
}

impl Status {
    /// Nothing is known to stand in a sync's way.
    pub fn is_sound(&self) -> bool {
        matches!(self.state, State::UpToDate | State::Ahead | State::Behind | State::Diverged)
    }
}

pub fn status(project: &Project) -> Status {
    let Distance { remote, ahead, behind, is_carried } =
        project.shared_answer(|| distance(project).unwrap_or_default());
    let Last { tried_at, failure, synced } =
        locked(&project.kept.get::<std::sync::Mutex<Last>>()).clone();
    let Synced { mut conflicts, mut held_back, remarks, .. } = synced;
    // Somebody may have settled it in a terminal since.
    conflicts.retain(|_| behind > 0);
    held_back.retain(|_| ahead > 0);
    let changes = |how_many: u32| count(how_many as usize, "change");
    let (state, words) = match (&failure, ahead, behind) {
        _ if remote.is_none() => (State::NotConnected, "Not shared".to_owned()),
        _ if !conflicts.is_empty() => (State::Stuck, "Needs your choice".to_owned()),
        _ if !held_back.is_empty() => (State::Stuck, "Needs your OK".to_owned()),
        (Some(error), ..) => {
            let (state, words) = match error.code {
                "offline" | "unconfirmed" => (State::Offline, "Offline"),
                "remote-not-found" => (State::Offline, "Not found"),
                "bad-certificate" => (State::Refused, "Server not trusted"),
                "sign-in" | "unknown-host" => (State::Refused, "Sign-in needed"),
                "push-refused" => (State::Refused, "Refused"),
                _ if error.kind == ErrorKind::Conflict => {
                    (State::Stuck, "Waiting for unfinished work")
                }
                _ => (State::Stuck, "Sync failed"),
            };
            (state, words.to_owned())
        }
        (None, 0, 0) if !remarks.is_empty() => (State::UpToDate, "Synced, with a note".to_owned()),
        (None, 0, 0) if is_carried => (State::UpToDate, "Shared, not merged".to_owned()),
        (None, 0, 0) if tried_at.is_none() => (State::UpToDate, "Nothing to send".to_owned()),
        (None, 0, 0) => (State::UpToDate, "Up to date".to_owned()),
        (None, _, 0) => (State::Ahead, format!("{} to send", changes(ahead))),
        (None, 0, _) => (State::Behind, format!("{} to receive", changes(behind))),
        (None, ..) => (State::Diverged, format!("{ahead} to send, {behind} to receive")),
    };
    // A conflict quotes its file, which may be one that is withheld.
    conflicts.retain(|_| !project.folder.withholds_anything());
    Status {
        address: remote.map(|remote| without_secret(&remote.address)),
        coordination: coordination(project),
        is_automatic: is_automatic(project),
        state,
        words,
        ahead,
        behind,
        tried_at,
        failure,
        conflicts,
        held_back,
        remarks,
    }
}

#[derive(Clone, Default)]
struct Distance {
    remote: Option<Remote>,
    ahead: u32,
    behind: u32,
    is_carried: bool,
}

fn distance(project: &Project) -> Option<Distance> {
    let repo = project.repo().ok()?;
    let (remote, ours) = (repo.remote()?, repo.head().commit);
    let tips = repo.tips(&remote);

    Some(Distance {
        ahead: ours.as_ref().map_or(0, |ours| repo.unsent(ours, &tips).len() as u32),
        behind: repo.count_to_receive(&tips.current(), ours.as_deref()),
        is_carried: tips.pending.is_some(),
        remote: Some(remote),
    })
}

/// It is the person's own setting, so that no project can make the window use the network.
pub fn is_automatic(project: &Project) -> bool {
    Settings::load(&project.environment.folders)
        .syncing_projects
        .iter()
        .any(|path| path == project.root())
}

pub fn set_automatic(project: &Project, is_on: bool) -> Result<()> {
    Ok(Settings::update(&project.environment.folders, |settings| {
        settings.syncing_projects.retain(|path| path != project.root());
        settings.syncing_projects.extend(is_on.then(|| project.root().to_owned()));
    })?)
}
