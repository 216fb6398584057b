use baton_formats::checklist::{self, Checkbox};
use baton_formats::diff::PairBy;
use baton_formats::markdown::{self, Document};
use baton_formats::requirements::{self, Requirement};
use baton_formats::text::Text;
use baton_formats::words::count;
use baton_store::change::Change;
use rayon::prelude::*;

use super::facts::{Part, Pointer, id_of, is_task, tally};
use super::feature::{self, Feature};
use super::findings;
use super::layout::{self, CONSTITUTION, MAIN, PLAN, POINTER, ROOTS, SPEC, TASKS};
use crate::base::error::Result;
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{Badge, ItemCheck, Outcome, TaskBox, Tone};
use crate::model::item::{Item, ItemDocument};
use crate::model::problem::Problem;
use crate::model::requirement::Cited;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct SpecKit;

const ABOUT: About = About {
    name: "spec-kit",
    title: "Spec Kit",
    item: Noun::new("feature", "features"),
    is_foreign: true,
    looked_for: &[("specs/NAME/", "A Spec Kit feature, with its spec, plan and tasks")],
    scopes: &[ROOTS[0], ROOTS[1], CONSTITUTION, POINTER],
    markers: &[".specify"],
    ..About::PLAIN
};

impl Reader for SpecKit {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let needs_content = [CONSTITUTION, POINTER].contains(&path) || {
            let (_, name) = layout::split(path)?;
            layout::is_main(name) || layout::is_checklist(name)
        };
        Some(Claim { role: Role::Other, needs_content })
    }

    fn read(&self, source: &Source) -> Reading {
        let Some((folder, name)) = layout::split(source.path) else {
            return match source.path {
                POINTER => Pointer::read(source.bytes)
                    .map_or_else(Reading::default, |pointer| Reading::state(&pointer)),
                _ => Reading { is_state: true, ..Reading::default() }
                    .titled(Some("Constitution".to_owned()))
                    .searched(),
            };
        };
        let main = MAIN.iter().find(|(main, _)| *main == name);
        let elsewhere = || format!("{}: {name}", paths::file_name(folder));
        if main.is_none() && !layout::is_checklist(name) {
            return Reading { is_searched: feature::is_document(name), ..Reading::default() }
                .titled(Some(elsewhere()));
        }
        let document = Document::read(source.bytes);
        let part = Part::of(name, &document);
        let title = main.zip(part.name.as_ref()).map(|((_, kind), name)| format!("{name}: {kind}"));
        let fault = document.diagnostics.first().cloned();
        Reading { fault, is_state: main.is_some(), ..Reading::state(&part) }
            .titled(Some(title.unwrap_or_else(elsewhere)))
            .searched()
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        let all = feature::all(snapshot);
        all.par_iter().with_min_len(128).map(|feature| feature.item(&ABOUT)).collect()
    }

    fn changed_items(
        &self,
        snapshot: &Snapshot,
        known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        Some(edited.iter().map(|at| Feature::of(snapshot, &known[*at]).item(&ABOUT)).collect())
    }

    fn id_in(&self, path: &str) -> Option<String> {
        layout::split(path).map(|(folder, _)| paths::file_name(folder).to_owned())
    }

    fn finished_in(&self, _snapshot: &Snapshot, path: &str, bytes: &[u8]) -> Vec<String> {
        let tasks = Text::decode(bytes)
            .map(|text| tally(&checklist::read(&text).boxes))
            .unwrap_or_default();
        self.id_in(path)
            .into_iter()
            .filter(|_| tasks.total > 0 && tasks.done == tasks.total)
            .collect()
    }
}

impl Convention for SpecKit {
    fn is_used(&self, project: &Project) -> bool {
        let snapshot = project.snapshot();
        snapshot.file(CONSTITUTION).is_some()
            || Items::of(project).of_convention(&ABOUT).next().is_some()
    }

    fn badges(&self, project: &Project, item: &Item) -> Vec<Badge> {
        let snapshot = project.snapshot();
        let feature = Feature::of(&snapshot, item);
        let mut badges = usual::badges(&ABOUT, item);
        if let Some(problem) = findings::hidden_tasks(feature, item) {
            badges = vec![
                Badge::new(Tone::Bad, "Some tasks not counted").explained(Some(problem.message)),
            ];
        } else if item.tasks.total == 0 && item.fault.is_none() {
            badges.push(Badge::new(Tone::Plain, "No tasks yet"));
        }
        let questions = feature.questions();
        badges.extend(questions.first().filter(|_| !item.is_closed()).map(|(_, first)| {
            Badge::new(Tone::Warn, count(questions.len(), "open question"))
                .explained(Some(first.value.clone()))
        }));
        badges
    }

    fn documents(&self, project: &Project, item: &Item) -> Vec<ItemDocument> {
        Feature::of(&project.snapshot(), item).documents()
    }

    fn boxes(&self, project: &Project, item: &Item) -> Vec<TaskBox> {
        let path = Feature::of(&project.snapshot(), item).path(TASKS);
        let document = project.document(&path);
        let all = checklist::read(&document.text).boxes;
        let shown = |found: Checkbox| TaskBox {
            path: path.clone(),
            line: found.line,
            text: markdown::plain(found.text),
            is_ticked: found.is_ticked(),
            id: id_of(&found),
            ..TaskBox::default()
        };
        let mut boxes = Vec::from_iter(all.into_iter().filter(is_task).map(shown));
        usual::in_turn(boxes.iter_mut().filter(|one| one.id.is_some()), |one| {
            one.text.contains("[P]")
        });
        boxes
    }

    fn cited(&self, project: &Project, item: &Item) -> Vec<Cited> {
        let snapshot = project.snapshot();
        let feature = Feature::of(&snapshot, item);
        let [spec, tasks] = [SPEC, TASKS].map(|name| project.document(&feature.path(name)));
        let (all, boxes) = (requirements::find(&spec.text), checklist::read(&tasks.text).boxes);
        let citing = boxes.into_iter().filter(is_task);
        let citing = Vec::from_iter(
            citing.map(|one| requirements::cited(&format!("{}\n{}", one.text, one.details), &all)),
        );
        let cited = all.iter().map(|own| Cited {
            requirement: own.clone(),
            path: feature.path(SPEC),
            boxes: (0..citing.len()).filter(|at| citing[*at].contains(&own)).collect(),
            evidence: Vec::new(),
        });
        cited.collect()
    }

    fn specs(&self, project: &Project) -> Vec<Spec> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let of_features = items.of_convention(&ABOUT).flat_map(|item| {
            let feature = Feature::of(&snapshot, item);
            MAIN.map(|(name, kind)| Spec {
                path: feature.path(name),
                title: item.title.clone(),
                kind,
                item: Some(item.key.clone()),
            })
        });
        let rules = Spec {
            path: CONSTITUTION.to_owned(),
            title: "Constitution".to_owned(),
            kind: "Constitution",
            item: None,
        };
        of_features.chain([rules]).filter(|spec| snapshot.file(&spec.path).is_some()).collect()
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        let Some((_, name)) = layout::split(path) else {
            return (path == CONSTITUTION).then_some("Constitution");
        };
        MAIN.into_iter().find(|(main, _)| *main == name).map(|(_, kind)| kind)
    }

    /// A plan or a list of tasks only repeats those of its spec.
    fn requirements(&self, path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        let only_repeats = [PLAN, TASKS].contains(&paths::file_name(path));
        (if only_repeats { Vec::new() } else { requirements::find(text) }, PairBy::Id)
    }

    fn check(&self, project: &Project) -> Checked {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let problems = items.findings_by_item(&ABOUT, |item| {
            let feature = item.acceptance.is_none().then(|| Feature::of(&snapshot, item));
            let own = feature.into_iter().flat_map(|feature| {
                let uncited = findings::uncited_requirements(feature, item);
                uncited.into_iter().chain(findings::hidden_tasks(feature, item))
            });
            own.collect()
        });
        problems.into_iter().collect()
    }

    fn hints(&self, project: &Project, item: &Item) -> Vec<Problem> {
        let snapshot = project.snapshot();
        let feature = Feature::of(&snapshot, item);
        let mut hints = findings::open_questions(feature, item);
        hints.extend(
            findings::open_checklists(feature, item).into_iter().filter(|_| !item.is_closed()),
        );
        hints.extend(findings::unknown_marks(feature, item));
        hints.extend(findings::missing_files(project, feature, item));
        hints
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let snapshot = project.snapshot();
        let feature = Feature::of(&snapshot, item);
        let mut checks = usual::close_checks(project, &ABOUT, item);
        let stop = findings::hidden_tasks(feature, item)
            .or(findings::unknown_marks(feature, item))
            .or(usual::require_tasks(item));
        checks.retain(|check| {
            stop.is_none() || !matches!(check.outcome, Outcome::Passed | Outcome::Unchecked)
        });
        let problems = (stop.into_iter())
            .chain(findings::open_questions(feature, item))
            .chain(findings::uncited_requirements(feature, item));
        checks.extend(problems.map(ItemCheck::from));
        checks
    }

    /// Its files have no place for a start or an acceptance, so only Baton's log records those.
    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        match *step {
            Step::Tick { path, line, is_ticked } => usual::tick(project, path, line, is_ticked),
            Step::Close { .. } => {
                Ok(Change { along_with: vec![item.path.clone()], ..Change::default() }.into())
            }
            Step::Start | Step::SendBack { .. } | Step::Cancel { .. } => Ok(Draft::default()),
            Step::Judge { .. } => Err(usual::unknown_step(item)),
        }
    }
}
