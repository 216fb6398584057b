//! The files' facts put together: which plan is current, and what belongs to each pass.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, OnceLock};

use baton_formats::families::Family;
use baton_formats::handoff::Handoff;
use baton_formats::id::{Id, Kind};
use baton_formats::plan::{Plan, Stage};
use baton_formats::stage_plan::StagePlan;
use baton_formats::status::Phase;
use baton_formats::{Located, words};

use super::facts::{FileFacts, FileVerdict, Judged, Outline, Parsed, PassFacts, Verdict};
use super::verdicts::Reviews;
use crate::base::cache::Cache;
use crate::base::finding::Finding;
use crate::base::paths;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::layout;
use crate::ledger::questions;
use crate::model::column::Column;
use crate::model::item::full_name;
use crate::workspace::file::File;
use crate::workspace::snapshot::Files;

#[derive(Clone)]
pub(crate) struct Work {
    pub(super) indexed: Arc<Files>,
    pub plans: BTreeMap<Id, File>,
    pub pointer: Option<(String, Located<Id>)>,
    /// In the order of their numbers.
    pub passes: Vec<Pass>,
    /// By the pass whose folder they are in, which may have no stage-plan.
    pub artifacts: BTreeMap<Option<Id>, Vec<File>>,
    pub questions: Vec<File>,
    pub handoff: Option<Handoff>,
    pub families: Vec<Family>,
    pub reviews: Reviews,
    /// Each pass's path with the outputs that it lists in vain.
    pub missing_outputs: BTreeSet<(String, u32, String)>,
    /// By path, the verdicts that took a data file.
    pub recounted: HashMap<String, Judged>,
    /// What has been worked out from it.
    pub derived: Cache,
}

impl std::ops::Deref for Work {
    type Target = Files;

    fn deref(&self) -> &Files {
        &self.indexed
    }
}

/// A stage-plan, seen with its artifacts.
#[derive(Clone)]
pub(crate) struct Pass {
    pub id: Id,
    pub file: File,
    pub outline: Outline,
    pub column: Column,
    pub(super) kept: Kept,
}

/// What is known of a pass until a change reaches it. `changes` says which do.
#[derive(Clone, Default)]
pub(super) struct Kept {
    /// It is closed, and its rules need neither a data file, nor a search, nor a look at the disk.
    pub is_settled: bool,
    /// Only if it is settled.
    pub findings: Vec<Finding>,
    pub has_inputs: OnceLock<bool>,
}

impl Work {
    /// Without the reviews, the recounts, the missing outputs and the columns, which `assembly` adds.
    pub fn of(indexed: &Arc<Files>) -> Self {
        let mut work = Self {
            indexed: Arc::clone(indexed),
            questions: questions::open(indexed).cloned().collect(),
            plans: BTreeMap::new(),
            pointer: None,
            passes: Vec::with_capacity(indexed.below(layout::STAGE_PLANS).len()),
            artifacts: BTreeMap::new(),
            handoff: None,
            families: Vec::new(),
            reviews: Reviews::default(),
            missing_outputs: BTreeSet::new(),
            recounted: HashMap::new(),
            derived: Cache::default(),
        };
        indexed.files.iter().for_each(|file| work.add(file));
        work.passes.sort_by_key(|pass| pass.id);
        work.artifacts.values_mut().for_each(|files| sort_artifacts(files));
        work
    }

    pub(super) fn add(&mut self, file: &File) {
        if let Some(outline) = file.decode::<Outline>() {
            let (id, file, kept) = (outline.id, file.clone(), Kept::default());
            return self.passes.push(Pass { id, file, outline, column: Column::Other, kept });
        }
        if paths::is_within(&file.path, layout::ARTIFACTS) && file.has::<FileFacts>() {
            let pass = layout::pass_of(&file.path).map(|(id, _)| id);
            return self.artifacts.entry(pass).or_default().push(file.clone());
        }
        match &file.facts().parsed {
            Parsed::Plan(id, _) => drop(self.plans.insert(*id, file.clone())),
            Parsed::Pointer(named) => {
                self.pointer = named.clone().map(|named| (file.path.clone(), named))
            }
            Parsed::Handoff(handoff) => self.handoff = Some(handoff.clone()),
            Parsed::Conventions(families) => self.families.extend(families.iter().cloned()),
            Parsed::StagePlan | Parsed::Artifact(_) | Parsed::Data | Parsed::Other => {}
        }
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
        &self.passes[self.places_of(id)]
    }

    pub(super) fn places_of(&self, id: Id) -> std::ops::Range<usize> {
        let from = self.passes.partition_point(|pass| pass.id < id);
        from..from + self.passes[from..].iter().take_while(|pass| pass.id == id).count()
    }

    pub(super) fn unsettled(&self) -> impl Iterator<Item = &Pass> {
        self.passes.iter().filter(|pass| !pass.kept.is_settled)
    }

    /// The artifacts that are in no pass's folder, or whose folder has no stage-plan.
    pub(super) fn loose_artifacts(&self) -> impl Iterator<Item = &File> {
        let mut ids = self.passes.iter().map(|pass| Some(pass.id)).peekable();
        let loose = self.artifacts.iter().filter(move |(folder, _)| {
            while ids.next_if(|id| id < *folder).is_some() {}
            ids.peek() != Some(*folder)
        });
        loose.flat_map(|(_, files)| files)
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
    pub fn verdict_of<'a>(&'a self, pass: &'a Pass) -> Option<(&'a File, Judged)> {
        let ranked = self.artifacts_of(pass).iter().chain([&pass.file]).filter_map(|file| {
            let FileVerdict { is_apply_log, judged } = file.decode()?;
            let one = self.recounted.get(&file.path).cloned().or(judged)?;
            // Green has to mean that every artifact with a total was recounted.
            let rank = (
                one.verdict.state,
                one.verdict.is_only_short,
                file.path == pass.file.path,
                one.is_recounted,
                one.failures.is_none(),
                is_apply_log,
            );
            Some((rank, (file, one)))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, deciding)| deciding)
    }

    /// Some teams call a pass open from the moment it is written.
    pub fn is_untouched(&self, pass: &Pass) -> bool {
        pass.plan().status.as_ref().is_some_and(|status| status.word == "open")
            && self.artifacts_of(pass).is_empty()
    }

    pub fn judged(&self, file: &File) -> Option<Judged> {
        self.recounted.get(&file.path).cloned().or_else(|| file.judged_alone())
    }

    pub fn verdict(&self, file: &File) -> Option<Verdict> {
        self.judged(file).map(|judged| judged.verdict)
    }

    /// A closed pass waits for none.
    pub fn questions_for<'a>(&'a self, pass: &'a Pass) -> impl Iterator<Item = &'a File> {
        self.questions.iter().filter(|file| !pass.is_closed() && pass.is_held_up_by(file))
    }

    /// As the current plan numbers the pass's stage or, if it is gone, as the pass names it.
    pub fn stage_number_of(&self, pass: &Pass) -> Option<Id> {
        self.stage_of(pass).map(|stage| stage.id).or(pass.outline.stage)
    }

    /// For a sentence: the stage's title in the current plan, or else its ID.
    pub fn stage_in_words(&self, id: Id) -> String {
        self.current_plan()
            .and_then(|(_, plan)| plan.stages.iter().find(|stage| stage.id == id))
            .map_or_else(|| id.to_string(), |stage| format!("the stage “{}”", stage.title))
    }

    /// The pass's stage in the current plan, which may have renumbered it since.
    pub fn stage_of(&self, pass: &Pass) -> Option<&Stage> {
        let (id, (version, plan)) = (pass.outline.stage?, self.current_plan()?);
        let current = &plan.stages;
        let numbered = current.iter().find(|stage| stage.id == id);
        let own_plan = pass.outline.plan.and_then(|named| self.plans.get(&named)?.plan());
        let Some((own_plan, then)) = own_plan
            .and_then(|plan| Some((plan, plan.stages.iter().find(|stage| stage.id == id)?)))
        else {
            return numbered;
        };
        let is_alike = |a: &Stage, b: &Stage| {
            a.title == b.title || words::key(&a.title) == words::key(&b.title)
        };
        let former_titles = &self.plans.get(&version)?.facts().former_titles;
        let was = |stage: &Stage, old: &Stage| {
            let is_its = |title: &str| words::key(title) == words::key(&old.title);
            former_titles.iter().any(|(id, title)| *id == stage.id && is_its(title))
        };
        let is_new_or_renamed = |stage: &&Stage| {
            !own_plan.stages.iter().any(|old| is_alike(old, stage) || was(stage, old))
        };
        let has_same_criteria = |stage: &&Stage| {
            then.exit_criteria.is_some() && stage.exit_criteria == then.exit_criteria
        };
        (numbered.filter(|stage| is_alike(stage, then)))
            .or_else(|| current.iter().find(|stage| is_alike(stage, then)))
            .or_else(|| current.iter().find(|stage| was(stage, then)))
            .or_else(|| current.iter().filter(is_new_or_renamed).find(has_same_criteria))
            .or(numbered.filter(is_new_or_renamed))
    }
}

impl Pass {
    /// It stays in memory from then on, so what goes over all passes takes `outline` or `facts_once`.
    pub fn plan(&self) -> &StagePlan {
        static NONE: LazyLock<PassFacts> = LazyLock::new(PassFacts::default);
        &self.file.reading().unwrap_or(&*NONE).plan
    }

    pub fn facts_once(&self) -> PassFacts {
        self.file.decode().unwrap_or_default()
    }

    /// The person who closed it on their own check, since it had nothing to count.
    pub fn checked_by(&self) -> Option<String> {
        self.is_closed().then(|| self.facts_once().checked_by)?
    }

    pub fn phase(&self) -> Phase {
        self.outline.phase
    }

    /// The column that its status alone gives it.
    pub(super) fn written_column(&self) -> Column {
        match self.phase() {
            // Of the two statuses in an unfinished merge, neither is the status.
            _ if self.file.fault().is_some() => Column::Other,
            Phase::Planned => Column::UpNext,
            Phase::Open => Column::InProgress,
            Phase::Done => Column::Done,
            Phase::Superseded => Column::Superseded,
            Phase::Other => Column::Other,
        }
    }

    /// Whether the question names this pass, or this pass names the question.
    pub fn is_held_up_by(&self, question: &File) -> bool {
        questions::facts_of(question).is_some_and(|blocker| blocker.blocks.contains(&self.id))
            || self.plan().blockers.iter().any(|name| name == paths::file_name(&question.path))
    }

    pub fn closed_on(&self) -> Option<jiff::civil::Date> {
        self.outline.closed_on
    }

    /// Such as "SP-003 Pack the boxes".
    pub fn full_name(&self) -> String {
        full_name(&self.id.to_string(), &self.file.title())
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.phase(), Phase::Done | Phase::Superseded)
    }
}

/// By their numbers, and otherwise by their paths.
pub(super) fn sort_artifacts(files: &mut [File]) {
    let number =
        |file: &File| layout::id_of(Kind::Artifact, &file.path).map_or(u32::MAX, |id| id.number);
    files.sort_by(|one, other| (number(one), &one.path).cmp(&(number(other), &other.path)));
}
