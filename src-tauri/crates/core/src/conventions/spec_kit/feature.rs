//! A feature's folder as an item. It has no status, so its files and boxes say how far it is.

use baton_formats::version::digest;
use baton_formats::{Located, words};

use super::facts::{Part, Pointer};
use super::layout::{self, MAIN, PLAN, POINTER, ROOTS, SPEC, TASKS};
use crate::base::paths;
use crate::contract::usual::MOST_DOCUMENTS;
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::item::{Item, ItemDocument};
use crate::workspace::file::File;
use crate::workspace::snapshot::Files;

#[derive(Clone, Copy)]
pub(super) struct Feature<'a> {
    files: &'a Files,
    own: &'a [File],
    pub folder: &'a str,
}

pub(super) fn all(files: &Files) -> Vec<Feature<'_>> {
    let below = ROOTS.iter().flat_map(|root| files.below(root));
    let places = below.filter_map(|file| layout::split(&file.path));
    let mut folders: Vec<_> =
        places.filter(|(_, name)| layout::is_main(name)).map(|(folder, _)| folder).collect();
    folders.dedup();
    folders.into_iter().map(|folder| Feature::at(files, folder)).collect()
}

impl<'a> Feature<'a> {
    pub fn of(files: &'a Files, item: &'a Item) -> Self {
        Self::at(files, &item.path)
    }

    fn at(files: &'a Files, folder: &'a str) -> Self {
        Self { files, own: files.below(folder), folder }
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    pub fn part(&self, name: &str) -> Option<&'a Part> {
        self.file(name)?.reading()
    }

    pub fn item(&self, about: &About) -> Item {
        let id = paths::file_name(self.folder);
        let parts = MAIN.map(|(name, _)| self.part(name));
        let title = parts.iter().find_map(|part| part.as_ref()?.name.clone());
        let title = title.unwrap_or_else(|| title_from(id));
        let tasks = self.part(TASKS).map(|part| part.boxes).unwrap_or_default();
        let is_finished = tasks.total > 0 && tasks.done == tasks.total;
        let (column, status) = match tasks.done {
            _ if is_finished && self.part(TASKS).is_some_and(|part| part.unclear.is_empty()) => {
                (Column::Review, "All tasks ticked")
            }
            1.. => (Column::InProgress, "Under way"),
            _ if self.file(TASKS).is_some() => (Column::UpNext, "Tasks listed"),
            _ if self.file(PLAN).is_some() => (Column::UpNext, "Planned"),
            _ => (Column::UpNext, "Specified"),
        };
        let present = || [TASKS, SPEC, PLAN].into_iter().filter_map(|name| self.file(name));
        let broken = present().find(|file| file.fault().is_some());
        let pointer = self.files.file(POINTER).and_then(File::reading::<Pointer>);
        Item {
            column: if broken.is_some() { Column::Other } else { column },
            status: Some(status.to_owned()),
            is_finished,
            tasks,
            open_tasks: tasks.total - tasks.done,
            file: broken.or(present().next()).map_or(self.folder, |file| &file.path).to_owned(),
            fault: broken.and_then(File::fault).cloned(),
            version: digest(
                parts.map(|part| part.map_or("", |part| &part.version)).join(" ").as_bytes(),
            ),
            // People say "feature 7", but numbers repeat, and then the whole name is needed.
            aliases: id.split_once('-').map(|(number, _)| number.to_owned()).into_iter().collect(),
            is_in_hand: pointer
                .is_some_and(|Pointer(path)| paths::file_name(path.trim_end_matches('/')) == id),
            has_own_status: false,
            ..Item::new(about, id, title, self.folder)
        }
    }

    pub fn documents(&self) -> Vec<ItemDocument> {
        let main = MAIN
            .iter()
            .filter_map(|(name, title)| Some(ItemDocument::file(*title, &self.file(name)?.path)));
        let mut others: Vec<_> = self
            .named_files()
            .filter(|(name, _)| !layout::is_main(name) && is_document(name))
            .collect();
        others.sort_by_key(|(name, _)| name.matches('/').count());
        let others = others.into_iter().map(|(name, file)| {
            let title = match paths::parent(name) {
                "" => words::label(paths::stem(name)),
                "checklists" => format!("Checklist: {}", paths::stem(name)),
                _ => name.to_owned(),
            };
            ItemDocument::file(title, &file.path)
        });
        main.chain(others).take(MOST_DOCUMENTS).collect()
    }

    pub fn checklists(&self) -> impl Iterator<Item = (&'a File, &'a Part)> {
        let lists = self.named_files().filter(|(name, _)| layout::is_checklist(name));
        lists.filter_map(|(_, file)| Some((file, file.reading()?)))
    }

    /// Each with its file.
    pub fn questions(&self) -> Vec<(String, &'a Located<String>)> {
        let asked = |name| {
            let questions = self.part(name).into_iter().flat_map(|part| &part.questions);
            questions.map(move |question| (self.path(name), question))
        };
        [SPEC, PLAN].into_iter().flat_map(asked).collect()
    }

    fn file(&self, name: &str) -> Option<&'a File> {
        self.named_files().find(|(own, _)| *own == name).map(|(_, file)| file)
    }

    fn named_files(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let start = self.folder.len() + 1;
        self.own.iter().map(move |file| (&file.path[start..], file))
    }
}

pub(super) fn is_document(name: &str) -> bool {
    paths::is_markdown(name) || name.starts_with("contracts/")
}

fn title_from(folder: &str) -> String {
    let name = folder.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    if name.is_empty() {
        folder.to_owned()
    } else {
        words::capitalised(&name.replace(['-', '_'], " "))
    }
}
