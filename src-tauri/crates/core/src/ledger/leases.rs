//! Who works on what. A lease's fencing number grows at every acquisition, so a holder that was
//! away too long finds out before it writes. Leases live in the claims ref alone.

use std::time::Duration;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::config::FORMAT;
use baton_formats::version::digest;
use baton_store::git::Repo;
use baton_store::git::claims::{self, Swap};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::environment::{after, clock_time};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::ledger::claims::require_claims;
use crate::ledger::items::Items;
use crate::ledger::keys::Signer;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;
use crate::workspace::saving::{Mode, require_known_format};

const IN_REF: &str = "leases";
/// The note of those that were taken or renewed in this working tree.
const OWN_LEASES: &str = "own-leases";
/// A person does not renew, so theirs lasts a working day.
const PERSONS_TIME: Duration = Duration::from_secs(8 * 3600);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Lease {
    pub name: String,
    pub holder: String,
    pub fence: u32,
    #[specta(type = String)]
    pub since: Timestamp,
    #[specta(type = String)]
    pub expires: Timestamp,
    pub is_released: bool,
    /// Who held it until a person took it over.
    pub taken_from: Option<String>,
}

/// Those that are held now, by name.
pub fn list(project: &Project) -> Result<Vec<Lease>> {
    let repo = project.repo()?;
    let mut leases = read(&repo, claims::tip(&repo).as_deref(), None)?;
    leases.retain(|lease| lease.is_held(project.environment.now()));
    leases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(leases)
}

/// Fails while it is held, even by the same name: that may be another process.
pub fn claim(project: &Project, name: &str, ttl: Duration, mode: Mode) -> Result<Lease> {
    change(project, name, "claim", mode, |name, old, now| match old {
        Some(old) if old.is_held(now) => Err(Error::conflict(
            "lease-held",
            old.held_by(),
            "Work on something else, or try to reserve this work again later.",
        )),
        _ => acquired(project, name, old, project.actor(), ttl),
    })
}

/// One that has run out can be renewed, as long as nobody has claimed it since.
pub fn renew(
    project: &Project,
    name: &str,
    fence: u32,
    ttl: Duration,
    mode: Mode,
) -> Result<Lease> {
    change(project, name, "renew", mode, |name, old, now| {
        Ok(Lease {
            expires: after(now, ttl.as_secs()),
            ..fenced(name, old, Some(fence), now)?.clone()
        })
    })
}

pub fn release(project: &Project, name: &str, fence: u32, mode: Mode) -> Result<Lease> {
    change(project, name, "release", mode, |name, old, now| {
        Ok(Lease { is_released: true, ..fenced(name, old, Some(fence), now)?.clone() })
    })
}

/// For people only: the window, or a command with an approver's key. `seen` is the fencing number
/// that the person was shown.
pub fn take_over(
    project: &Project,
    name: &str,
    seen: Option<u32>,
    signer: Option<&Signer>,
    mode: Mode,
) -> Result<Lease> {
    let person = match signer {
        Some(signer) => signer.approver(&project.ledger()?.trust)?.name.clone(),
        None => project.actor(),
    };
    change(project, name, "take over", mode, |name, old, now| {
        let held = old.filter(|old| old.is_held(now));
        if let Some(other) = held.filter(|held| seen.is_some_and(|seen| seen != held.fence)) {
            return Err(Error::conflict(
                "changed",
                other.held_by(),
                "This has changed since you last looked. Check who is working on it, then try \
                 again.",
            ));
        }
        Ok(Lease {
            taken_from: held.map(|held| held.holder.clone()),
            ..acquired(project, name, old, person.clone(), PERSONS_TIME)?
        })
    })
}

/// The lease that is held under a name as typed, if there is one.
pub fn holding(project: &Project, typed: &str) -> Option<Lease> {
    let name = name_of(project, typed).ok()?;
    list(project).ok()?.into_iter().find(|lease| lease.name == name)
}

/// For display, as of the latest snapshot. What depends on a lease reads it afresh.
pub(crate) fn held(project: &Project, name: &str) -> Option<Lease> {
    let leases =
        project.snapshot().derived.get_or::<Vec<Lease>>(|| list(project).unwrap_or_default());
    leases
        .iter()
        .find(|lease| lease.name == name && lease.is_held(project.environment.now()))
        .cloned()
}

/// The latest one with each name, also if it has ended.
pub(crate) fn latest(project: &Project) -> Vec<Lease> {
    project
        .repo()
        .ok()
        .and_then(|repo| read(&repo, claims::tip(&repo).as_deref(), None).ok())
        .unwrap_or_default()
}

/// The last lease under a name, whether it is still held or not.
pub(crate) fn find(repo: &Repo, tip: Option<&str>, name: &str) -> Result<Option<Lease>> {
    Ok(read(repo, tip, Some(name))?.pop())
}

/// The lease, if `fence` is its current number.
pub(crate) fn fenced<'a>(
    name: &str,
    lease: Option<&'a Lease>,
    fence: Option<u32>,
    now: Timestamp,
) -> Result<&'a Lease> {
    let stale = |what: String| {
        Error::conflict(
            "stale-fence",
            what,
            "Stop working on it, and reserve it again before you continue.",
        )
    };
    match (lease.filter(|lease| !lease.is_released), fence) {
        (Some(lease), Some(fence)) if lease.fence == fence => Ok(lease),
        (Some(lease), Some(fence)) if lease.is_held(now) => {
            Err(stale(format!("{fence} is not the current fencing number. {}", lease.held_by())))
        }
        (Some(lease), None) if lease.is_held(now) => Err(Error::conflict(
            "fence-needed",
            lease.held_by(),
            "If that is you, add `--fence` with the number that your claim returned, which `baton \
             lease list` shows.",
        )),
        _ => Err(stale(format!("No one has reserved {name} at the moment."))),
    }
}

/// Every way of naming an item gives the same lease.
pub(crate) fn name_of(project: &Project, typed: &str) -> Result<String> {
    let name = required("name of the work to reserve", typed)?;
    let items = Items::of(project);
    let usual = |must_have_items: bool| {
        let has_items = |reader: &&&dyn Reader| {
            items.all.iter().any(|item| item.convention == reader.about().name)
        };
        let mut readers =
            project.readers.iter().filter(|reader| !must_have_items || has_items(reader));
        readers.find_map(|reader| reader.name_for(&name))
    };
    if let Some(usual) = usual(true) {
        return Ok(usual);
    }
    match items.find(&name) {
        Ok(item) => Ok(item.name.clone()),
        Err(error) if error.code == "ambiguous" => Err(error),
        Err(_) => Ok(usual(false).unwrap_or(name)),
    }
}

impl Lease {
    pub fn is_held(&self, now: Timestamp) -> bool {
        !self.is_released && now < self.expires
    }

    fn as_file(&self) -> (String, Option<Vec<u8>>) {
        let mut json = serde_json::json!(self);
        json["format"] = FORMAT.into();
        (format!("{IN_REF}/{}", file_name(&self.name)), Some(format!("{json:#}\n").into_bytes()))
    }

    /// Tells this acquisition from all others.
    fn mark(&self) -> String {
        format!("{} {}", file_name(&self.name), self.fence)
    }

    pub(crate) fn held_by(&self) -> String {
        format!("{} has reserved {} until {}.", self.holder, self.name, clock_time(self.expires))
    }
}

fn acquired(
    project: &Project,
    name: &str,
    old: Option<&Lease>,
    holder: String,
    ttl: Duration,
) -> Result<Lease> {
    // In a fresh clone, or after a loss of the ref, the actions' records know how far it had counted.
    let recorded = || {
        let ledger = project.ledger()?;
        let fences = ledger.begins.values().flatten().filter_map(|begin| begin.body.lease.as_ref());
        Ok::<_, Error>(
            fences.filter(|lease| lease.name == name).map(|lease| lease.fence).max().unwrap_or(0),
        )
    };
    let last = old.map_or_else(recorded, |old| Ok(old.fence))?;
    let since = project.environment.now();
    Ok(Lease {
        name: name.to_owned(),
        holder,
        fence: last.saturating_add(1),
        since,
        expires: after(since, ttl.as_secs()),
        is_released: false,
        taken_from: None,
    })
}

fn change(
    project: &Project,
    typed: &str,
    verb: &str,
    mode: Mode,
    next: impl Fn(&str, Option<&Lease>, Timestamp) -> Result<Lease>,
) -> Result<Lease> {
    require_known_format(&project.snapshot())?;
    let (name, repo) = (name_of(project, typed)?, project.repo()?);
    let lease = claims::swap(&repo, |tip| {
        require_claims(&repo)?;
        let lease = next(&name, find(&repo, tip, &name)?.as_ref(), project.environment.now())?;
        let files = Vec::from_iter((mode == Mode::Save).then(|| lease.as_file()));
        Ok::<_, Error>((Swap { subject: format!("{verb} {name}"), files }, lease))
    })?;
    if mode == Mode::Save {
        remember(&repo, &lease);
    }
    project.refresh_git();
    Ok(lease)
}

/// Moves a lease that was taken in this clone to its work's new name, with the same fencing number.
/// One that a colleague took means their work of that name, and stays. Returns the holder.
pub(crate) fn rename(project: &Project, old: &str, new: &str) -> Result<Option<String>> {
    let (repo, now) = (project.repo()?, project.environment.now());
    let is_own = |lease: &Lease| {
        !repo.shares_claims || repo.note(OWN_LEASES).lines().any(|line| line == lease.mark())
    };
    let moved = claims::swap(&repo, |tip| {
        let is_free = find(&repo, tip, new)?.is_none();
        let lease =
            find(&repo, tip, old)?.filter(|lease| is_free && lease.is_held(now) && is_own(lease));
        let both = lease.map(|lease| {
            [Lease { name: new.to_owned(), ..lease.clone() }, Lease { is_released: true, ..lease }]
        });
        let files = both.iter().flatten().map(Lease::as_file).collect();
        Ok::<_, Error>((
            Swap { subject: format!("move {old} to {new}"), files },
            both.map(|[moved, _]| moved),
        ))
    })?;
    project.refresh_git();
    Ok(moved.inspect(|lease| remember(&repo, lease)).map(|lease| lease.holder))
}

/// If this fails, the lease only stays behind when its work is renamed.
fn remember(repo: &Repo, lease: &Lease) {
    let (note, mark) = (repo.note(OWN_LEASES), lease.mark());
    let newest = Vec::from_iter(
        [&*mark].into_iter().chain(note.lines().filter(|line| *line != mark)).take(200),
    );
    let _ = repo.set_note(OWN_LEASES, &newest.join("\n"));
}

fn read(repo: &Repo, tip: Option<&str>, only: Option<&str>) -> Result<Vec<Lease>> {
    let mut files = claims::files(repo, tip, IN_REF)?;
    files.retain(|file, _| only.is_none_or(|name| *file == file_name(name)));
    let blobs =
        repo.blobs(&files.values().map(String::as_str).collect::<Vec<_>>(), MAX_PARSED_BYTES)?;
    let lease = |(file, blob): (&String, &String)| {
        serde_json::from_slice(blobs.get(blob).map_or(&[], Vec::as_slice)).map_err(|error| {
            let message = format!(
                "{IN_REF}/{file} in {} is not a reservation that this version of Baton can read \
                 ({error}).",
                crate::ledger::claims::CLAIMS
            );
            Error::failed("unreadable", message, "Install a newer version of Baton.")
        })
    };
    files.iter().map(lease).collect()
}

/// A name can be anything, and a path in git cannot.
fn file_name(name: &str) -> String {
    format!("{}.json", digest(name.as_bytes()))
}
