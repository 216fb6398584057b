use baton_formats::diff::PairBy;
use baton_formats::openspec;
use baton_formats::requirements::Requirement;
use baton_formats::text::Text;
use baton_formats::words::{count, label};

use super::archive;
use super::change::{self, Change, Part};
use super::layout::{self, CHANGES, MAIN, ROOT, SPECS};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{Badge, ItemCheck, Outcome, TaskBox, Tone};
use crate::model::column::{Column, Effect};
use crate::model::item::{Item, ItemDocument};
use crate::model::problem::Problem;
use crate::model::requirement::SpecDelta;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct OpenSpec;

const ARCHIVED: &str = "This change has been archived, and the specs include it. Create a new \
    change for any further work.";

const ABOUT: About = About {
    name: "openspec",
    title: "OpenSpec",
    item: Noun::new("change", "changes"),
    is_foreign: true,
    looked_for: &[(
        "openspec/changes/NAME/",
        "An OpenSpec change, with its proposal, tasks and deltas",
    )],
    scopes: &[ROOT],
    markers: &[CHANGES, SPECS],
    ..About::PLAIN
};

impl Reader for OpenSpec {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let needs_content = paths::is_markdown(path) && layout::split(path).is_some();
        paths::is_within(path, ROOT).then_some(Claim { role: Role::Other, needs_content })
    }

    fn read(&self, &Source { path, bytes, .. }: &Source) -> Reading {
        let is_searched = paths::is_markdown(path);
        let Some((folder, name)) = layout::split(path).filter(|_| is_searched) else {
            let capability = layout::capability_at(path);
            return Reading { is_state: capability.is_some(), is_searched, ..Reading::default() }
                .titled(capability.map(|name| format!("{name}: Spec")));
        };
        let title = format!("{}: {}", layout::dated(paths::file_name(folder)).1, title_of(name));
        Reading::state_or_fault(Part::read(name, bytes)).titled(Some(title)).searched()
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        change::items(snapshot, &ABOUT)
    }

    fn changed_items(
        &self,
        snapshot: &Snapshot,
        known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        Some(edited.iter().map(|at| change::again(snapshot, &known[*at], &ABOUT)).collect())
    }

    fn id_in(&self, path: &str) -> Option<String> {
        layout::split(path).map(|(folder, _)| layout::dated(paths::file_name(folder)).1.to_owned())
    }

    fn surroundings(&self, snapshot: &Snapshot) -> Vec<String> {
        change::empty_folders(snapshot)
    }
}

impl Convention for OpenSpec {
    fn is_used(&self, project: &Project) -> bool {
        [CHANGES, SPECS].iter().any(|folder| project.folder.is_folder(folder))
    }

    fn badges(&self, project: &Project, item: &Item) -> Vec<Badge> {
        let refused = self.refusal(project, item).map(|problem| {
            Badge::new(Tone::Bad, "Cannot be archived").explained(Some(problem.message))
        });
        let unlisted = (item.tasks.total == 0 && item.column == Column::UpNext)
            .then(|| Badge::new(Tone::Plain, "No tasks yet"));
        usual::badges(&ABOUT, item).into_iter().chain(unlisted).chain(refused).collect()
    }

    fn effect(&self, item: &Item, to: Column) -> Effect {
        if item.is_finished { Effect::Refused(ARCHIVED) } else { usual::effect(item, to) }
    }

    fn documents(&self, project: &Project, item: &Item) -> Vec<ItemDocument> {
        let snapshot = project.snapshot();
        let mut files = Vec::from_iter(
            Change::of(&snapshot, item).named_files().filter(|(name, _)| paths::is_markdown(name)),
        );
        files.sort_by_key(|(name, _)| {
            MAIN.iter().position(|(main, _)| main == name).unwrap_or(MAIN.len())
        });
        files
            .into_iter()
            .map(|(name, file)| ItemDocument::file(title_of(name), &file.path))
            .take(usual::MOST_DOCUMENTS)
            .collect()
    }

    fn boxes(&self, project: &Project, item: &Item) -> Vec<TaskBox> {
        Change::of(&project.snapshot(), item).boxes()
    }

    /// The spec of an archived one has moved on, so only an active one has any.
    fn deltas(&self, project: &Project, item: &Item) -> Vec<SpecDelta> {
        let snapshot = project.snapshot();
        let change = Change::of(&snapshot, item);
        let delta = |(capability, file): (&str, &File)| {
            let spec = snapshot
                .file(&layout::spec_of(capability))
                .and_then(|spec| change.text_of(&spec.path).ok());
            Some(SpecDelta {
                title: capability.to_owned(),
                path: file.path.clone(),
                is_new: spec.is_none(),
                requirements: openspec::compare(&change.text_of(&file.path).ok()?, spec.as_ref()),
            })
        };
        change.deltas().filter(|_| !change.is_archived()).filter_map(delta).collect()
    }

    fn specs(&self, project: &Project) -> Vec<Spec> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let spec = |file: &File| {
            let (kind, item) = (self.spec_kind(&file.path)?, items.at(&file.path));
            let title = layout::capability_at(&file.path)
                .or(item.map(|item| item.title.as_str()))?
                .to_owned();
            let delta = layout::split(&file.path).and_then(|(_, name)| layout::capability_in(name));
            let title = delta.map_or(title.clone(), |capability| format!("{title}: {capability}"));
            Some(Spec {
                path: file.path.clone(),
                title,
                kind,
                item: item.map(|item| item.key.clone()),
            })
        };
        let mut all = Vec::from_iter(
            [SPECS, CHANGES].into_iter().flat_map(|root| snapshot.below(root)).filter_map(spec),
        );
        all.sort_by_key(|spec| !["Spec", "Proposal"].contains(&spec.kind));
        all
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        let Some((_, name)) = layout::split(path) else {
            return layout::capability_at(path).map(|_| "Spec");
        };
        let main = MAIN.into_iter().find(|(main, _)| *main == name).map(|(_, kind)| kind);
        main.or(layout::capability_in(name).map(|_| "Delta"))
    }

    /// A delta only proposes, so its requirements count once they are in a spec.
    fn requirements(&self, path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        (
            layout::capability_at(path).map(|_| openspec::requirements(text)).unwrap_or_default(),
            PairBy::Id,
        )
    }

    fn check(&self, project: &Project) -> Checked {
        // A refusal also reads the specs, but a change of those has all items built again.
        let refusal = |item: &Item| Vec::from_iter(self.refusal(project, item));
        Items::of(project).findings_by_item(&ABOUT, refusal).into_iter().collect()
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let mut checks = usual::close_checks(project, &ABOUT, item);
        if let Some(Ok(merged)) =
            is_active(item).then(|| archive::verdict(project, item)).as_deref()
        {
            checks.push(match Change::of(&project.snapshot(), item).deltas().count() {
                0 => ItemCheck::new(
                    Outcome::Unchecked,
                    "This change has no deltas, so closing it only archives it",
                ),
                specs => ItemCheck::new(
                    Outcome::Passed,
                    format!(
                        "Closing this change merges its deltas into {} and archives the change",
                        count(specs, "spec")
                    ),
                ),
            });
            checks.extend(merged.warnings.iter().cloned().map(ItemCheck::from));
        }
        checks
    }

    fn refusal(&self, project: &Project, item: &Item) -> Option<Problem> {
        let verdict = is_active(item).then(|| archive::verdict(project, item))?;
        verdict.as_ref().as_ref().err().map(|refusal| Problem::clone(refusal))
    }

    /// The preview shows the specs too.
    fn version(&self, project: &Project, item: &Item) -> String {
        let snapshot = project.snapshot();
        let specs = Change::of(&snapshot, item)
            .deltas()
            .filter_map(|(name, _)| snapshot.file(&layout::spec_of(name)));
        format!(
            "{}{:?}{}",
            item.version,
            item.status,
            String::from_iter(specs.map(|file| file.entry.version.0.as_str()))
        )
    }

    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        match *step {
            Step::Tick { path, line, is_ticked } => {
                usual::tick_with(openspec::set_tick, project, path, line, is_ticked)
            }
            Step::Close { .. } if !item.is_finished => archive::plan(project, item),
            Step::SendBack { .. } if item.is_finished => Err(Error::refused(
                "already-closed",
                format!("{} cannot be sent back.", item.id),
                ARCHIVED,
            )),
            Step::Start | Step::SendBack { .. } | Step::Close { .. } | Step::Cancel { .. } => {
                Ok(Draft::default())
            }
            Step::Judge { .. } => Err(usual::unknown_step(item)),
        }
    }
}

fn is_active(item: &Item) -> bool {
    !item.is_closed() && item.fault.is_none()
}

/// `name` is a path within a change.
fn title_of(name: &str) -> String {
    layout::capability_in(name)
        .map_or_else(|| label(paths::stem(name)), |capability| format!("Delta: {capability}"))
}
