//! Who is told what, and how the last message to them fared.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use baton_formats::words::one_line;
use baton_store::delivery::Undelivered;
use baton_store::private_files::PrivateFiles;
use jiff::Timestamp;
use jiff::civil::Time;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::channel::Channel;
use super::letter::{Letter, Line};
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::views::sharing::{self, GuestRole};
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct NewSubscription {
    /// Somebody who has been invited, who then hears of the projects that their devices may open.
    /// Without one, it is for the owner.
    pub person: Option<String>,
    /// For the owner. Without any, it is all that the window lists.
    pub projects: Vec<PathBuf>,
    pub channel: Channel,
    pub tells_of_requests: bool,
    /// Such as `08:00`, by this computer's clock.
    pub digest_at: Option<String>,
}

/// A subscription without its secrets.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Subscribed {
    pub id: String,
    pub person: Option<String>,
    pub channel: String,
    pub tells_of_requests: bool,
    pub digest_at: Option<String>,
    #[specta(type = Option<String>)]
    pub last_sent: Option<Timestamp>,
    /// Why the last message did not arrive, and what happens next.
    pub failure: Option<String>,
    /// The person has no device that is signed in, so nothing is sent.
    pub is_paused: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Subscription {
    #[serde(flatten)]
    pub wanted: NewSubscription,
    pub since: Timestamp,
}

/// What has been sent for one subscription, and what is still to go.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Deliveries {
    /// By project, and then by a need's key.
    pub told: BTreeMap<String, BTreeMap<String, Told>>,
    pub last_digest: Option<Timestamp>,
    pub outbox: Vec<Letter>,
    pub is_sending: bool,
    /// Of the first letter in the outbox.
    pub failed_attempts: usize,
    pub retry_at: Option<Timestamp>,
    pub last_sent: Option<Timestamp>,
    pub failure: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Told {
    pub version: String,
    pub gone_since: Option<Timestamp>,
}

pub(super) struct Shelves {
    pub subscriptions: PrivateFiles,
    pub deliveries: PrivateFiles,
}

impl Shelves {
    pub fn of(environment: &Environment) -> Result<Self> {
        Ok(Self {
            subscriptions: sharing::files(environment, "subscriptions")?,
            deliveries: sharing::files(environment, "deliveries")?,
        })
    }

    pub fn all(&self) -> Result<Vec<(String, Subscription)>> {
        let read = |id: String| Some(self.subscriptions.get(&id).transpose()?.map(|own| (id, own)));
        let mut all: Vec<(_, Subscription)> =
            self.subscriptions.names().into_iter().filter_map(read).collect::<Result<_, _>>()?;
        all.sort_by_key(|(_, subscription)| subscription.since);
        Ok(all)
    }

    fn find(&self, id: &str) -> Result<(String, Subscription)> {
        self.all()?.into_iter().find(|(own, _)| own == id).ok_or_else(|| {
            Error::failed(
                "not-found",
                format!("There is no subscription {id}."),
                "It may have been removed already. `baton notify list` shows them all.",
            )
        })
    }

    fn shown(
        &self,
        environment: &Environment,
        (id, Subscription { wanted, .. }): (String, Subscription),
    ) -> Result<Subscribed> {
        let Deliveries { last_sent, failure, .. } = self.deliveries.get(&id)?.unwrap_or_default();
        let NewSubscription { person, channel, tells_of_requests, digest_at, .. } = wanted;
        let open_to =
            person.as_ref().map(|name| projects_open_to(environment, name)).transpose()?;
        Ok(Subscribed {
            is_paused: open_to.is_some_and(|projects| projects.is_empty()),
            id,
            person,
            channel: channel.in_words(),
            tells_of_requests,
            digest_at,
            last_sent,
            failure,
        })
    }
}

pub fn list(environment: &Environment) -> Result<Vec<Subscribed>> {
    let shelves = Shelves::of(environment)?;
    shelves.all()?.into_iter().map(|one| shelves.shown(environment, one)).collect()
}

pub fn add(environment: &Environment, wanted: &NewSubscription, mode: Mode) -> Result<Subscribed> {
    wanted.channel.require_usable()?;
    let root = |folder: &PathBuf| {
        let project = Project::open(folder, environment.clone())?;
        project.require_state().map(|()| project.root().to_owned())
    };
    let wanted = NewSubscription {
        person: wanted.person.as_deref().map(|name| invited(environment, name)).transpose()?,
        projects: wanted.projects.iter().map(root).collect::<Result<_>>()?,
        digest_at: wanted
            .digest_at
            .as_deref()
            .map(time_of_day)
            .transpose()?
            .map(|time| time.strftime("%H:%M").to_string()),
        ..wanted.clone()
    };
    if !wanted.tells_of_requests && wanted.digest_at.is_none() {
        return Err(Error::failed(
            "usage",
            "Nothing would be sent.",
            "Choose new requests, a daily digest, or both.",
        ));
    }
    let shelves = Shelves::of(environment)?;
    let is_twin = |own: &NewSubscription| {
        (&own.person, &own.channel, &own.projects)
            == (&wanted.person, &wanted.channel, &wanted.projects)
    };
    // Adding it again changes it, where a second one would announce everything twice.
    let twin = shelves.all()?.into_iter().find(|(_, own)| is_twin(&own.wanted));
    let id = twin.map_or_else(|| format!("{:08x}", fastrand::u32(..)), |(id, _)| id);
    let subscription = Subscription { wanted, since: environment.now() };
    if mode == Mode::Save {
        shelves.subscriptions.put(&id, &subscription)?;
    }
    shelves.shown(environment, (id, subscription))
}

pub fn remove(environment: &Environment, id: &str, mode: Mode) -> Result<Subscribed> {
    let shelves = Shelves::of(environment)?;
    let removed = shelves.shown(environment, shelves.find(id)?)?;
    if mode == Mode::Save {
        shelves.subscriptions.remove(id)?;
        shelves.deliveries.remove(id)?;
    }
    Ok(removed)
}

/// Sends one message now, and does not try again.
pub fn send_test(environment: &Environment, id: &str) -> Result<()> {
    let shelves = Shelves::of(environment)?;
    let NewSubscription { channel, person, .. } = shelves.find(id)?.1.wanted;
    if let Some(name) = person
        && projects_open_to(environment, &name)?.is_empty()
    {
        let message =
            format!("{name} has no device that is signed in, so nothing is sent to them.");
        return Err(Error::failed(
            "not-delivered",
            message,
            "Invite them, or remove this subscription.",
        ));
    }
    let text = "Baton's messages will arrive here.".to_owned();
    let link = sharing::last_address(environment);
    let lines = vec![Line { text, link: link.clone() }];
    channel.send(&Letter { title: "A test from Baton".to_owned(), lines, link }).map_err(
        |failure| {
            Error::failed(
                "not-delivered",
                format!(
                    "{}: the test was not delivered, because {}.",
                    channel.in_words(),
                    cause_of(&failure)
                ),
                "Check the address and any password, then add it again.",
            )
        },
    )?;
    if let Some(known) = shelves
        .deliveries
        .get::<Deliveries>(id)?
        .filter(|known| known.outbox.is_empty() && known.failure.is_some())
    {
        shelves.deliveries.put(id, &Deliveries { failure: None, ..known })?;
    }
    Ok(())
}

pub(super) fn cause_of(failure: &Undelivered) -> String {
    let (Undelivered::ForNow(cause)
    | Undelivered::Refused(cause)
    | Undelivered::Unconfirmed(cause)) = failure;
    one_line(cause)
}

pub(super) fn time_of_day(typed: &str) -> Result<Time> {
    Time::strptime("%H:%M", typed.trim()).map_err(|_| {
        Error::failed(
            "bad-time",
            format!("“{typed}” is not a time of day."),
            "Write it like 08:00 or 17:30.",
        )
    })
}

/// Those that one of this person's devices may read.
pub(super) fn projects_open_to(environment: &Environment, name: &str) -> Result<BTreeSet<PathBuf>> {
    let grants = sharing::guests(environment)?.devices.into_iter().map(|device| device.grant);
    let own = grants.filter(|grant| grant.name == name && grant.role > GuestRole::Client);
    Ok(own.flat_map(|grant| grant.projects).collect())
}

/// Their name as it is in their invitation.
fn invited(environment: &Environment, name: &str) -> Result<String> {
    let mut grants = sharing::guests(environment)?.into_grants();
    let found = grants.find(|grant| {
        grant.role > GuestRole::Client && grant.name.to_lowercase() == name.trim().to_lowercase()
    });
    found.map(|grant| grant.name).ok_or_else(|| {
        Error::failed(
            "not-found",
            format!("No one called {name} has been invited as a reviewer or a lead."),
            "Invite them first. A client gets no messages, because these name work that a client cannot see.",
        )
    })
}
