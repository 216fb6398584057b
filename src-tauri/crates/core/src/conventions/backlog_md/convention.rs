use baton_formats::MAX_PARSED_BYTES;
use std::cell::LazyCell;

use baton_formats::config::Config;
use baton_formats::diff::PairBy;
use baton_formats::markdown;
use baton_formats::requirements::{self, Requirement};
use baton_formats::text::Text;
use baton_store::Folder;
use baton_store::change::Edit;

use super::criteria::{CRITERIA, Point};
use super::layout::{self, DOCS, ROOT_SETTINGS, SETTINGS, USUAL_FOLDERS};
use super::settings::{Settings, backlogs};
use super::task::{Task, title_in};
use super::{findings, items, moves};
use crate::base::error::Result;
use crate::base::paths;
use crate::contract::convention::Convention;
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{Badge, ItemCheck, TaskBox, Tone};
use crate::model::column::{Column, Effect};
use crate::model::field::Values;
use crate::model::goal::{Goal, Group};
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source, ToolLock};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct BacklogMd;

const ABOUT: About = About {
    name: "backlog-md",
    title: "Backlog.md",
    item: Noun::new("task", "tasks"),
    task: Noun::new("criterion", "criteria"),
    group: Noun::new("milestone", "milestones"),
    is_foreign: true,
    looked_for: &[("backlog/tasks/", "Backlog.md's tasks")],
    scopes: &[USUAL_FOLDERS[0], USUAL_FOLDERS[1], ROOT_SETTINGS],
    markers: &["backlog/config.yml", "backlog/tasks", ".backlog", ROOT_SETTINGS],
    ..About::PLAIN
};

impl Reader for BacklogMd {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn configured_scopes(&self, folder: &Folder, _config: &Config) -> Vec<String> {
        let bytes = folder.read(ROOT_SETTINGS, MAX_PARSED_BYTES).ok().flatten();
        bytes.and_then(|bytes| Settings::read(&bytes).0.folder).into_iter().collect()
    }

    fn claim(&self, path: &str, scopes: &[String]) -> Option<Claim> {
        let is_own = |folder: &String| {
            let Some(rest) =
                path.strip_prefix(folder.as_str()).and_then(|rest| rest.strip_prefix('/'))
            else {
                return false;
            };
            // A task is directly in its folder. Elsewhere, that name means nothing.
            let is_misplaced = layout::is_task(path) && rest.matches('/').count() != 1;
            SETTINGS.contains(&rest) || (paths::is_markdown(rest) && !is_misplaced)
        };
        (path == ROOT_SETTINGS || scopes.iter().any(is_own)).then_some(Claim::to_read(Role::Other))
    }

    fn read(&self, &Source { path, bytes, .. }: &Source) -> Reading {
        if !paths::is_markdown(path) {
            let (settings, fault) = Settings::read(bytes);
            return Reading { fault, ..Reading::state(&settings) };
        }
        if !layout::is_task(path) {
            return Reading::default().titled(title_in(bytes)).searched();
        }
        let (task, fault) = Task::read(bytes);
        let in_name = || Some(paths::stem(path).split_once(" - ")?.1.replace('-', " "));
        Reading { fault, ..Reading::state(&task) }.titled(task.title.or_else(in_name)).searched()
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        backlogs(snapshot).iter().flat_map(|backlog| items::of(snapshot, backlog, &ABOUT)).collect()
    }

    fn changed_items(
        &self,
        snapshot: &Snapshot,
        known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        let backlogs = LazyCell::new(|| backlogs(snapshot));
        edited.iter().map(|at| items::again(snapshot, &backlogs, known, *at, &ABOUT)).collect()
    }

    fn id_in(&self, path: &str) -> Option<String> {
        layout::id_in_name(path).filter(|_| layout::is_task(path))
    }

    fn lock_for(&self, snapshot: &Snapshot, path: &str) -> Option<ToolLock> {
        moves::lock_for(snapshot, path)
    }
}

impl Convention for BacklogMd {
    fn is_used(&self, project: &Project) -> bool {
        let snapshot = project.snapshot();
        snapshot.with::<Settings>().next().is_some() || snapshot.with::<Task>().next().is_some()
    }

    fn goal(&self, project: &Project) -> Option<Goal> {
        let name = backlogs(&project.snapshot())
            .into_iter()
            .find_map(|backlog| backlog.settings.project_name)?;
        Some(Goal { name: Some(name), ..Goal::default() })
    }

    /// An archived milestone takes room only while a task still names it.
    fn groups(&self, project: &Project) -> Vec<Group> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let is_named = |group: &Group| {
            items.of_convention(&ABOUT).any(|item| item.group.as_ref() == Some(&group.key))
        };
        let of_each = backlogs(&snapshot).into_iter().flat_map(|backlog| {
            let archived = items::milestones(&snapshot, &backlog, &["archive/milestones"]);
            archived.into_iter().filter(is_named).chain(items::milestones(
                &snapshot,
                &backlog,
                &["milestones"],
            ))
        });
        of_each.collect()
    }

    fn badges(&self, _project: &Project, item: &Item) -> Vec<Badge> {
        let mut badges = usual::badges(&ABOUT, item);
        if let Some((badge, problem)) =
            badges.first_mut().zip(findings::done_with_open_criteria(&ABOUT, item))
        {
            (badge.tone, badge.detail) = (Tone::Warn, Some(problem.message));
        }
        badges
    }

    fn effect(&self, item: &Item, to: Column) -> Effect {
        if layout::is_completed(&item.file) {
            Effect::Refused(moves::CLEARED)
        } else {
            usual::effect(item, to)
        }
    }

    fn boxes(&self, project: &Project, item: &Item) -> Vec<TaskBox> {
        let document = project.document(&item.file);
        let shown = |Point { line, words, is_ticked, .. }| TaskBox {
            path: item.file.clone(),
            line,
            text: markdown::plain(words),
            is_ticked,
            ..TaskBox::default()
        };
        CRITERIA.points(&document.text).into_iter().map(shown).collect()
    }

    fn specs(&self, project: &Project) -> Vec<Spec> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let folders =
            backlogs(&snapshot).into_iter().map(|backlog| format!("{}/{DOCS}", backlog.folder));
        let documents = folders
            .flat_map(|folder| snapshot.below(&folder))
            .filter(|file| paths::is_markdown(&file.path));
        let documents = documents.map(|file| Spec {
            path: file.path.clone(),
            title: file.title(),
            kind: "Document",
            item: None,
        });
        let tasks = items.of_convention(&ABOUT).map(|item| Spec {
            path: item.file.clone(),
            title: item.title.clone(),
            kind: "Task",
            item: Some(item.key.clone()),
        });
        tasks.chain(documents).collect()
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        let is_document =
            paths::is_markdown(path) && path.split('/').skip(1).any(|name| name == DOCS);
        layout::is_task(path).then_some("Task").or(is_document.then_some("Document"))
    }

    /// A criterion's number is only its place, and changes when one above it is removed.
    fn requirements(&self, path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        if !layout::is_task(path) {
            return (requirements::find(text), PairBy::Id);
        }
        let criteria = CRITERIA.points(text).into_iter().zip(1..).map(|(point, place)| {
            let id = point.number.map_or(format!("#{place}"), str::to_owned);
            Requirement::new(id, point.line, markdown::plain(point.words))
        });
        (criteria.collect(), PairBy::Text)
    }

    fn hints(&self, project: &Project, item: &Item) -> Vec<Problem> {
        let mut hints = findings::unknown_dependencies(project, &ABOUT, item);
        hints.extend(findings::done_with_open_criteria(&ABOUT, item));
        hints.extend(findings::uncounted_criteria(project, item));
        hints
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let mut checks = usual::close_checks(project, &ABOUT, item);
        checks.extend(findings::definition_of_done(project, item));
        checks.extend(findings::uncounted_criteria(project, item).map(ItemCheck::from));
        checks.extend(
            findings::unknown_dependencies(project, &ABOUT, item).into_iter().map(ItemCheck::from),
        );
        checks
    }

    fn tidy(
        &self,
        project: &Project,
        path: &str,
        before: &[u8],
        edited: Vec<u8>,
    ) -> Result<Vec<u8>> {
        match layout::is_task(path) {
            true => moves::tidy(project, path, before, &edited),
            false => Ok(edited),
        }
    }

    fn set_fields(&self, project: &Project, item: &Item, values: &mut Values) -> Result<Vec<Edit>> {
        moves::set_fields(project, item, values)
    }

    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        moves::plan(project, item, step)
    }
}
