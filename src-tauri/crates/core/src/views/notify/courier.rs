//! Working out what is new for each subscription, and sending it once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use baton_store::delivery::Undelivered;
use jiff::Timestamp;

use super::letter::{Letter, Writer};
use super::subscriptions::{
    Deliveries, NewSubscription, Shelves, Subscription, Told, cause_of, projects_open_to,
    time_of_day,
};
use crate::base::environment::{Environment, after, day_of, local_time};
use crate::base::error::Result;
use crate::base::visitor::Visitor;
use crate::report::text::in_words;
use crate::views::attention::{self, Need};
use crate::views::sharing;
use crate::views::{standing, welcome};
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

const SECONDS_TO_RETRY: [u64; 5] = [5, 30, 120, 600, 3600];
/// How long a request that has gone is remembered. It comes back with a change of branch, for instance.
const SECONDS_REMEMBERED: u64 = 30 * 86_400;

/// Every window and the server have one. Whichever takes a subscription's lock first sends for it.
pub struct Courier {
    environment: Environment,
    /// Only projects that are open for visitors may be told of to them.
    serves_visitors: bool,
    locks: HashMap<String, File>,
    /// By subscription and project, the snapshot that was looked at last.
    seen: HashMap<(String, PathBuf), Weak<Snapshot>>,
}

impl Courier {
    pub fn new(environment: Environment, serves_visitors: bool) -> Self {
        Self { environment, serves_visitors, locks: HashMap::new(), seen: HashMap::new() }
    }

    /// Sends all that is due, and says how long it is until a retry or a digest is.
    pub fn round(
        &mut self,
        open: impl Fn(&Path) -> Option<Arc<Project>>,
    ) -> Result<Option<Duration>> {
        self.round_at(self.environment.now(), open)
    }

    pub fn round_at(
        &mut self,
        now: Timestamp,
        open: impl Fn(&Path) -> Option<Arc<Project>>,
    ) -> Result<Option<Duration>> {
        let (shelves, mut due) = (Shelves::of(&self.environment)?, Vec::new());
        let all = shelves.all()?;
        self.locks.retain(|id, _| all.iter().any(|(own, _)| own == id));
        for (id, subscription) in &all {
            if subscription.wanted.person.is_some() && !self.serves_visitors {
                continue;
            }
            let mut deliveries: Deliveries = shelves.deliveries.get(id)?.unwrap_or_default();
            if self.holds_lock(&shelves, id) {
                let roots = self.projects_of(&subscription.wanted)?;
                if roots.is_empty() {
                    // Their last device has been revoked.
                    deliveries.outbox.clear();
                }
                let projects = Vec::from_iter(roots.iter().filter_map(|root| open(root)));
                let was_cut_off = std::mem::take(&mut deliveries.is_sending);
                if was_cut_off {
                    deliveries.failure = Some("Baton was stopped while it was sending a message, which may not have arrived.".to_owned());
                }
                let mut write = || self.write(id, subscription, &projects, &mut deliveries, now);
                let has_changed = match &subscription.wanted.person {
                    Some(name) => Visitor::named(name).does(write),
                    None => write(),
                };
                if has_changed || was_cut_off {
                    shelves.deliveries.put(id, &deliveries)?;
                }
                send(&subscription.wanted, &mut deliveries, now, |all| {
                    Ok(shelves.deliveries.put(id, all)?)
                })?;
            }
            due.extend(deliveries.retry_at.filter(|_| !deliveries.outbox.is_empty()));
            due.extend(next_digest(subscription, &deliveries));
        }
        // What is overdue is another process's to send, unless that one ends.
        let wait = |time: Timestamp| {
            Duration::try_from(now.duration_until(time)).ok().filter(|left| !left.is_zero())
        };
        Ok(due.into_iter().map(|time| wait(time).unwrap_or(Duration::from_secs(60))).min())
    }

    fn holds_lock(&mut self, shelves: &Shelves, id: &str) -> bool {
        if !self.locks.contains_key(id) {
            self.locks.extend(shelves.subscriptions.lock(id).map(|lock| (id.to_owned(), lock)));
        }
        self.locks.contains_key(id)
    }

    fn projects_of(&self, wanted: &NewSubscription) -> Result<BTreeSet<PathBuf>> {
        Ok(match &wanted.person {
            Some(name) => projects_open_to(&self.environment, name)?,
            None if wanted.projects.is_empty() => {
                welcome::recent(&self.environment).into_iter().collect()
            }
            None => wanted.projects.iter().cloned().collect(),
        })
    }

    /// Puts the new letters into the outbox, and says whether `deliveries` has changed.
    fn write(
        &mut self,
        id: &str,
        subscription: &Subscription,
        projects: &[Arc<Project>],
        deliveries: &mut Deliveries,
        now: Timestamp,
    ) -> bool {
        let (address, mut has_changed) = (sharing::last_address(&self.environment), false);
        let writer = |project| Writer { project, address: address.as_deref() };
        for project in projects.iter().filter(|_| subscription.wanted.tells_of_requests) {
            let snapshot = Arc::downgrade(&project.snapshot());
            let last =
                self.seen.insert((id.to_owned(), project.root().to_owned()), snapshot.clone());
            if last.is_some_and(|last| last.ptr_eq(&snapshot)) {
                continue;
            }
            let needs = attention::own_needs(project);
            let told = deliveries.told.entry(standing::id_of(project.root())).or_default();
            let before = told.clone();
            attention::keys_sent_back(project).iter().for_each(|key| drop(told.remove(key)));
            let fresh = news_among(&needs, told, now);
            has_changed |= before != *told;
            deliveries.outbox.extend((!fresh.is_empty()).then(|| writer(project).news(&fresh)));
        }
        if next_digest(subscription, deliveries).is_some_and(|time| time <= now) {
            let lines = projects
                .iter()
                .flat_map(|project| writer(project).digest(&attention::own_needs(project)));
            let title = format!("Your projects on {}", in_words(day_of(now)));
            deliveries.outbox.extend(
                Some(Letter { title, lines: lines.collect(), link: address.clone() })
                    .filter(|letter| !letter.lines.is_empty()),
            );
            (deliveries.last_digest, has_changed) = (Some(now), true);
        }
        has_changed
    }
}

/// Those that have not been told of, or that went away and have come back changed.
fn news_among<'a>(
    needs: &'a [Need],
    told: &mut BTreeMap<String, Told>,
    now: Timestamp,
) -> Vec<&'a Need> {
    let present = BTreeSet::from_iter(needs.iter().map(|need| &need.key));
    told.retain(|key, told| {
        present.contains(key)
            || after(*told.gone_since.get_or_insert(now), SECONDS_REMEMBERED) > now
    });
    let is_new = |need: &&Need| {
        let earlier =
            told.insert(need.key.clone(), Told { version: need.version.clone(), gone_since: None });
        earlier
            .is_none_or(|earlier| earlier.gone_since.is_some() && earlier.version != need.version)
    };
    needs.iter().filter(is_new).collect()
}

fn next_digest(subscription: &Subscription, deliveries: &Deliveries) -> Option<Timestamp> {
    let time = time_of_day(subscription.wanted.digest_at.as_deref()?).ok()?;
    let last = deliveries.last_digest.unwrap_or(subscription.since).max(subscription.since);
    let days = [day_of(last), day_of(last).tomorrow().ok()?];
    days.into_iter().filter_map(|day| local_time(day.to_datetime(time))).find(|next| *next > last)
}

/// A letter leaves the outbox on disk before it is sent, so that not even a kill can repeat it.
fn send(
    wanted: &NewSubscription,
    deliveries: &mut Deliveries,
    now: Timestamp,
    save: impl Fn(&Deliveries) -> Result<()>,
) -> Result<()> {
    while !deliveries.outbox.is_empty() && deliveries.retry_at.is_none_or(|time| time <= now) {
        let (letter, attempts) =
            (deliveries.outbox.remove(0), std::mem::take(&mut deliveries.failed_attempts));
        let title = letter.title.clone();
        deliveries.retry_at = None;
        deliveries.is_sending = true;
        save(deliveries)?;
        let outcome = wanted.channel.send(&letter);
        deliveries.is_sending = false;
        deliveries.failure = outcome.err().map(|failure| {
            let cause = cause_of(&failure);
            match (failure, SECONDS_TO_RETRY.get(attempts)) {
                (Undelivered::ForNow(_), Some(seconds)) => {
                    deliveries.outbox.insert(0, letter);
                    (deliveries.failed_attempts, deliveries.retry_at) = (attempts + 1, Some(after(now, *seconds)));
                    format!("“{title}” has not been delivered yet, because {cause}. Baton will try again.")
                }
                (Undelivered::Unconfirmed(_), _) => {
                    format!("“{title}” may not have arrived, because {cause}. Baton does not send it twice.")
                }
                _ => format!("“{title}” was not delivered, because {cause}."),
            }
        });
        if deliveries.failure.is_none() {
            deliveries.last_sent = Some(now);
        }
        save(deliveries)?;
    }
    Ok(())
}
