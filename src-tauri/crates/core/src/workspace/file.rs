//! What the index keeps about one file: enough for lists and rules, and none of its text.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use baton_formats::Diagnostic;
use baton_formats::id::Id;
use baton_store::index::{Entry, Indexed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::model::role::Role;

#[derive(Clone)]
pub(crate) struct File(pub(super) Arc<Indexed<Known>>);

impl std::ops::Deref for File {
    type Target = Indexed<Known>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// What a convention derives from one file alone. The cache's format does not describe itself, so
/// it cannot hold flattened, untagged or internally tagged types.
pub(crate) trait Facts: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// No other type of facts has it.
    const NAME: &'static str;
}

/// What all conventions together know of a file. Most of it stays encoded until it is asked for, since a
/// command needs little of most files.
#[derive(Serialize, Deserialize)]
pub(crate) struct Known {
    pub role: Role,
    pub fault: Option<Box<Diagnostic>>,
    /// A folder with such a file is a project.
    pub is_state: bool,
    pub is_searched: bool,
    /// The first line that is read as Windows-1252.
    pub guessed_line: Option<u32>,
    pub parts: Parts,
}

/// Values of any types, each under its name.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parts {
    /// A bit for each name, so that looking for a part that is absent seldom touches `encoded`.
    signature: u32,
    #[serde(with = "serde_bytes")]
    encoded: Box<[u8]>,
    #[serde(skip)]
    decoded: OnceLock<Box<Decoded>>,
}

/// A list that grows by one value for each type that is asked for.
struct Decoded<T: ?Sized = dyn Any + Send + Sync> {
    next: OnceLock<Box<Decoded>>,
    value: T,
}

/// One part, encoded.
pub(crate) struct Stored {
    name: &'static str,
    bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Title(pub String);

#[derive(Serialize, Deserialize)]
pub(super) struct Mentions(pub Vec<Id>);

impl Facts for Title {
    const NAME: &'static str = "title";
}

impl Facts for Mentions {
    const NAME: &'static str = "ids";
}

impl Stored {
    pub fn new<T: Facts>(facts: &T) -> Self {
        let bytes = postcard::to_stdvec(facts).unwrap_or_default();
        debug_assert!(postcard::from_bytes::<T>(&bytes).is_ok(), "{} cannot be cached", T::NAME);
        Self { name: T::NAME, bytes }
    }
}

impl FromIterator<Stored> for Parts {
    fn from_iter<I: IntoIterator<Item = Stored>>(parts: I) -> Self {
        let (mut signature, mut encoded) = (0, Vec::new());
        for Stored { name, bytes } in parts {
            signature |= bit_of(name);
            encoded = postcard::to_extend(&(name, bytes), encoded).unwrap_or_default();
        }
        Self { signature, encoded: encoded.into(), decoded: OnceLock::new() }
    }
}

impl Parts {
    fn may_have<T: Facts>(&self) -> bool {
        self.signature & const { bit_of(T::NAME) } != 0
    }

    fn bytes_of<T: Facts>(&self) -> Option<&[u8]> {
        let mut rest = self.may_have::<T>().then_some(&*self.encoded)?;
        loop {
            let ((name, bytes), after) = postcard::take_from_bytes::<(&[u8], _)>(rest).ok()?;
            if name == T::NAME.as_bytes() {
                return Some(bytes);
            }
            rest = after;
        }
    }
}

const fn bit_of(name: &str) -> u32 {
    let (mut sum, mut at) = (0_usize, 0);
    while at < name.len() {
        (sum, at) = ((sum * 7 + name.as_bytes()[at] as usize) % 8191, at + 1);
    }
    1 << (sum % 32)
}

impl File {
    pub fn new(path: &str, entry: Entry<Known>) -> Self {
        Self(Arc::new(Indexed { path: path.to_owned(), entry }))
    }

    pub fn all(indexed: &[Arc<Indexed<Known>>]) -> Vec<Self> {
        indexed.iter().cloned().map(Self).collect()
    }

    pub fn has<T: Facts>(&self) -> bool {
        self.entry.facts.parts.bytes_of::<T>().is_some()
    }

    /// Decoded once, and then kept for as long as the file stays as it is.
    pub fn reading<T: Facts>(&self) -> Option<&T> {
        let mut slot = &self.entry.facts.parts.decoded;
        loop {
            if slot.get().is_none() {
                let value = self.decode::<T>()?;
                let _ = slot.set(Box::new(Decoded { next: OnceLock::new(), value }));
            }
            let known = slot.get()?;
            match known.value.downcast_ref() {
                Some(own) => return Some(own),
                None => slot = &known.next,
            }
        }
    }

    /// Like `reading`, for what is small or seldom needed. Nothing is kept.
    pub fn decode<T: Facts>(&self) -> Option<T> {
        postcard::from_bytes(self.entry.facts.parts.bytes_of::<T>()?).ok()
    }

    pub fn role(&self) -> Role {
        self.entry.facts.role
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.entry.facts.fault.as_deref()
    }

    /// The numbered IDs that its text names.
    pub fn mentions(&self) -> Vec<Id> {
        self.decode().map_or_else(Vec::new, |Mentions(ids)| ids)
    }

    /// What a person would call it.
    pub fn title(&self) -> String {
        self.decode().map_or_else(|| paths::file_name(&self.path).to_owned(), |Title(title)| title)
    }

    pub fn modified(&self) -> jiff::Timestamp {
        jiff::Timestamp::from_second(self.entry.stamp.modified() / 1_000_000_000)
            .unwrap_or_default()
    }
}
