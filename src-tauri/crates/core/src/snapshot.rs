//! The files' facts put together: which plan is current, and what belongs to each pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use baton_formats::artifact::Artifact;
use baton_formats::blocker::Blocker;
use baton_formats::config::Config;
use baton_formats::families::Family;
use baton_formats::handoff::Handoff;
use baton_formats::id::{Id, Kind};
use baton_formats::plan::{Plan, Stage};
use baton_formats::sprint::Sprint;
use baton_formats::stage_plan::StagePlan;
use baton_formats::status::{Phase, Status};
use baton_formats::step::Step;
use baton_formats::{Located, words};
use baton_store::Folder;
use baton_store::index::Entry;

use crate::board::Column;
use crate::facts::{FileFacts, Parsed, Verdict};
use crate::inbox::Letter;
use crate::leases::Lease;
use crate::ledger::Ledger;
use crate::reviews::Reviews;
use crate::steps::Node;
use crate::{Result, layout, rules, sprints};

#[derive(Default)]
pub(crate) struct Snapshot {
    /// In the order of their paths.
    pub files: Vec<File>,
    pub plans: BTreeMap<Id, File>,
    pub pointer: Option<(String, Located<Id>)>,
    /// In the order of their numbers.
    pub passes: Vec<Pass>,
    /// By the pass whose folder they are in, which may have no stage-plan.
    pub artifacts: BTreeMap<Option<Id>, Vec<File>>,
    pub questions: Vec<File>,
    /// Broken ones too.
    pub sprints: Vec<File>,
    pub handoff: Option<Handoff>,
    pub config: Config,
    pub families: Vec<Family>,
    pub reviews: Reviews,
    /// Each pass's path with the outputs that it lists in vain.
    pub missing_outputs: BTreeSet<(String, u32, String)>,
    /// These are read on first use. Git's changes make a new snapshot, which keeps them fresh.
    pub ledger: OnceLock<Result<Arc<Ledger>>>,
    pub leases: OnceLock<Vec<Lease>>,
    pub workflow: OnceLock<Arc<Vec<Node>>>,
    pub letters: OnceLock<Arc<Vec<Letter>>>,
}

#[derive(Clone)]
pub(crate) struct File {
    pub path: String,
    pub entry: Arc<Entry<FileFacts>>,
}

/// A stage-plan, seen with its artifacts.
pub(crate) struct Pass {
    pub id: Id,
    pub file: File,
    pub plan: Arc<StagePlan>,
    pub column: Column,
}

impl Snapshot {
    pub fn of(folder: &Folder, entries: &BTreeMap<String, Arc<Entry<FileFacts>>>) -> Self {
        let mut snapshot = Self::default();
        for (path, entry) in entries {
            snapshot.add(File { path: path.clone(), entry: Arc::clone(entry) });
        }
        snapshot.passes.sort_by_key(|pass| pass.id);
        for files in snapshot.artifacts.values_mut() {
            files.sort_by_cached_key(|file| {
                layout::id_of(Kind::Artifact, &file.path).map_or(u32::MAX, |id| id.number)
            });
        }
        snapshot.reviews = Reviews::of(folder, &snapshot);
        snapshot.missing_outputs = rules::missing_outputs(folder, &snapshot);
        let columns: Vec<_> =
            snapshot.passes.iter().map(|pass| Column::of(&snapshot, pass)).collect();
        snapshot.passes.iter_mut().zip(columns).for_each(|(pass, column)| pass.column = column);
        snapshot
    }

    fn add(&mut self, file: File) {
        match &file.entry.facts.parsed {
            Parsed::Plan(id, _) => drop(self.plans.insert(*id, file.clone())),
            Parsed::Pointer(named) => {
                self.pointer = named.clone().map(|named| (file.path.clone(), named))
            }
            Parsed::StagePlan(id, plan) => {
                self.passes.push(Pass {
                    id: *id,
                    file: file.clone(),
                    plan: Arc::clone(plan),
                    column: Column::Other,
                });
            }
            Parsed::Artifact(_) | Parsed::Data => {
                self.artifacts
                    .entry(layout::pass_of(&file.path).map(|(id, _)| id))
                    .or_default()
                    .push(file.clone());
            }
            Parsed::Question(blocker) if blocker.is_open => self.questions.push(file.clone()),
            Parsed::Handoff(handoff) => self.handoff = Some(handoff.clone()),
            Parsed::Config(config) => self.config = config.clone(),
            Parsed::Conventions(families) => self.families.extend(families.iter().cloned()),
            Parsed::Sprint(_) => self.sprints.push(file.clone()),
            Parsed::Other if layout::role(&file.path) == layout::Role::Sprint => {
                self.sprints.push(file.clone())
            }
            Parsed::Question(_)
            | Parsed::Message(_)
            | Parsed::Memory(_)
            | Parsed::CurrentTask(_)
            | Parsed::Skill(_)
            | Parsed::AgentNote(_)
            | Parsed::Review(_)
            | Parsed::Record
            | Parsed::Other => {}
        }
        self.files.push(file);
    }

    pub fn has_state(&self) -> bool {
        self.files.iter().any(|file| {
            !matches!(file.facts().parsed, Parsed::Other | Parsed::Conventions(_))
                || file.facts().fault.is_some()
        })
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.files
            .binary_search_by(|file| file.path.as_str().cmp(path))
            .ok()
            .map(|index| &self.files[index])
    }

    /// The version that the pointer names or, failing that, the newest.
    pub fn current_plan(&self) -> Option<(Id, &Plan)> {
        let named =
            self.pointer.as_ref().and_then(|(_, named)| self.plans.get_key_value(&named.value));
        let (id, file) = named.or_else(|| self.plans.last_key_value())?;
        Some((*id, file.plan()?))
    }

    /// More than one where a number was taken twice.
    pub fn passes_numbered(&self, id: Id) -> &[Pass] {
        let from = self.passes.partition_point(|pass| pass.id < id);
        &self.passes[from..self.passes.partition_point(|pass| pass.id <= id)]
    }

    pub fn below(&self, folder: &str) -> &[File] {
        // "0" is the character after "/".
        let [from, to] = ['/', '0'].map(|end| {
            let bound = format!("{folder}{end}");
            self.files.partition_point(|file| file.path < bound)
        });
        &self.files[from..to]
    }

    pub fn blockers(&self) -> impl Iterator<Item = (&File, &Blocker)> {
        self.below("workspace/blockers").iter().filter_map(|file| Some((file, file.blocker()?)))
    }

    pub fn records(&self) -> impl Iterator<Item = &File> {
        self.below(layout::RECORDS).iter()
    }

    /// The first of these places that holds a file.
    pub fn first_of(&self, paths: &[&str]) -> Option<&File> {
        paths.iter().find_map(|path| self.file(path))
    }

    pub fn steps(&self) -> impl Iterator<Item = (&File, &Step)> {
        self.artifacts
            .get(&None)
            .into_iter()
            .flatten()
            .filter_map(|file| Some((file, file.step()?)))
    }

    pub fn artifacts_of(&self, pass: &Pass) -> &[File] {
        self.artifacts.get(&Some(pass.id)).map_or(&[], Vec::as_slice)
    }

    /// The stage-plan's own file, then its artifacts.
    pub fn files_of<'a>(&'a self, pass: &'a Pass) -> impl Iterator<Item = &'a File> {
        std::iter::once(&pass.file).chain(self.artifacts_of(pass))
    }

    /// The pass that a stage-plan or artifact is part of.
    pub fn pass_with(&self, path: &str) -> Option<&Pass> {
        let id = layout::pass_of(path).map(|(id, _)| id);
        let passes = self.passes_numbered(id.or_else(|| layout::id_of(Kind::StagePlan, path))?);
        passes.iter().find(|pass| id.is_some() || pass.file.path == path)
    }

    /// The file whose block speaks for the pass. An artifact's has rows behind it, so it goes first.
    pub fn verdict_of<'a>(&'a self, pass: &'a Pass) -> Option<(&'a File, &'a Verdict)> {
        let files = self.artifacts_of(pass).iter().chain([&pass.file]);
        let verdicts = files.filter_map(|file| Some((file, file.facts().verdict.as_ref()?)));
        verdicts.min_by_key(|(_, verdict)| (verdict.state, verdict.is_only_short))
    }

    pub fn questions_for<'a>(&'a self, pass: &'a Pass) -> impl Iterator<Item = &'a File> {
        self.questions.iter().filter(|file| pass.is_held_up_by(file))
    }

    /// The pass's stage in the current plan, which may have renumbered it since.
    pub fn stage_of(&self, pass: &Pass) -> Option<&Stage> {
        let (id, current) = (pass.plan.stage.as_ref()?.value, &self.current_plan()?.1.stages);
        let numbered = current.iter().find(|stage| stage.id == id);
        let own_plan =
            pass.plan.plan.as_ref().and_then(|named| self.plans.get(&named.value)?.plan());
        let Some((own_plan, then)) = own_plan
            .and_then(|plan| Some((plan, plan.stages.iter().find(|stage| stage.id == id)?)))
        else {
            return numbered;
        };
        let is_alike = |a: &Stage, b: &Stage| {
            a.title == b.title || words::key(&a.title) == words::key(&b.title)
        };
        let is_new_or_renamed =
            |stage: &&Stage| !own_plan.stages.iter().any(|old| is_alike(old, stage));
        (numbered.filter(|stage| is_alike(stage, then)))
            .or_else(|| current.iter().find(|stage| is_alike(stage, then)))
            .or(numbered.filter(is_new_or_renamed))
    }
}

impl File {
    pub fn facts(&self) -> &FileFacts {
        &self.entry.facts
    }

    pub fn plan(&self) -> Option<&Plan> {
        if let Parsed::Plan(_, plan) = &self.facts().parsed { Some(plan) } else { None }
    }

    pub fn artifact(&self) -> Option<&Artifact> {
        if let Parsed::Artifact(artifact) = &self.facts().parsed { Some(artifact) } else { None }
    }

    pub fn is_apply_log(&self) -> bool {
        let own = self.artifact().into_iter().flat_map(|artifact| {
            [artifact.lens.as_ref().map(|lens| &lens.value), artifact.title.as_ref()]
        });
        let mut names = own.flatten().map(String::as_str).chain([layout::file_name(&self.path)]);
        names.any(|name| words::key(name).contains("applylog"))
    }

    pub fn step(&self) -> Option<&Step> {
        self.artifact()?.step.as_deref()
    }

    pub fn sprint(&self) -> Option<&Sprint> {
        if let Parsed::Sprint(sprint) = &self.facts().parsed { Some(sprint) } else { None }
    }

    pub fn blocker(&self) -> Option<&Blocker> {
        match &self.facts().parsed {
            Parsed::Question(blocker) | Parsed::AgentNote(blocker) => Some(blocker),
            _ => None,
        }
    }

    pub fn modified(&self) -> jiff::Timestamp {
        jiff::Timestamp::from_second(self.entry.stamp.modified() / 1_000_000_000)
            .unwrap_or_default()
    }

    /// What a person would call it.
    pub fn title(&self) -> String {
        let own = match &self.facts().parsed {
            Parsed::StagePlan(_, plan) => &plan.title,
            Parsed::Artifact(artifact) => &artifact.title,
            Parsed::Question(blocker) | Parsed::AgentNote(blocker) => &blocker.title,
            Parsed::Plan(id, _) => return id.to_string(),
            Parsed::Sprint(sprint) => {
                return sprint.title.clone().unwrap_or_else(|| sprints::id_of(self));
            }
            Parsed::Message(header) => return header.subject.clone(),
            _ => return layout::file_name(&self.path).to_owned(),
        };
        own.clone().unwrap_or_else(|| layout::title_from_name(&self.path))
    }
}

impl Pass {
    pub fn phase(&self) -> Phase {
        self.plan.status.as_ref().map_or(Phase::Other, Status::phase)
    }

    /// Whether the question names this pass, or this pass names the question.
    pub fn is_held_up_by(&self, question: &File) -> bool {
        question.blocker().is_some_and(|blocker| blocker.blocks.contains(&self.id))
            || self.plan.blockers.iter().any(|name| name == layout::file_name(&question.path))
    }

    pub fn closed_on(&self) -> Option<jiff::civil::Date> {
        self.plan.closed_at.as_ref()?.value.day()
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.phase(), Phase::Done | Phase::Superseded)
    }
}
