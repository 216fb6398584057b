use baton_formats::diff::PairBy;
use baton_formats::kiro;
use baton_formats::requirements::Requirement;
use baton_formats::text::Text;
use baton_formats::words::{count, label};
use baton_store::change::{Change, Edit};

use super::approvals::{self, Approvals};
use super::spec::{self, CRITERIA, MAIN, Part, ROOT, Spec, TASKS};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{Badge, ItemCheck, Outcome, PersonCheck, TaskBox, Tone};
use crate::model::item::{Item, ItemDocument};
use crate::model::problem::Problem;
use crate::model::requirement::Cited;
use crate::model::role::Role;
use crate::model::spec::Spec as Compared;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct Kiro;

const STEERING: &str = ".kiro/steering";

const ABOUT: About = About {
    name: "kiro",
    title: "Kiro",
    item: Noun::new("spec", "specs"),
    is_foreign: true,
    looked_for: &[(".kiro/specs/NAME/", "A Kiro spec, with its requirements, design and tasks")],
    scopes: &[ROOT, STEERING],
    markers: &[ROOT],
    ..About::PLAIN
};

impl Reader for Kiro {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let name = spec::split(path)
            .map(|(_, name)| name)
            .or(paths::is_within(path, STEERING).then_some(""))?;
        Some(Claim {
            role: Role::Other,
            needs_content: spec::kind_of(name).is_some() || name == approvals::FILE,
        })
    }

    fn read(&self, &Source { path, bytes, .. }: &Source) -> Reading {
        let other = Reading { is_searched: paths::is_markdown(path), ..Reading::default() };
        let Some((folder, name)) = spec::split(path) else { return other };
        let title =
            Some(format!("{}: {}", spec::title_of(folder), spec::kind_of(name).unwrap_or(name)));
        match spec::kind_of(name) {
            Some(_) => Reading::state_or_fault(Part::read(name, bytes)).searched(),
            None if name == approvals::FILE => Reading::state_or_fault(Approvals::read(bytes)),
            None => other,
        }
        .titled(title)
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        spec::all(snapshot).iter().map(|spec| spec.item(&ABOUT)).collect()
    }

    fn changed_items(
        &self,
        snapshot: &Snapshot,
        known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        Some(edited.iter().map(|at| Spec::of(snapshot, &known[*at]).item(&ABOUT)).collect())
    }

    fn id_in(&self, path: &str) -> Option<String> {
        spec::split(path).map(|(folder, _)| paths::file_name(folder).to_owned())
    }

    fn finished_in(&self, _snapshot: &Snapshot, path: &str, bytes: &[u8]) -> Vec<String> {
        Vec::from_iter(
            self.id_in(path)
                .filter(|_| Part::read(TASKS, bytes).is_ok_and(|part| part.is_finished())),
        )
    }
}

impl Convention for Kiro {
    fn badges(&self, _project: &Project, item: &Item) -> Vec<Badge> {
        let optional = item.tasks.total - item.tasks.done - item.open_tasks;
        let others = [
            (item.tasks.total == 0 && item.fault.is_none())
                .then(|| Badge::new(Tone::Plain, "No tasks yet")),
            (optional > 0).then(|| Badge::new(Tone::Plain, format!("{optional} optional left"))),
            (item.open_checks > 0).then(|| {
                Badge::new(
                    Tone::Warn,
                    format!("{} to approve", count(item.open_checks as usize, "document")),
                )
            }),
        ];
        usual::badges(&ABOUT, item).into_iter().chain(others.into_iter().flatten()).collect()
    }

    fn documents(&self, project: &Project, item: &Item) -> Vec<ItemDocument> {
        let snapshot = project.snapshot();
        let own = Spec::of(&snapshot, item);
        let main = MAIN
            .iter()
            .filter_map(|(name, title)| Some(ItemDocument::file(*title, &own.file(name)?.path)));
        let others = snapshot.below(&item.path).iter().filter(|file| {
            paths::is_markdown(&file.path)
                && file.reading::<Part>().is_none()
                && file.fault().is_none()
        });
        main.chain(
            others.map(|file| ItemDocument::file(label(paths::stem(&file.path)), &file.path)),
        )
        .take(usual::MOST_DOCUMENTS)
        .collect()
    }

    fn boxes(&self, project: &Project, item: &Item) -> Vec<TaskBox> {
        Spec::of(&project.snapshot(), item).boxes()
    }

    fn person_checks(&self, project: &Project, item: &Item) -> Vec<PersonCheck> {
        let snapshot = project.snapshot();
        let own = Spec::of(&snapshot, item);
        let check = |(stage, is_approved): &(String, bool)| PersonCheck {
            title: label(stage),
            expected: None,
            why: None,
            document: Some(own.path(&format!("{stage}.md"))),
            has_passed: *is_approved,
            issue: None,
        };
        own.approvals().iter().map(check).collect()
    }

    fn cited(&self, project: &Project, item: &Item) -> Vec<Cited> {
        Spec::of(&project.snapshot(), item).cited()
    }

    fn specs(&self, project: &Project) -> Vec<Compared> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let all = items.of_convention(&ABOUT).flat_map(|item| {
            MAIN.map(|(name, kind)| Compared {
                path: format!("{}/{name}", item.path),
                title: item.title.clone(),
                kind,
                item: Some(item.key.clone()),
            })
        });
        all.filter(|one| snapshot.file(&one.path).is_some()).collect()
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        spec::kind_of(spec::split(path)?.1)
    }

    /// The numbers are places in a list, so one that is put in between shifts the rest.
    fn requirements(&self, path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        let defines = CRITERIA.contains(&paths::file_name(path));
        (if defines { kiro::criteria(text) } else { Vec::new() }, PairBy::Text)
    }

    fn check(&self, project: &Project) -> Checked {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let problems = items.findings_by_item(&ABOUT, |item| match item.acceptance {
            None => problems(Spec::of(&snapshot, item), item),
            Some(_) => Vec::new(),
        });
        problems.into_iter().collect()
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let snapshot = project.snapshot();
        let own = Spec::of(&snapshot, item);
        let found =
            Vec::from_iter(problems(own, item).into_iter().chain(usual::require_tasks(item)));
        let mut checks = usual::close_checks(project, &ABOUT, item);
        checks.retain(|check| {
            !found.iter().any(Problem::is_error) || check.outcome < Outcome::Unchecked
        });
        let optional = (item.tasks.total - item.tasks.done - item.open_tasks) as usize;
        if let Some(passed) =
            checks.first_mut().filter(|check| check.outcome == Outcome::Passed && optional > 0)
        {
            passed.text = format!(
                "Every required task is ticked, with {} left",
                count(optional, "optional task")
            );
        }
        let unapproved = own.approvals().iter().filter(|(_, is_approved)| !is_approved);
        checks.extend(unapproved.map(|(stage, _)| {
            ItemCheck::new(Outcome::Warning, format!("No one has approved its {stage}"))
        }));
        checks.into_iter().chain(found.into_iter().map(ItemCheck::from)).collect()
    }

    /// Its files have no place for a start or an acceptance, so only Baton's log records those.
    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        let snapshot = project.snapshot();
        let own = Spec::of(&snapshot, item);
        match *step {
            Step::Tick { path, line, is_ticked } if path == own.path(TASKS) => {
                usual::tick_with(kiro::set_tick, project, path, line, is_ticked)
            }
            Step::Tick { path, line, is_ticked } => usual::tick(project, path, line, is_ticked),
            Step::Close { .. } => {
                Ok(Change { along_with: vec![item.path.clone()], ..Change::default() }.into())
            }
            Step::Start | Step::SendBack { .. } | Step::Cancel { .. } => Ok(Draft::default()),
            Step::Judge { place, issue } => {
                let ((stage, was), path) = (&own.approvals()[place], own.path(approvals::FILE));
                let before = project.read(&path)?;
                let after =
                    approvals::set(&before, stage, issue.is_none(), project.environment.now());
                let after = after.map_err(|fault| Error::unreadable(&path, &fault))?;
                let edits = Vec::from_iter(
                    (*was != issue.is_none()).then(|| Edit::new(path, Some(before), Some(after))),
                );
                // What is approved is committed as it was read.
                Ok(Change {
                    edits,
                    along_with: vec![own.path(&format!("{stage}.md"))],
                    ..Change::default()
                }
                .into())
            }
        }
    }
}

fn problems(own: Spec, item: &Item) -> Vec<Problem> {
    let doubt = own.part(TASKS).and_then(|part| part.doubt.as_ref());
    let hidden = doubt.map(|doubt| usual::hidden_tasks(item, &own.path(TASKS), doubt));
    usual::uncited(item, &own.cited()).into_iter().chain(hidden).collect()
}
