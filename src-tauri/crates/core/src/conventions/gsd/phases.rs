//! Each phase of the current milestone as an item, with its plans as its boxes.

use baton_formats::gsd::{self, FileKind, HumanCheck, Report, Roadmap, TestResult};
use baton_formats::version::digest;

use super::current::Current;
use super::facts::{Part, Tried};
use super::layout::{self, ROADMAP};
use super::staleness;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::ledger::item_log::ItemLog;
use crate::model::about::About;
use crate::model::check::TaskBox;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey, Tally};
use crate::workspace::file::File;
use crate::workspace::snapshot::Snapshot;

#[derive(Clone, Copy)]
pub(super) struct Phase<'a> {
    pub snapshot: &'a Snapshot,
    pub roadmap: &'a Roadmap,
    pub stated: &'a gsd::Phase,
    pub folder: Option<&'a str>,
}

pub(super) struct Plan<'a> {
    pub id: String,
    pub file: &'a File,
    pub part: Option<&'a Part>,
    /// Unless that says that the plan is blocked.
    pub summary: Option<&'a File>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Missing,
    Passed,
    /// It passed or was left to a person, and the work has changed since.
    Stale,
    NeedsPerson,
    Gaps,
    /// GSD finds no status in it that it knows.
    Unclear,
}

pub(super) fn all(snapshot: &Snapshot) -> Vec<Phase<'_>> {
    let current = Current::of(snapshot);
    current.lines.iter().filter_map(|line| Phase::at(snapshot, &current, *line)).collect()
}

/// `None` where a number is used twice, since the keys then depend on the order.
pub(super) fn again<'a>(
    snapshot: &Snapshot,
    edited: impl Iterator<Item = &'a Item>,
    about: &About,
) -> Option<Vec<Item>> {
    let current = Current::of(snapshot);
    let is_plain = current.numbered.len() == current.lines.len();
    edited
        .map(|item| Some(Phase::of(snapshot, item).ok().filter(|_| is_plain)?.item(about)))
        .collect()
}

impl<'a> Phase<'a> {
    pub fn of(snapshot: &'a Snapshot, item: &Item) -> Result<Self> {
        let current = Current::of(snapshot);
        // Where a number is used twice, the second key ends in `~2`.
        let copy = item.key.as_str().rsplit_once('~').and_then(|(_, copy)| copy.parse().ok());
        let lines = current.numbered.get(&item.id).into_iter().flatten();
        let own = lines
            .take(copy.unwrap_or(1))
            .last()
            .and_then(|line| Self::at(snapshot, &current, *line));
        own.ok_or_else(|| Error::from(baton_store::Error::Changed { path: ROADMAP.to_owned() }))
    }

    fn at(snapshot: &'a Snapshot, current: &Current, line: u32) -> Option<Self> {
        let roadmap = snapshot.file(ROADMAP)?.reading::<Roadmap>()?;
        let stated = roadmap.phase_at(line)?;
        let first_file =
            current.folders.get(&stated.number).and_then(|own| snapshot.below(own).first());
        let folder = first_file.and_then(|file| Some(layout::split(&file.path)?.0));
        Some(Self { snapshot, roadmap, stated, folder })
    }

    pub fn files(&self) -> &'a [File] {
        self.folder.map_or(&[], |folder| self.snapshot.below(folder))
    }

    pub fn files_of(&self, kind: FileKind) -> impl Iterator<Item = &'a File> + use<'a> {
        self.files().iter().filter(move |file| layout::kind_at(&file.path) == Some(kind))
    }

    /// Of several, the one that is named after the phase alone.
    pub fn file_of(&self, kind: FileKind) -> Option<&'a File> {
        self.files_of(kind)
            .min_by_key(|file| (!paths::file_name(&file.path).contains('-'), file.path.len()))
    }

    pub fn report(&self) -> Option<(&'a File, &'a Report)> {
        self.file_of(FileKind::Verification).and_then(|file| Some((file, file.reading()?)))
    }

    pub fn plans(&self) -> Vec<Plan<'a>> {
        let has = |file: &File, status: &str| {
            file.reading::<Part>().is_some_and(|part| part.status.as_deref() == Some(status))
        };
        let id_of = |file: &File| gsd::plan_id(paths::file_name(&file.path));
        let plans =
            self.files_of(FileKind::Plan).filter(|file| !has(file, "superseded")).map(|file| {
                let id = id_of(file);
                let summary = self
                    .files_of(FileKind::Summary)
                    .find(|own| id_of(own) == id && !has(own, "blocked"));
                Plan {
                    id: if id.is_empty() { self.stated.number.clone() } else { id },
                    file,
                    part: file.reading(),
                    summary,
                }
            });
        plans.collect()
    }

    pub fn verdict(&self) -> Verdict {
        let Some((file, report)) = self.report() else { return Verdict::Missing };
        let is_stale =
            || staleness::is_stale(self.snapshot, file, report, self.files_of(FileKind::Summary));
        match report.status.as_deref() {
            Some("passed") if is_stale() => Verdict::Stale,
            Some("passed") => Verdict::Passed,
            Some("human_needed") => Verdict::NeedsPerson,
            Some("gaps_found") => Verdict::Gaps,
            _ => Verdict::Unclear,
        }
    }

    /// Whether the roadmap ticks it, and on which line.
    pub fn ticked_at(&self) -> Option<u32> {
        self.roadmap.box_of(self.stated).filter(|(_, is_ticked)| *is_ticked).map(|(line, _)| line)
    }

    /// What its report leaves to a person, each with its last result. A report that has passed keeps
    /// those that were tried.
    pub fn checks(&self) -> Vec<(HumanCheck, Option<&'a TestResult>)> {
        let Some((_, report)) = self.report() else { return Vec::new() };
        let is_asked = report.status.as_deref() == Some("human_needed");
        let listed = if report.checks.is_empty() {
            vec![HumanCheck::of_the_whole()]
        } else {
            report.checks.clone()
        };
        let tried =
            self.file_of(FileKind::Tests).and_then(File::reading).map_or(&[][..], |Tried(all)| all);
        let checks =
            listed.into_iter().map(|check| (tried.iter().find(|test| test.is_of(&check)), check));
        let is_wanted = |result: &Option<&TestResult>| {
            is_asked
                || (result.is_some_and(TestResult::has_passed)
                    && report.status.as_deref() == Some("passed"))
        };
        checks
            .filter(|(result, _)| is_wanted(result))
            .map(|(result, check)| (check, result))
            .collect()
    }

    pub fn boxes(&self) -> Vec<TaskBox> {
        let plans = self.plans();
        let wave_of = |plan: &Plan| plan.part.and_then(|part| part.wave);
        let shown = |plan: &Plan| {
            let named = Vec::from_iter(
                plan.part.iter().flat_map(|part| &part.depends_on).map(|id| gsd::number_of(id)),
            );
            let is_awaited = |other: &&Plan| {
                let id = gsd::number_of(&other.id);
                match named.is_empty() {
                    true => wave_of(other).is_some_and(|wave| wave.checked_add(1) == wave_of(plan)),
                    false => {
                        named.iter().any(|name| *name == id || id.ends_with(&format!("-{name}")))
                    }
                }
            };
            TaskBox {
                path: plan.file.path.clone(),
                line: 1,
                text: format!("{} {}", plan.id, plan.part.map_or("", |part| &part.objective))
                    .trim_end()
                    .to_owned(),
                is_ticked: plan.summary.is_some(),
                id: Some(plan.id.clone()),
                waits_for: plans.iter().filter(is_awaited).map(|other| other.id.clone()).collect(),
                ..TaskBox::default()
            }
        };
        plans.iter().map(shown).collect()
    }

    pub fn item(&self, about: &About) -> Item {
        let (gsd::Phase { number, name, lines, depends_on, version, .. }, verdict) =
            (self.stated, self.verdict());
        let tasks = Tally::of(self.plans().iter().map(|plan| plan.summary.is_some()));
        let blank = Item::new(about, number, name.clone(), self.folder.unwrap_or(ROADMAP));
        let has = |kind| self.file_of(kind).is_some();
        let (column, status) = match verdict {
            // Once a person has moved it, the log says whether it is closed.
            Verdict::Passed
                if self.ticked_at().is_some() && ItemLog::of(self.snapshot, &blank).is_empty() =>
            {
                (Column::Done, "Complete")
            }
            Verdict::Passed => (Column::Review, "Verified"),
            Verdict::NeedsPerson => (Column::Review, "Needs manual tests"),
            Verdict::Stale => (Column::InProgress, "Changed since it was verified"),
            Verdict::Gaps => (Column::InProgress, "Gaps found"),
            _ if tasks.done > 0 && tasks.done == tasks.total => (Column::InProgress, "Executed"),
            _ if has(FileKind::Summary) => (Column::InProgress, "Under way"),
            _ if tasks.total > 0 => (Column::UpNext, "Planned"),
            _ if has(FileKind::Research) => (Column::UpNext, "Researched"),
            _ if has(FileKind::Context) => (Column::UpNext, "Discussed"),
            _ => (Column::UpNext, "Not planned yet"),
        };
        let broken = self.files().iter().find(|file| file.fault().is_some());
        let own = broken.or(self.file_of(FileKind::Verification));
        let parts =
            self.files().iter().filter_map(|file| file.reading::<Part>()).map(|part| &part.version);
        let versions =
            parts.chain(self.report().map(|(_, report)| &report.version)).chain([version]);
        let untried = self
            .checks()
            .into_iter()
            .filter(|(_, result)| !result.is_some_and(TestResult::has_passed));
        Item {
            column: if broken.is_some() { Column::Other } else { column },
            status: Some(status.to_owned()),
            is_finished: verdict == Verdict::Passed,
            tasks,
            open_tasks: tasks.total - tasks.done,
            open_checks: untried.count() as u32,
            depends_on: depends_on
                .iter()
                .filter(|other| *other != number)
                .map(|other| ItemKey::new(about.name, other))
                .collect(),
            file: own.map_or(ROADMAP, |file| &file.path).to_owned(),
            line: if own.is_some() { 1 } else { lines.0 },
            shares_file: self.folder.is_none(),
            fault: broken.and_then(File::fault).cloned(),
            version: digest(String::from_iter(versions.map(String::as_str)).as_bytes()),
            aliases: vec![
                format!("0{number}"),
                format!("phase {number}"),
                format!("phase-{number}"),
            ],
            has_own_status: false,
            ..blank
        }
    }
}
