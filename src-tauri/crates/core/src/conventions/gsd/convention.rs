use std::time::Duration;

use baton_formats::diff::PairBy;
use baton_formats::gsd::{self, FileKind, Report, Roadmap};
use baton_formats::markdown::{Block, Document, text_of_blocks};
use baton_formats::requirements::{Requirement, find};
use baton_formats::text::Text;
use baton_formats::words::{count, label, one_line};
use serde_json::json;

use super::facts::{Milestone, Part, Tried};
use super::layout::{self, PHASES, PROJECT, REQUIREMENTS, ROADMAP, ROOT, STATE};
use super::phases::{self, Phase, Verdict};
use super::{findings, moves, requirements};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::ledger::items::Items;
use crate::model::about::{About, Noun};
use crate::model::check::{Badge, ItemCheck, Outcome, PersonCheck, TaskBox, Tone};
use crate::model::column::{Column, Effect};
use crate::model::evidence::Evidence;
use crate::model::goal::Goal;
use crate::model::item::{Item, ItemDocument};
use crate::model::problem::Problem;
use crate::model::requirement::Cited;
use crate::model::role::Role;
use crate::model::spec::Spec;
use crate::workspace::file::File;
use crate::workspace::links::resolve_links;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source, ToolLock};
use crate::workspace::saving::Draft;
use crate::workspace::snapshot::Snapshot;

pub(crate) struct Gsd;

const ABOUT: About = About {
    name: "gsd",
    title: "GSD",
    item: Noun::new("phase", "phases"),
    task: Noun::new("plan", "plans"),
    is_foreign: true,
    has_ticks: false,
    ids_in: Some(gsd::phases_in),
    looked_for: &[(ROADMAP, "GSD's phases, with their plans and verifications")],
    scopes: &[ROOT],
    markers: &[ROADMAP],
    ..About::PLAIN
};

impl Reader for Gsd {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    /// The folder may hold another convention's files too.
    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let is_own = paths::is_within(path, ROOT)
            && (paths::is_markdown(path)
                || paths::is_within(path, PHASES)
                || path == ".planning/config.json");
        let needs_content = [ROADMAP, STATE].contains(&path)
            || layout::kind_at(path).is_some_and(|kind| kind <= FileKind::Summary);
        is_own.then_some(Claim { role: Role::Other, needs_content })
    }

    fn read(&self, &Source { path, bytes, .. }: &Source) -> Reading {
        let text = || Text::decode(bytes);
        let reading = match layout::kind_at(path) {
            _ if path == ROADMAP => {
                Reading::state_or_fault(text().map(|text| Roadmap::read(&text)))
            }
            _ if path == STATE => Reading {
                is_state: false,
                ..Reading::state_or_fault(text().map(|text| Milestone(gsd::milestone_in(&text))))
            },
            Some(FileKind::Verification) => {
                Reading::state_or_fault(text().map(|text| Report::of(&Document::parse(text))))
            }
            Some(FileKind::Tests) => {
                Reading::state_or_fault(text().map(|text| Tried(gsd::results(&text))))
            }
            Some(FileKind::Plan | FileKind::Summary) => {
                Reading::state_or_fault(text().map(|text| Part::of(&text)))
            }
            _ => Reading::default(),
        };
        let title = layout::phase_at(path)
            .map_or_else(|| title_of(path), |phase| format!("Phase {phase}: {}", title_of(path)));
        if paths::is_markdown(path) { reading.titled(Some(title)).searched() } else { reading }
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        phases::all(snapshot).iter().map(|phase| phase.item(&ABOUT)).collect()
    }

    fn changed_items(
        &self,
        snapshot: &Snapshot,
        known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        phases::again(snapshot, edited.iter().map(|at| &known[*at]), &ABOUT)
    }

    fn surroundings(&self, snapshot: &Snapshot) -> Vec<String> {
        let stamp = |path: String| format!("{path} {:?}", snapshot.folder.size_and_time(&path));
        super::staleness::covered(snapshot).into_iter().map(stamp).collect()
    }

    fn sought(&self, snapshot: &Snapshot) -> Vec<String> {
        super::staleness::covered(snapshot)
    }

    fn id_in(&self, path: &str) -> Option<String> {
        layout::phase_at(path)
    }

    fn finished_in(&self, _snapshot: &Snapshot, path: &str, bytes: &[u8]) -> Vec<String> {
        Vec::from_iter(
            self.id_in(path)
                .filter(|_| Report::of(&Document::read(bytes)).status.as_deref() == Some("passed")),
        )
    }

    fn lock_for(&self, snapshot: &Snapshot, _path: &str) -> Option<ToolLock> {
        let root = snapshot.folder.root();
        let holder = json!({ "pid": std::process::id(), "cwd": root.to_string_lossy() });
        snapshot.file(ROADMAP).map(|_| ToolLock {
            path: root.join(ROOT).join(".lock"),
            stale: Duration::from_secs(30),
            content: Some(holder.to_string()),
        })
    }
}

impl Convention for Gsd {
    fn is_used(&self, project: &Project) -> bool {
        project.snapshot().file(ROADMAP).is_some()
    }

    fn goal(&self, project: &Project) -> Option<Goal> {
        let document = self.is_used(project).then(|| project.document(PROJECT))?;
        let value =
            document.section(&["corevalue"]).map(|section| document.blocks_in(&section.body));
        let text =
            value.and_then(|blocks| blocks.get(..1)).map(|first| one_line(&text_of_blocks(first)));
        Some(Goal { name: Some(document.title()?.title.clone()), text, ..Goal::default() })
    }

    fn badges(&self, project: &Project, item: &Item) -> Vec<Badge> {
        let snapshot = project.snapshot();
        let Ok(phase) = Phase::of(&snapshot, item) else { return Vec::new() };
        let score = phase
            .report()
            .and_then(|(_, report)| report.score.as_ref())
            .map(|score| format!("The verifier's score: {score}"));
        let own = match phase.verdict() {
            Verdict::Passed
                if !phase.report().is_some_and(|(_, report)| report.failed.is_empty()) =>
            {
                Some((Tone::Bad, "A required outcome failed".to_owned()))
            }
            Verdict::Passed => Some((Tone::Ok, "Verified".to_owned())),
            Verdict::NeedsPerson if item.open_checks > 0 => {
                Some((Tone::Warn, format!("{} to try", count(item.open_checks as usize, "test"))))
            }
            Verdict::Stale | Verdict::NeedsPerson => {
                Some((Tone::Warn, "Needs verifying again".to_owned()))
            }
            Verdict::Gaps => Some((Tone::Bad, "Gaps found".to_owned())),
            Verdict::Unclear => Some((Tone::Warn, "No verification result".to_owned())),
            Verdict::Missing if item.tasks.total == 0 => {
                Some((Tone::Plain, "No plans yet".to_owned()))
            }
            Verdict::Missing => {
                (item.open_tasks == 0).then(|| (Tone::Warn, "Not verified".to_owned()))
            }
        };
        usual::badges(&ABOUT, item)
            .into_iter()
            .chain(own.map(|(tone, text)| Badge::new(tone, text).explained(score)))
            .collect()
    }

    fn effect(&self, item: &Item, to: Column) -> Effect {
        match usual::effect(item, to) {
            Effect::Refused(_)
                if to == Column::Review && item.fault.is_none() && !item.is_closed() =>
            {
                Effect::Refused(
                    "A phase moves to this column automatically once it has been verified.",
                )
            }
            other => other,
        }
    }

    fn documents(&self, project: &Project, item: &Item) -> Vec<ItemDocument> {
        let snapshot = project.snapshot();
        let own = Phase::of(&snapshot, item).map(|phase| phase.files()).unwrap_or_default();
        let mut files = Vec::from_iter(own.iter().filter(|file| paths::is_markdown(&file.path)));
        files.sort_by_key(|file| match layout::kind_at(&file.path) {
            Some(FileKind::Summary) => FileKind::Plan,
            kind => kind.unwrap_or(FileKind::Research),
        });
        let others =
            files.into_iter().map(|file| ItemDocument::file(title_of(&file.path), &file.path));
        [ItemDocument::file("Phase", ROADMAP)]
            .into_iter()
            .chain(others)
            .take(2 * usual::MOST_DOCUMENTS)
            .collect()
    }

    /// Its section of the roadmap.
    fn text_of(&self, project: &Project, item: &Item) -> Option<Vec<Block>> {
        let (first, last) = Phase::of(&project.snapshot(), item).ok()?.stated.lines;
        let mut blocks = project.document(ROADMAP).blocks;
        blocks.retain(|block| (first + 1..=last).contains(&block.line));
        resolve_links(project, ROADMAP, &mut blocks);
        Some(blocks)
    }

    fn boxes(&self, project: &Project, item: &Item) -> Vec<TaskBox> {
        Phase::of(&project.snapshot(), item).map(|phase| phase.boxes()).unwrap_or_default()
    }

    fn person_checks(&self, project: &Project, item: &Item) -> Vec<PersonCheck> {
        let snapshot = project.snapshot();
        let checks = Phase::of(&snapshot, item).map(|phase| phase.checks()).unwrap_or_default();
        let checks = checks.into_iter().map(|(check, result)| PersonCheck {
            title: check.test,
            expected: check.expected,
            why: check.why,
            document: None,
            has_passed: result.is_some_and(|result| result.has_passed()),
            issue: result
                .filter(|result| result.result == "issue")
                .and_then(|result| result.reported.clone()),
        });
        checks.collect()
    }

    fn cited(&self, project: &Project, item: &Item) -> Vec<Cited> {
        Phase::of(&project.snapshot(), item)
            .map(|phase| requirements::of_phase(project, phase))
            .unwrap_or_default()
    }

    fn evidence(&self, _project: &Project, path: &str, document: &Document) -> Vec<Evidence> {
        let truths = (layout::kind_at(path) == Some(FileKind::Verification))
            .then(|| gsd::truths(document))
            .flatten();
        Vec::from_iter(truths.map(|block| Evidence { block, samples: Vec::new() }))
    }

    fn specs(&self, project: &Project) -> Vec<Spec> {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let spec = |file: &File| {
            let (kind, item) =
                (self.spec_kind(&file.path)?, items.at(&file.path).map(|item| item.key.clone()));
            Some(Spec { path: file.path.clone(), title: file.title(), kind, item })
        };
        snapshot.below(ROOT).iter().filter(|_| self.is_used(project)).filter_map(spec).collect()
    }

    fn spec_kind(&self, path: &str) -> Option<&'static str> {
        let own = [(ROADMAP, "Roadmap"), (REQUIREMENTS, "Requirements"), (PROJECT, "Project")]
            .into_iter()
            .find(|(own, _)| *own == path);
        own.map(|(_, kind)| kind)
            .or((layout::kind_at(path) == Some(FileKind::Plan)).then_some("Plan"))
    }

    fn requirements(&self, path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        (if path == REQUIREMENTS { find(text) } else { Vec::new() }, PairBy::Id)
    }

    fn check(&self, project: &Project) -> Checked {
        let (snapshot, items) = (project.snapshot(), Items::of(project));
        let of_item = |item: &Item| match Phase::of(&snapshot, item) {
            Ok(phase) if item.acceptance.is_none() && item.fault.is_none() => {
                [findings::overstated(phase, item), findings::failed_truths(phase, item)].concat()
            }
            _ => Vec::new(),
        };
        items.findings_by_item(&ABOUT, of_item).into_iter().collect()
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        let (snapshot, mut checks) =
            (project.snapshot(), usual::close_checks(project, &ABOUT, item));
        let failed = Phase::of(&snapshot, item)
            .map(|phase| findings::failed_truths(phase, item))
            .unwrap_or_default();
        let passed = (item.is_finished && failed.is_empty()).then(|| {
            ItemCheck::new(
                Outcome::Passed,
                "It passed verification, and its work has not changed since",
            )
        });
        checks.extend(failed.into_iter().map(ItemCheck::from).chain(passed));
        checks
    }

    fn refusal(&self, project: &Project, item: &Item) -> Option<Problem> {
        findings::unverified(Phase::of(&project.snapshot(), item).ok()?, item)
    }

    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        let snapshot = project.snapshot();
        let phase = Phase::of(&snapshot, item)?;
        match *step {
            Step::SendBack { .. } if phase.ticked_at().is_some() => {
                let remark =
                    "This phase is still ticked in the roadmap, so only Baton shows it as open.";
                Ok(Draft { remarks: vec![remark.to_owned()], ..Draft::default() })
            }
            Step::Start | Step::SendBack { .. } | Step::Cancel { .. } => Ok(Draft::default()),
            Step::Close { .. } => moves::close(project, phase),
            Step::Judge { place, issue } => moves::judge(project, phase, place, issue),
            Step::Tick { .. } => Err(Error::refused(
                "no-box",
                "A phase's boxes cannot be ticked by hand, because they are worked out from its \
                 files.",
                "A plan counts as done once its summary has been written.",
            )),
        }
    }
}

fn title_of(path: &str) -> String {
    let numbered = |word: &str| {
        format!("{word} {}", gsd::plan_id(paths::file_name(path))).trim_end().to_owned()
    };
    match layout::kind_at(path) {
        Some(FileKind::Plan) => numbered("Plan"),
        Some(FileKind::Summary) => numbered("Summary"),
        Some(FileKind::Tests) => "Manual tests".to_owned(),
        _ => label(
            &paths::stem(path).trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase(),
        ),
    }
}
