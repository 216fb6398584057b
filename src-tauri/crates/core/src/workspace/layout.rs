//! Which conventions read which of a project's paths.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_formats::config::Config;
use baton_formats::source::is_source;
use baton_formats::text::line_in_windows_1252;
use baton_formats::{Diagnostic, MAX_PARSED_BYTES};
use baton_store::index::{self, Content, Entry};
use baton_store::{Folder, Hash};

use crate::base::paths;
use crate::model::about::About;
use crate::model::item::{Item, ItemKey};
use crate::model::role::Role;
use crate::workspace::file::{File, Known, Mentions, Stored, Title};
use crate::workspace::places;
use crate::workspace::reader::{Claim, Reader, Source};
use crate::workspace::snapshot::{Paths, Snapshot};

pub(crate) struct Layout {
    /// Each with its scopes. Of several that read a file, the first gives it its role and title.
    readers: Vec<(&'static dyn Reader, Vec<String>)>,
    version: String,
}

impl Layout {
    pub fn of(readers: &[&'static dyn Reader], folder: &Folder) -> Self {
        let config = folder.read(places::CONFIG, MAX_PARSED_BYTES).ok().flatten();
        let config = config.and_then(|bytes| Config::read(&bytes).ok()).unwrap_or_default();
        let with_scopes = |reader: &&'static dyn Reader| {
            let usual = reader.about().scopes.iter().map(|scope| (*scope).to_owned());
            (*reader, usual.chain(reader.configured_scopes(folder, &config)).collect::<Vec<_>>())
        };
        let readers: Vec<_> = readers.iter().map(with_scopes).collect();
        let scopes: Vec<_> = readers.iter().map(|(_, scopes)| scopes).collect();
        let version = Hash::of(format!("{}{scopes:?}", env!("BATON_FACTS_VERSION")).as_bytes()).0;
        Self { readers, version }
    }

    /// All that is indexed and watched.
    pub fn scopes(&self) -> Vec<String> {
        let mut scopes: Vec<_> = self.readers.iter().flat_map(|(_, own)| own).cloned().collect();
        scopes.sort();
        scopes.dedup();
        scopes
    }

    pub fn claims(&self, path: &str) -> impl Iterator<Item = (&'static dyn Reader, Claim)> {
        let is_private = paths::file_name(path).eq_ignore_ascii_case(places::TOOLS);
        let readers = self.readers.iter().filter(move |_| !is_private);
        readers.filter_map(move |(reader, scopes)| Some((*reader, reader.claim(path, scopes)?)))
    }

    /// Whether a file is the work itself, and neither Baton's own nor a convention's.
    pub fn is_code(&self, path: &str) -> bool {
        let is_state = self.readers.iter().any(|(reader, scopes)| {
            scopes.iter().any(|scope| paths::is_within(path, scope))
                && reader.claim(path, scopes).is_some()
                && !reader.is_also_code(path)
        });
        // A program may have a folder that is named like a convention's.
        let is_stray = || is_source(path) && self.key_in(path).is_none();
        (!is_state || is_stray()) && !paths::is_within(path, places::OWN)
    }

    pub fn role(&self, path: &str) -> Role {
        self.claims(path).next().map_or(Role::Other, |(_, claim)| claim.role)
    }

    /// The item that a path belongs to by its name, whether or not that item still exists.
    pub fn key_in(&self, path: &str) -> Option<ItemKey> {
        let key = |(reader, _): (&dyn Reader, _)| {
            Some(ItemKey::new(reader.about().name, &reader.id_in(path)?))
        };
        self.claims(path).find_map(key)
    }
}

impl Paths for Layout {
    fn version(&self) -> &str {
        &self.version
    }

    fn is_code(&self, path: &str) -> bool {
        self.is_code(path)
    }

    fn key_in(&self, path: &str) -> Option<ItemKey> {
        self.key_in(path)
    }

    fn about(&self, key: &ItemKey) -> Option<&'static About> {
        self.readers
            .iter()
            .map(|(reader, _)| reader.about())
            .find(|about| about.name == key.parts().0)
    }

    fn holds_many_items(&self, path: &str) -> bool {
        self.claims(path).any(|(reader, _)| reader.holds_many_items(path))
    }

    fn items_in(self: Arc<Self>, folder: &Folder, path: &str, bytes: &[u8]) -> Vec<Item> {
        let file = File::new(path, Entry::of(&*self, path, bytes));
        let alone = Snapshot::of(folder, self.clone(), None, vec![file]);
        self.claims(path).flat_map(|(reader, _)| reader.items(&alone)).collect()
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl index::Reader<Known> for Layout {
    fn version(&self) -> &str {
        &self.version
    }

    fn largest_file(&self) -> u64 {
        MAX_PARSED_BYTES
    }

    fn needs_content(&self, path: &str) -> bool {
        self.claims(path).any(|(_, claim)| claim.needs_content)
    }

    fn read(&self, path: &str, link: Option<&str>, content: Content) -> Known {
        let (bytes, unread) = match content {
            Content::Bytes(bytes) => (bytes, None),
            Content::NotNeeded => (&[][..], None),
            Content::TooLarge => (&[][..], Some(Diagnostic::too_large())),
            Content::Unreadable(error) => {
                (&[][..], Some(Diagnostic::new(1, cause_of(error), error.hint())))
            }
        };
        let claims: Vec<_> = self.claims(path).collect();
        let read = |(reader, claim): &(&dyn Reader, Claim)| {
            reader.read(&Source { path, role: claim.role, bytes, link })
        };
        let readings: Vec<_> = claims.iter().map(read).collect();
        // A stray file is nobody's concern, but a folder that cannot be listed is.
        let matters = (readings.is_empty() && !path.contains('.'))
            || readings.iter().any(|reading| reading.is_state && !reading.ignores_content);
        let own_fault = || readings.iter().find_map(|reading| reading.fault.clone());
        let title = readings.iter().find_map(|reading| reading.title.clone());
        let mentions = Vec::from_iter(readings.iter().flat_map(|one| &one.mentions).copied());
        let common = [
            title.map(|title| Stored::new(&Title(title))),
            (!mentions.is_empty()).then(|| Stored::new(&Mentions(mentions))),
        ];
        Known {
            role: claims.first().map_or(Role::Other, |(_, claim)| claim.role),
            fault: unread.filter(|_| matters).or_else(own_fault).map(Box::new),
            is_state: readings.iter().any(|reading| reading.is_state),
            guessed_line: line_in_windows_1252(bytes).filter(|_| matters),
            is_searched: readings.iter().any(|reading| reading.is_searched),
            parts: (common.into_iter().flatten())
                .chain(readings.into_iter().flat_map(|reading| reading.facts))
                .collect(),
        }
    }
}

/// The project that `start` is in, looking upwards as far as its repository goes.
pub(crate) fn root_around(readers: &[&dyn Reader], start: &Path, home: Option<&Path>) -> PathBuf {
    let all = || readers.iter().map(|reader| reader.about());
    let has = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    let stands_alone = all().any(|about| has(start, about.signs));
    for folder in start.ancestors() {
        // The home folder has an inbox and other tools' settings, which make no project of it.
        let counts = |about: &&About| match Some(folder) == home {
            true => !about.is_foreign && !about.is_also_at_home,
            false => !(about.is_foreign && stands_alone),
        };
        if all().filter(counts).any(|about| has(folder, about.markers)) {
            return folder.to_owned();
        }
        if folder.join(".git").exists() {
            break;
        }
    }
    start.to_owned()
}

fn cause_of(error: &baton_store::Error) -> String {
    match error {
        baton_store::Error::Io { source, .. } => format!("opening it failed with “{source}”"),
        _ => "it is a link that leads outside the project".to_owned(),
    }
}
