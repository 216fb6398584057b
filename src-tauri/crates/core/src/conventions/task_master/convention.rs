use std::time::Duration;

use baton_formats::diff::PairBy;
use baton_formats::json;
use baton_formats::markdown::{Block, Document};
use baton_formats::merge;
use baton_formats::requirements::{self, Requirement};
use baton_formats::text::Text;
use baton_store::Hash;
use baton_store::change::Edit;
use baton_store::git::merge::Settled;

use super::dependencies::Graph;
use super::items::{self, CurrentTag, Placed};
use super::tasks::{FILES, Status, Tags};
use super::text::Texts;
use super::{moves, spec};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::merging::Clashing;
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{ItemCheck, TaskBox};
use crate::model::field::Values;
use crate::model::item::{Item, ItemDocument, ItemKey};
use crate::model::problem::Problem;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::model::text::EditableText;
use crate::workspace::file::File;
use crate::workspace::links::resolve_links;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source, ToolLock};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct TaskMaster;

const STATE: &str = ".taskmaster/state.json";
/// The documents that tasks are made from.
const DOCS: &str = ".taskmaster/docs";

const ABOUT: About = About {
    name: "task-master",
    title: "Task Master",
    item: Noun::new("task", "tasks"),
    task: Noun::new("subtask", "subtasks"),
    group: Noun::new("tag", "tags"),
    is_foreign: true,
    looked_for: &[(FILES[0], "Task Master's tasks")],
    scopes: &[FILES[0], FILES[1], STATE, DOCS],
    markers: &[".taskmaster", ".taskmasterconfig"],
    ..About::PLAIN
};

impl Reader for TaskMaster {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let needs_content = FILES.contains(&path) || path == STATE;
        (needs_content || is_source_document(path))
            .then_some(Claim { role: Role::Other, needs_content })
    }

    fn read(&self, &Source { path, bytes, .. }: &Source) -> Reading {
        if path == STATE {
            let state = Text::decode(bytes).and_then(|text| json::read_object(&text)).ok();
            let tag = state
                .and_then(|state| Some(CurrentTag(state.get("currentTag")?.as_str()?.to_owned())));
            return tag.map_or_else(Reading::default, |tag| Reading::state(&tag));
        }
        if !FILES.contains(&path) {
            return Reading::default().searched();
        }
        // Other programs use the old place too, and only Task Master's tasks have a test strategy.
        let text = Text::preview(bytes);
        if path == FILES[1]
            && !["\"testStrategy\"", "\"subtasks\"", "\"dependencies\""]
                .iter()
                .any(|key| text.contains(key))
        {
            return Reading::default();
        }
        Reading::state_or_fault(Tags::read(bytes))
            .titled(Some("Task Master's tasks".to_owned()))
            .searched()
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        items::of(snapshot, &ABOUT)
    }

    fn holds_many_items(&self, path: &str) -> bool {
        FILES.contains(&path)
    }

    fn lock_for(&self, snapshot: &Snapshot, path: &str) -> Option<ToolLock> {
        let real = snapshot.folder.real_path(path).ok().filter(|_| FILES.contains(&path))?;
        Some(ToolLock {
            path: snapshot.folder.root().join(format!("{real}.lock")),
            stale: Duration::from_secs(10),
            content: None,
        })
    }
}

impl Convention for TaskMaster {
    fn settle(&self, _project: &Project, clash: &Clashing) -> Option<Settled> {
        merge::task_list(clash.sides.filter(|_| FILES.contains(&clash.path))?).map(Settled::Bytes)
    }

    fn is_used(&self, project: &Project) -> bool {
        let snapshot = project.snapshot();
        [FILES[0], FILES[1], STATE]
            .iter()
            .filter_map(|path| snapshot.file(path))
            .any(|file| file.entry.facts.is_state)
    }

    fn documents(&self, _project: &Project, _item: &Item) -> Vec<ItemDocument> {
        Vec::new()
    }

    fn text_of(&self, project: &Project, item: &Item) -> Option<Vec<Block>> {
        let texts = Texts::read(project, &item.file)?;
        let mut blocks =
            at_place(project, item, |placed| Ok(texts.blocks_at(placed.tag, placed.position)))
                .ok()?;
        resolve_links(project, "", &mut blocks);
        Some(blocks)
    }

    fn boxes(&self, project: &Project, item: &Item) -> Vec<TaskBox> {
        let boxes = at_place(project, item, |Placed { task, .. }| {
            let boxes =
                task.subtasks.iter().map(|part| TaskBox {
                    path: item.file.clone(),
                    line: part.line,
                    text: format!("{}.{} {}", task.id, part.id, part.title),
                    is_ticked: part.state() == Status::Done,
                    id: Some(format!("{}.{}", task.id, part.id)),
                    is_optional: part.state() == Status::Cancelled,
                    is_under_way: part.state() == Status::InProgress,
                    // A number alone names another subtask of the same task.
                    waits_for: (part.dependencies.iter())
                        .map(|id| {
                            if id.contains('.') { id.clone() } else { format!("{}.{id}", task.id) }
                        })
                        .collect(),
                });
            Ok(boxes.collect())
        });
        boxes.unwrap_or_default()
    }

    fn passages(&self, project: &Project, path: &str) -> Vec<(ItemKey, String)> {
        let snapshot = project.snapshot();
        let texts = Tags::of(&snapshot)
            .filter(|(file, _)| file.path == path)
            .and_then(|_| Texts::read(project, path));
        let Some(texts) = texts else { return Vec::new() };
        let items = Items::of(project);
        let all = items::placed(&snapshot, &items, &ABOUT);
        all.into_iter().map(|placed| (placed.item.key.clone(), texts.words_of(placed))).collect()
    }

    fn specs(&self, project: &Project) -> Vec<Spec> {
        let snapshot = project.snapshot();
        let tasks = snapshot.first_of(&FILES).filter(|file| file.entry.facts.is_state);
        let spec = |file: &File| {
            let kind = self.spec_kind(&file.path)?;
            Some(Spec { path: file.path.clone(), title: file.title(), kind, item: None })
        };
        snapshot.below(DOCS).iter().chain(tasks).filter_map(spec).collect()
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        FILES.contains(&path).then_some("Tasks").or(is_source_document(path).then_some("Document"))
    }

    fn spec_document(&self, path: &str, text: &Text) -> Document {
        if FILES.contains(&path) { spec::document(text) } else { Document::parse(text.clone()) }
    }

    fn requirements(&self, path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        let find = if FILES.contains(&path) { spec::requirements } else { requirements::find };
        (find(text), PairBy::Id)
    }

    fn check(&self, project: &Project) -> Checked {
        let snapshot = project.snapshot();
        let Some((file, tags)) = Tags::of(&snapshot) else { return Checked::default() };
        let unread = tags
            .iter()
            .filter_map(|tag| Some(Problem::unreadable(&file.path, tag.fault.as_ref()?)));
        unread.chain(faults(project)).collect()
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let mut checks = usual::close_checks(project, &ABOUT, item);
        let own =
            faults(project).into_iter().filter(|problem| problem.item.as_ref() == Some(&item.key));
        checks.extend(own.map(ItemCheck::from));
        checks
    }

    fn texts(&self, project: &Project, item: &Item) -> Option<Result<Vec<EditableText>>> {
        Some(at_place(project, item, |placed| {
            let texts =
                Texts::read(project, &item.file).ok_or_else(|| Error::no_such_file(&item.file))?;
            Ok(texts.editable(placed))
        }))
    }

    fn set_texts(&self, project: &Project, item: &Item, texts: &[EditableText]) -> Result<Draft> {
        at_version(project, item, |placed, seen| moves::set_texts(project, placed, seen, texts))
    }

    fn set_fields(&self, project: &Project, item: &Item, values: &mut Values) -> Result<Vec<Edit>> {
        at_version(project, item, |placed, seen| moves::set_fields(project, placed, seen, values))
    }

    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        at_version(project, item, |placed, seen| moves::plan(project, placed, seen, step))
    }
}

/// Like `at_place`, with the version of the file in which the task has that place.
fn at_version<T>(
    project: &Project,
    item: &Item,
    look: impl FnOnce(Placed, &Hash) -> Result<T>,
) -> Result<T> {
    let snapshot = project.snapshot();
    let file = snapshot.file(&item.file).ok_or_else(|| Error::no_such_file(&item.file))?;
    at_place(project, item, |placed| look(placed, &file.entry.version))
}

fn is_source_document(path: &str) -> bool {
    paths::is_within(path, DOCS) && (paths::is_markdown(path) || paths::extension(path) == "txt")
}

fn at_place<T>(
    project: &Project,
    item: &Item,
    look: impl FnOnce(Placed) -> Result<T>,
) -> Result<T> {
    look(items::place_of(&project.snapshot(), &Items::of(project), &ABOUT, item)?)
}

fn faults(project: &Project) -> Vec<Problem> {
    let (snapshot, items) = (project.snapshot(), Items::of(project));
    let all = items::placed(&snapshot, &items, &ABOUT);
    let of_tags = all.chunk_by(|one, other| std::ptr::eq(one.tag, other.tag)).flat_map(|own| {
        Graph::of(own[0].tag).faults().into_iter().filter_map(|fault| {
            let item = own.get(fault.position)?.item;
            Some(
                Problem::error(fault.rule, item, fault.message, fault.remedy)
                    .at(&item.file, fault.line),
            )
        })
    });
    of_tags.collect()
}
