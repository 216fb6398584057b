//! A change's folder as an item. It is done once it is in the archive.

use std::collections::HashSet;
use std::time::SystemTime;

use baton_formats::markdown::{Document, plain};
use baton_formats::openspec::{self, TaskFiles};
use baton_formats::text::Text;
use baton_formats::{Diagnostic, version, words};
use baton_store::{Hash, Stamp};
use serde::{Deserialize, Serialize};

use super::layout::{self, ARCHIVE, CHANGES, PROPOSAL, ROOT, SETTINGS, TASKS};
use crate::base::paths;
use crate::model::about::About;
use crate::model::check::TaskBox;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey, Tally};
use crate::workspace::file::{Facts, File};
use crate::workspace::lineage::Earlier;
use crate::workspace::snapshot::{Files, Snapshot};

/// One of a change's Markdown files.
#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    pub title: Option<String>,
    version: String,
    tasks: Tally,
}

impl Facts for Part {
    const NAME: &'static str = "openspec-part";
}

impl Part {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        Ok(Self {
            title: (name == PROPOSAL).then(|| title_in(&Document::parse(text.clone()))).flatten(),
            version: version::of_file(text.content.as_bytes()),
            tasks: Tally::of(openspec::tasks(&text).iter().map(|task| task.is_done)),
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub files: &'a Files,
    pub folder: &'a str,
}

/// The archived ones first, the oldest at the top. Even an empty folder is a change.
pub(super) fn folders(files: &Files) -> Vec<String> {
    let named = [ARCHIVE, CHANGES].into_iter().flat_map(|root| {
        let names = files.folder.names_in(root).into_iter().filter(|name| !name.starts_with('.'));
        names.map(move |name| format!("{root}/{name}"))
    });
    named
        .filter(|path| {
            path != ARCHIVE && (!files.below(path).is_empty() || files.folder.is_folder(path))
        })
        .collect()
}

/// The changes that no indexed file tells of. Their parents are listed again only when their stamps have changed.
pub(super) fn empty_folders(snapshot: &Snapshot) -> Vec<String> {
    #[derive(Clone)]
    struct Empty(Option<Hash>, Vec<String>);
    let known = snapshot.updated_once(|earlier: Earlier<Empty>| {
        let parents = [ARCHIVE, CHANGES].map(|parent| snapshot.folder.root().join(parent));
        let stamps = Stamp::of_all(parents, SystemTime::now());
        let kept = earlier.filter(|(Empty(then, _), differences)| {
            stamps.is_some() && *then == stamps && !differences.iter().any(|one| one.is_new_or_gone)
        });
        kept.map(|(known, _)| known).unwrap_or_else(|| {
            let all = folders(snapshot).into_iter();
            Empty(stamps, all.filter(|folder| snapshot.below(folder).is_empty()).collect())
        })
    });
    known.1.clone()
}

/// A change keeps its key when it is archived, until a later one takes the same name.
pub(super) fn items(files: &Files, about: &About) -> Vec<Item> {
    let mut items =
        Vec::from_iter(folders(files).iter().map(|folder| Change { files, folder }.item(about)));
    let mut taken = HashSet::new();
    for item in items.iter_mut().rev() {
        let name = layout::dated(&item.id).1;
        if taken.insert(name.to_owned()) {
            item.key = ItemKey::new(about.name, name);
            item.name = item.key.to_string();
        }
    }
    items
}

/// After an edit, which leaves its name as it was.
pub(super) fn again(files: &Files, old: &Item, about: &About) -> Item {
    Item { key: old.key.clone(), name: old.name.clone(), ..Change::of(files, old).item(about) }
}

impl<'a> Change<'a> {
    pub fn of(files: &'a Files, item: &'a Item) -> Self {
        Self { files, folder: &item.path }
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    pub fn is_archived(&self) -> bool {
        paths::parent(self.folder) == ARCHIVE
    }

    /// Each with its path within the change.
    pub fn named_files(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let start = self.folder.len() + 1;
        self.files.below(self.folder).iter().map(move |file| (&file.path[start..], file))
    }

    /// Each with its capability.
    pub fn deltas(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        self.named_files().filter_map(|(name, file)| Some((layout::capability_in(name)?, file)))
    }

    pub fn text_of(&self, path: &str) -> Result<Text, Diagnostic> {
        Text::decode(&self.files.bytes_of(path))
    }

    pub fn boxes(&self) -> Vec<TaskBox> {
        let of_file = |file: &File| {
            let text = self.text_of(&file.path).unwrap_or_else(|_| Text::from(""));
            Vec::from_iter(openspec::tasks(&text).into_iter().map(|task| TaskBox {
                path: file.path.clone(),
                line: task.line,
                text: plain(task.text),
                is_ticked: task.is_done,
                ..TaskBox::default()
            }))
        };
        self.task_files().into_iter().flat_map(of_file).collect()
    }

    fn item(&self, about: &About) -> Item {
        let (id, lists) = (paths::file_name(self.folder), self.task_files());
        let (day, name) = layout::dated(id);
        let tallies = lists.iter().filter_map(|file| file.reading::<Part>()).map(|part| part.tasks);
        let tasks = tallies.fold(Tally::default(), |sum, one| sum + one);
        let (column, status) = match tasks {
            _ if self.is_archived() => (Column::Done, "Archived"),
            Tally { total: 0, .. } => (Column::UpNext, "Proposed"),
            Tally { done: 0, .. } => (Column::UpNext, "Tasks listed"),
            Tally { done, total } if done == total => (Column::Review, "All tasks ticked"),
            _ => (Column::InProgress, "Under way"),
        };
        let proposal = self.files.file(&self.path(PROPOSAL));
        let title = proposal.and_then(|file| file.reading::<Part>()?.title.clone());
        let broken = self.named_files().map(|(_, file)| file).find(|file| file.fault().is_some());
        let main = broken
            .or(lists.first().copied())
            .or(proposal)
            .or(self.files.below(self.folder).first());
        let versions = self
            .named_files()
            .filter_map(|(name, file)| Some([name, &file.reading::<Part>()?.version]));
        Item {
            column: if broken.is_some() && !self.is_archived() { Column::Other } else { column },
            status: Some(status.to_owned()),
            is_finished: self.is_archived(),
            closed_on: day.filter(|_| self.is_archived()),
            tasks,
            open_tasks: tasks.total - tasks.done,
            file: main.map_or(self.folder, |file| &file.path).to_owned(),
            fault: broken.and_then(File::fault).cloned(),
            version: version::digest(String::from_iter(versions.flatten()).as_bytes()),
            lacks_start: true,
            ..Item::new(
                about,
                id,
                title.unwrap_or_else(|| words::capitalised(&name.replace('-', " "))),
                self.folder,
            )
        }
    }

    /// A schema of the project's own may keep the tasks in other files.
    fn task_files(&self) -> Vec<&'a File> {
        let custom = || {
            self.files.below(&format!("{ROOT}/schemas")).first()?;
            let settings =
                [self.path(SETTINGS), format!("{ROOT}/config.yaml"), format!("{ROOT}/config.yml")];
            let schema =
                settings.iter().find_map(|path| openspec::schema_in(&self.text_of(path).ok()?))?;
            let lists = TaskFiles::in_schema(
                &self.text_of(&format!("{ROOT}/schemas/{schema}/schema.yaml")).ok()?,
            )?;
            let own = Vec::from_iter(
                self.named_files().filter(|(name, _)| lists.include(name)).map(|(_, file)| file),
            );
            (!own.is_empty()).then_some(own)
        };
        custom().unwrap_or_else(|| Vec::from_iter(self.files.file(&self.path(TASKS))))
    }
}

/// Most proposals begin with "Why", or with a heading that every one of them has.
fn title_in(proposal: &Document) -> Option<String> {
    let heading = &proposal.title()?.title;
    let is_label = |text: &str| {
        ["change", "proposal", "changeproposal", "why"].contains(&words::key(text).as_str())
    };
    let name = heading
        .split_once([':', '：'])
        .filter(|(label, _)| is_label(label))
        .map_or(heading.as_str(), |(_, name)| name);
    (!is_label(name) && !words::is_placeholder(name)).then(|| words::one_line(name))
}
