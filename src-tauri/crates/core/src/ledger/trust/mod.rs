//! Whose signatures count, folded from the approver records under the pinned first approver.

mod pin;

use std::collections::HashSet;

use baton_formats::record::{Approver, ApproverChange, Body, Record};
use baton_formats::signing::{Signed, Statement, code_of};
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

pub(crate) use pin::Pin;

use crate::base::error::Result;
use crate::workspace::project::Project;

#[derive(Default)]
pub(crate) struct Trust {
    /// The ID of the pinned first approver's record.
    pub project: Option<String>,
    pub standing: Standing,
    /// Every record that says it is the first. Normally there is one.
    pub firsts: Vec<Person>,
    pub members: Vec<Person>,
    pub removed: Vec<Person>,
    pub requests: Vec<Person>,
    /// The keys that were removed or turned down.
    pub barred: Vec<String>,
    /// The records that went into this, which a new one says it has seen.
    pub seen: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
#[serde(tag = "kind", content = "path", rename_all = "kebab-case")]
pub enum Standing {
    #[default]
    NoApprovers,
    /// Pinned on first sight, and no person has looked yet.
    Unconfirmed,
    Confirmed,
    /// The first approver is not the pinned one, or not the only one.
    Changed,
    /// This approver record is not as Baton wrote it.
    Altered(String),
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Person {
    /// Of the record that names them.
    pub id: String,
    pub name: String,
    pub key: String,
    /// Stands for the key, where people compare it.
    pub code: String,
    #[specta(type = String)]
    pub since: Timestamp,
    pub added_by: Option<String>,
}

/// An approver record whose signature is sound, whoever made it.
struct Act {
    id: String,
    signer: String,
    statement: Statement<Approver>,
}

impl Trust {
    /// `altered` is the path of an approver record that is not as Baton wrote it.
    pub fn of(
        project: &Project,
        records: &[Record<Signed<Approver>>],
        altered: Option<String>,
    ) -> Self {
        let mut acts: Vec<_> = records.iter().filter_map(Act::of).collect();
        acts.sort_by_key(|act| (act.statement.seen.len(), act.statement.at));
        let is_first = |act: &&Act| act.is(ApproverChange::First) && act.is_self_signed();
        let firsts: Vec<_> = acts.iter().filter(is_first).map(|act| act.person(None)).collect();
        let pin = Pin::of(project, &firsts);
        let first = firsts
            .iter()
            .find(|first| pin.as_ref().is_some_and(|pin| pin.first == first.id))
            .cloned();
        let standing =
            match (&pin, &first, altered) {
                (.., Some(path)) => Standing::Altered(path),
                (None, ..) if firsts.is_empty() => Standing::NoApprovers,
                (Some(pin), Some(_), _)
                    if firsts.iter().all(|first| pin.seen.contains(&first.id)) =>
                {
                    if pin.is_confirmed { Standing::Confirmed } else { Standing::Unconfirmed }
                }
                _ => Standing::Changed,
            };
        let mut trust = Self { standing, firsts, ..Self::default() };
        if let Some(first) = first {
            acts.retain(|act| act.statement.project.as_ref() == Some(&first.id));
            trust.project = Some(first.id.clone());
            trust.fold(first, &acts);
        }
        trust
    }

    /// Nobody can prove when a removed key signed, so doubt goes against access: its removals
    /// count, and its additions only if whoever removed it had seen them.
    fn fold(&mut self, first: Person, acts: &[Act]) {
        let ever = admitted(&first, acts, |_| true);
        let is_known = |act: &&Act| ever.iter().any(|person| person.key == act.signer);
        let removals: Vec<_> =
            acts.iter().filter(is_known).filter(|act| act.is(ApproverChange::Remove)).collect();
        let removals_of = |key: &str| -> Vec<_> {
            removals.iter().filter(|removal| removal.statement.says.key == key).collect()
        };
        let everybody = admitted(&first, acts, |addition| {
            removals_of(&addition.signer)
                .iter()
                .all(|removal| removal.statement.seen.contains(&addition.id))
        });
        let mut keys: HashSet<_> = everybody.iter().map(|person| person.key.clone()).collect();
        let asks = acts.iter().filter(|act| act.is(ApproverChange::Ask) && act.is_self_signed());
        self.requests = asks
            .filter(|act| removals_of(&act.signer).is_empty() && keys.insert(act.signer.clone()))
            .map(|act| act.person(None))
            .collect();
        self.barred = removals.iter().map(|act| act.statement.says.key.clone()).collect();
        // An addition that does not count is left out, so that no later removal vouches for it.
        self.seen = everybody
            .iter()
            .map(|person| &person.id)
            .chain(removals.iter().map(|act| &act.id))
            .cloned()
            .collect();
        (self.members, self.removed) =
            everybody.into_iter().partition(|person| removals_of(&person.key).is_empty());
    }

    /// The approver who signed this, or why it does not count.
    pub fn verify<B: Body>(&self, signed: &Signed<B>) -> Result<&Person, String> {
        self.fault().map_or_else(|| self.verify_under_pin(signed), Err)
    }

    /// Like `verify`, even while the first approver is in record.
    pub fn verify_under_pin<B: Body>(&self, signed: &Signed<B>) -> Result<&Person, String> {
        let signer = signed.signer().ok_or("Its signature does not match its contents.")?;
        if self.project.is_none()
            || signed.statement().and_then(|statement| statement.project) != self.project
        {
            return Err("It was signed for another project, or under earlier approvers.".to_owned());
        }
        self.member(&signer).ok_or_else(|| {
            match self.removed.iter().find(|person| person.key == signer) {
                Some(person) => {
                    format!("{}, who signed it, is no longer an approver.", person.name)
                }
                None => "It was signed by someone who is not an approver.".to_owned(),
            }
        })
    }

    /// Why no signature counts at present.
    pub fn fault(&self) -> Option<String> {
        match &self.standing {
            Standing::Changed => Some(
                "The project's first approver has changed, and no one has accepted that change on \
                 this computer."
                    .to_owned(),
            ),
            Standing::Altered(path) => {
                Some(format!("The list of approvers has been tampered with ({path})."))
            }
            _ => None,
        }
    }

    pub fn member(&self, key: &str) -> Option<&Person> {
        self.members.iter().find(|person| person.key == key)
    }

    /// Whether it is by one of this project's approvers, past or present.
    pub fn is_own<B: Body>(&self, record: &Record<Signed<B>>) -> bool {
        let is_for_project = record.body.statement().is_some_and(|statement| {
            Some(statement.project.as_ref().unwrap_or(&record.id)) == self.project.as_ref()
        });
        let signer = record.body.signer();
        is_for_project
            && self
                .members
                .iter()
                .chain(&self.removed)
                .any(|person| Some(&person.key) == signer.as_ref())
    }
}

/// The first approver, and all whom a chain of additions that `counts` leads to.
fn admitted(first: &Person, acts: &[Act], counts: impl Fn(&Act) -> bool) -> Vec<Person> {
    let mut people = vec![first.clone()];
    let mut next = 0;
    while let Some(adder) = people.get(next).cloned() {
        for act in acts
            .iter()
            .filter(|act| act.is(ApproverChange::Add) && act.signer == adder.key && counts(act))
        {
            if !people.iter().any(|person| person.key == act.statement.says.key) {
                people.push(act.person(Some(adder.name.clone())));
            }
        }
        next += 1;
    }
    people
}

impl Act {
    fn of(record: &Record<Signed<Approver>>) -> Option<Self> {
        Some(Self {
            id: record.id.clone(),
            signer: record.body.signer()?,
            statement: record.body.statement()?,
        })
    }

    fn is(&self, change: ApproverChange) -> bool {
        self.statement.says.change == change
    }

    fn is_self_signed(&self) -> bool {
        self.signer == self.statement.says.key
    }

    fn person(&self, added_by: Option<String>) -> Person {
        let Approver { name, key, .. } = self.statement.says.clone();
        Person {
            id: self.id.clone(),
            name,
            code: code_of(&key),
            key,
            since: self.statement.at,
            added_by,
        }
    }
}
