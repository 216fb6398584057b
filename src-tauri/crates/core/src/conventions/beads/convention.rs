use baton_formats::MAX_PARSED_BYTES;
use baton_formats::config::Config;
use baton_formats::diff::PairBy;
use baton_formats::markdown::{Block, Document};
use baton_formats::requirements::Requirement;
use baton_formats::text::Text;
use baton_store::Folder;
use baton_store::change::Edit;

use super::export::{self, Export, FOLDER, METADATA, USUAL};
use super::text::{self, Texts};
use super::{items, moves};
use crate::base::error::Result;
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::moves::Step;
use crate::contract::{cycles, usual};
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{ItemCheck, Outcome};
use crate::model::column::{Column, Effect};
use crate::model::item::{Item, ItemDocument, ItemKey};
use crate::model::problem::Problem;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::model::text::EditableText;
use crate::workspace::links::resolve_links;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct Beads;

const ABOUT: About = About {
    name: "beads",
    title: "Beads",
    item: Noun::new("issue", "issues"),
    is_foreign: true,
    has_ticks: false,
    looked_for: &[(USUAL[0], "The export of Beads' issues")],
    scopes: &[USUAL[0], USUAL[1], METADATA],
    markers: &[USUAL[0], USUAL[1], METADATA],
    ..About::PLAIN
};

impl Reader for Beads {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn configured_scopes(&self, folder: &Folder, _config: &Config) -> Vec<String> {
        let metadata = folder.read(METADATA, MAX_PARSED_BYTES).ok().flatten();
        Vec::from_iter(metadata.and_then(|bytes| export::named_in(&bytes)))
    }

    fn claim(&self, path: &str, scopes: &[String]) -> Option<Claim> {
        scopes
            .iter()
            .any(|scope| scope == path)
            .then_some(Claim { role: Role::Other, needs_content: path != METADATA })
    }

    fn read(&self, &Source { path, bytes, .. }: &Source) -> Reading {
        match path {
            METADATA => Reading { is_state: true, ..Reading::default() },
            _ => Reading::state_or_fault(Export::read(bytes))
                .titled(Some("Beads' issues".to_owned()))
                .searched(),
        }
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        items::of(snapshot, &ABOUT)
    }

    fn holds_many_items(&self, path: &str) -> bool {
        path != METADATA
    }
}

impl Convention for Beads {
    fn is_used(&self, project: &Project) -> bool {
        !project.snapshot().below(FOLDER).is_empty()
    }

    fn caveat(&self) -> Option<String> {
        let lag =
            "These issues come from Beads' export file, which may be older than its database.";
        Some(moves::missing_program().map_or(lag.to_owned(), |why| format!("{lag} {why}")))
    }

    fn effect(&self, item: &Item, to: Column) -> Effect {
        match (usual::effect(item, to), to) {
            (Effect::Refused(_), Column::Review) if !item.is_closed() => Effect::Refused(
                "Beads has no status for this column. Close the issue when you are happy with it.",
            ),
            (refused @ Effect::Refused(_), _) => refused,
            (effect, _) => moves::obstacle(item).map_or(effect, Effect::Refused),
        }
    }

    fn documents(&self, _project: &Project, _item: &Item) -> Vec<ItemDocument> {
        Vec::new()
    }

    fn text_of(&self, project: &Project, item: &Item) -> Option<Vec<Block>> {
        let mut blocks = Texts::of(project, &item.file).blocks(item);
        resolve_links(project, "", &mut blocks);
        Some(blocks)
    }

    fn passages(&self, project: &Project, path: &str) -> Vec<(ItemKey, String)> {
        let items = Items::of(project);
        let own = items.of_convention(&ABOUT).filter(|item| item.file == path);
        own.map(|item| (item.key.clone(), Texts::of(project, path).words(item))).collect()
    }

    fn specs(&self, project: &Project) -> Vec<Spec> {
        let snapshot = project.snapshot();
        Vec::from_iter(Export::of(&snapshot).map(|(file, _)| Spec {
            path: file.path.clone(),
            title: file.title(),
            kind: "Issues",
            item: None,
        }))
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        (paths::extension(path) == "jsonl").then_some("Issues")
    }

    fn spec_document(&self, _path: &str, text: &Text) -> Document {
        Document::read(text::as_markdown(text).as_bytes())
    }

    fn requirements(&self, _path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        (
            text::issues(text).map(|(line, id, words)| Requirement::new(id, line, words)).collect(),
            PairBy::Id,
        )
    }

    fn check(&self, project: &Project) -> Checked {
        const NO_EXPORT: &str =
            "Beads has not written an export file, so Baton cannot see any of its issues";
        let snapshot = project.snapshot();
        match Export::of(&snapshot) {
            Some((file, export)) => export
                .faults
                .iter()
                .map(|fault| Problem::unreadable(&file.path, fault))
                .chain(cycles_in(&Items::of(project)))
                .collect(),
            None => {
                let remedy = "Ask an agent to run `bd export -o .beads/issues.jsonl` and to switch \
                    on Beads' automatic export.";
                let only = snapshot.file(METADATA).filter(|_| snapshot.below(FOLDER).len() == 1);
                only.map(|_| {
                    Problem::of_file("export-missing", METADATA, 1, NO_EXPORT.to_owned(), remedy)
                        .as_error()
                })
                .into_iter()
                .collect()
            }
        }
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let mut checks = usual::close_checks(project, &ABOUT, item);
        checks[0] = ItemCheck::new(
            Outcome::Unchecked,
            "An issue has no boxes, so there is nothing to count",
        );
        checks
    }

    /// Accepting an issue that is closed already changes nothing in Beads.
    fn refusal(&self, _project: &Project, item: &Item) -> Option<Problem> {
        let why = moves::obstacle(item).filter(|_| !item.is_finished)?;
        Some(Problem::error(
            "read-only",
            item,
            why.trim_end_matches('.'),
            "Close the issue on a computer where Beads is set up.",
        ))
    }

    fn texts(&self, project: &Project, item: &Item) -> Option<Result<Vec<EditableText>>> {
        Some(moves::require_program(item).map(|()| Texts::of(project, &item.file).editable(item)))
    }

    fn set_texts(&self, _project: &Project, item: &Item, texts: &[EditableText]) -> Result<Draft> {
        Ok(moves::set_texts(item, texts))
    }

    fn plan(&self, _project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        moves::plan(item, step)
    }

    fn follow_undo(
        &self,
        _project: &Project,
        item: &Item,
        log: &Edit,
        draft: &mut Draft,
    ) -> Result<()> {
        moves::follow_undo(item, log, draft)
    }
}

fn cycles_in(items: &Items) -> Vec<Problem> {
    let open = items.of_convention(&ABOUT).filter(|item| item.is_outstanding());
    let pairs = open.flat_map(|item| {
        item.depends_on.iter().filter_map(|key| items.position(&item.key).zip(items.position(key)))
    });
    let problems = cycles::among(pairs).into_iter().map(|group| {
        let message =
            cycles::told(&Vec::from_iter(group.iter().map(|at| items.all[*at].id.clone())));
        Problem::error(
            "dependency-cycle",
            &items.all[group[0]],
            message,
            "Ask an agent to remove one of the dependencies with `bd dep remove`.",
        )
    });
    problems.collect()
}
