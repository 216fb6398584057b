//! What the index keeps about one file: enough for lists and rules, and none of its text.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use baton_formats::Diagnostic;
use baton_formats::id::Id;
use baton_store::index::Entry;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::model::role::Role;

#[derive(Clone)]
pub(crate) struct File(Arc<Indexed>);

pub(crate) struct Indexed {
    pub path: String,
    pub entry: Arc<Entry<Known>>,
}

impl std::ops::Deref for File {
    type Target = Indexed;

    fn deref(&self) -> &Indexed {
        &self.0
    }
}

/// What a convention derives from one file alone. The cache's format does not describe itself, so
/// it cannot hold flattened, untagged or internally tagged types.
pub(crate) trait Facts: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// No other type of facts has it.
    const NAME: &'static str;
}

/// What all conventions together know of a file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Known {
    pub role: Role,
    pub title: Option<String>,
    pub fault: Option<Diagnostic>,
    /// A folder with such a file is a project.
    pub is_state: bool,
    pub is_searched: bool,
    /// The first line that is read as Windows-1252.
    pub guessed_line: Option<u32>,
    pub mentions: Vec<Id>,
    pub facts: Vec<Stored>,
}

/// Facts of any type. They are decoded on first use, since most commands need only a few.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    #[serde(skip)]
    decoded: OnceLock<Option<Box<dyn Any + Send + Sync>>>,
}

impl Stored {
    pub fn new<T: Facts>(facts: &T) -> Self {
        let bytes = postcard::to_stdvec(facts).unwrap_or_default();
        debug_assert!(postcard::from_bytes::<T>(&bytes).is_ok(), "{} cannot be cached", T::NAME);
        Self { name: T::NAME.to_owned(), bytes, decoded: OnceLock::new() }
    }
}

impl File {
    pub fn new(path: &str, entry: &Arc<Entry<Known>>) -> Self {
        Self(Arc::new(Indexed { path: path.to_owned(), entry: Arc::clone(entry) }))
    }

    pub fn reading<T: Facts>(&self) -> Option<&T> {
        let stored = self.entry.facts.facts.iter().find(|stored| stored.name == T::NAME)?;
        let decode = || Some(Box::new(postcard::from_bytes::<T>(&stored.bytes).ok()?) as _);
        stored.decoded.get_or_init(decode).as_ref()?.downcast_ref()
    }

    pub fn role(&self) -> Role {
        self.entry.facts.role
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.entry.facts.fault.as_ref()
    }

    /// The numbered IDs that its text names.
    pub fn mentions(&self) -> &[Id] {
        &self.entry.facts.mentions
    }

    /// What a person would call it.
    pub fn title(&self) -> String {
        self.entry.facts.title.as_deref().unwrap_or(paths::file_name(&self.path)).to_owned()
    }

    pub fn modified(&self) -> jiff::Timestamp {
        jiff::Timestamp::from_second(self.entry.stamp.modified() / 1_000_000_000)
            .unwrap_or_default()
    }
}
