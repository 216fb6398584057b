//! Telling somebody who waits for a person that their request has not left this computer.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use baton_store::git::claims;

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::views::sync;
use crate::workspace::places::RECORDS_IN_REF;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// What a wait is about.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    /// By its ID.
    Proposal(&'a str),
    File(&'a str),
    /// By its item's ID. Any commit may be part of it.
    Work(&'a str),
}

impl Subject<'_> {
    fn name(self) -> String {
        let (Self::Proposal(name) | Self::File(name) | Self::Work(name)) = self;
        name.to_owned()
    }
}

pub(crate) struct Unsent {
    error: Error,
    /// The remote has refused it, so waiting will not send it either.
    pub is_final: bool,
    /// It is worth an error of its own to a caller who cannot be told otherwise.
    may_end_wait: bool,
    subject: String,
}

#[derive(Default)]
struct Listener(OnceLock<fn(&str)>);

/// The waits that have ended early in this process, by project. Each tool call opens its project anew.
static TOLD: Mutex<BTreeSet<(PathBuf, String)>> = Mutex::new(BTreeSet::new());

/// A wait in this project tells `listener` at once if its request cannot be sent for now, and goes on.
/// Without a listener, the first such wait ends with that news.
pub fn hear_of_unsent(project: &Project, listener: fn(&str)) {
    project.kept.get::<Listener>().0.get_or_init(|| listener);
}

impl Unsent {
    pub fn tell(&self, project: &Project) -> Result<()> {
        let is_news = || locked(&TOLD).insert((project.root().to_owned(), self.subject.clone()));
        match project.kept.get::<Listener>().0.get() {
            _ if self.is_final => return Err(self.error.clone()),
            Some(listener) => listener(&format!("{} {}", self.error.message, self.error.hint)),
            None if self.may_end_wait && is_news() => return Err(self.error.clone()),
            None => {}
        }
        Ok(())
    }

    pub fn at_time_limit(self, what: &str) -> Error {
        let message = format!("No one on this computer has {what} yet. {}", self.error.message);
        Error { code: "timeout", message, ..self.error }
    }
}

/// Sends what the wait is about, and fetches the answer.
pub(crate) fn send(project: &Project, subject: Subject) -> Option<Unsent> {
    let request = sync::Request { is_unattended: true, ..sync::Request::default() };
    let outcome = sync::sync(project, &request, Mode::Save);
    let has_merged = outcome.as_ref().is_ok_and(|synced| synced.conflicts.is_empty());
    if !has_merged {
        sync::catch_up(project);
    }
    let is_final = outcome.as_ref().is_err_and(|error| error.code == "push-refused");
    let has_received = is_final || has_merged;
    let (cause, hint, output) = match outcome {
        Err(Error { message, hint, output, .. }) => (message, hint, output),
        Ok(synced) if !synced.conflicts.is_empty() => (
            "You and the team have changed the same file.".into(),
            "Run `baton sync` to settle that.".into(),
            None,
        ),
        Ok(synced) if !synced.held_back.is_empty() => (
            "It would go with commits that Baton did not make.".into(),
            "Run `baton sync` to send them all.".into(),
            None,
        ),
        Ok(_) => return None,
    };
    let is_unsent = !has_left(project, subject);
    // A decision comes with the claims, which need no merge.
    if !is_unsent && (has_received || matches!(subject, Subject::Proposal(_))) {
        return None;
    }
    let news =
        if is_unsent { NOT_SENT } else { "A colleague's answer cannot arrive at the moment." };
    let error = Error { output, ..Error::refused("not-sent", format!("{news} {cause}"), hint) };
    Some(Unsent { error, is_final, may_end_wait: is_unsent, subject: subject.name() })
}

/// In a project that has a remote, and whose waits do not use it.
pub(crate) fn without_team_sync(project: &Project, subject: Subject) -> Option<Unsent> {
    project.repo().ok().filter(|repo| !repo.shares_claims)?.remote()?;
    let cause = "Team sync is off, so Baton neither sends nor fetches anything while it waits.";
    let message =
        if has_left(project, subject) { cause.to_owned() } else { format!("{NOT_SENT} {cause}") };
    let hint =
        "If the person is at another computer, run `baton sync` now and after they have answered.";
    Some(Unsent {
        error: Error::refused("not-sent", message, hint),
        is_final: false,
        may_end_wait: false,
        subject: subject.name(),
    })
}

const NOT_SENT: &str = "The request has not left this computer, so no colleague can see it yet.";

fn has_left(project: &Project, subject: Subject) -> bool {
    let Ok(repo) = project.repo() else { return true };
    let Some((remote, ours)) = repo.remote().zip(repo.head().commit) else { return true };
    let tips = repo.tips(&remote);
    let is_published = |path: &str| tips.current().iter().any(|tip| repo.has_file(tip, path));
    match subject {
        Subject::Proposal(id) => {
            let file = format!("{}/{id}.json", baton_formats::record::Kind::Proposal.name());
            let shared = claims::shared_tip(&repo);
            shared.is_some_and(|tip| repo.has_file(&tip, &format!("{RECORDS_IN_REF}/{file}")))
                || is_published(&crate::workspace::places::path_of(&file))
        }
        Subject::File(path) => is_published(path),
        Subject::Work(_) => repo.unsent(&ours, &tips).is_empty(),
    }
}
