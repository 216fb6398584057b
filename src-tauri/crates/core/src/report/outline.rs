//! A report as lines that a lead can tick in or out and reword, before it becomes a summary's sections.

use baton_formats::markdown::{Content, Row, Run, Table, text_of};
use baton_formats::version::digest;
use baton_formats::words::{number, slug};
use serde::Serialize;
use specta::Type;

use crate::model::chart::Chart;
use crate::model::item::Item;
use crate::report::choices::ReportChoices;
use crate::report::model::{Bar, Figure, Part, Section};
use crate::report::text::{Line, block, bold, bullets, plain};

/// Of the lines that are left out, the window offers this many in each section.
const MOST_OFFERED: usize = 60;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ReportSection {
    pub key: &'static str,
    pub title: ReportCell,
    pub is_shown: bool,
    /// Of its table.
    pub head: Vec<String>,
    pub lines: Vec<ReportLine>,
    /// How many lines found no room. The report gives their number.
    pub more: u32,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ReportLine {
    pub key: String,
    pub look: LineLook,
    pub cells: Vec<ReportCell>,
    pub is_shown: bool,
    /// It says that a result failed its check.
    pub has_failed: bool,
    /// Leaving out that item's own line leaves this out too.
    #[serde(skip)]
    item: Option<String>,
    /// It is one of `ReportSection::more`.
    #[serde(skip)]
    is_counted: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LineLook {
    Paragraph,
    Bullet,
    Row,
    /// Its cells are a label and a detail.
    Bar {
        percent: u32,
    },
    /// Its cells are a value and a label.
    Figure {
        is_bad: bool,
    },
    /// Its cell is the caption.
    Chart {
        chart: Chart,
        from: String,
        to: String,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ReportCell {
    pub key: String,
    pub runs: Vec<Run>,
    /// Names Baton's own words for it.
    pub version: String,
    pub is_reworded: bool,
}

impl ReportLine {
    pub(crate) fn new(
        key: impl Into<String>,
        look: LineLook,
        cells: impl IntoIterator<Item = Line>,
    ) -> Self {
        let key = key.into();
        let cells = cells.into_iter().enumerate();
        let cells = cells.map(|(at, cell)| ReportCell::new(format!("{key}#{at}"), cell)).collect();
        Self { key, look, cells, is_shown: true, has_failed: false, item: None, is_counted: false }
    }

    pub(crate) fn paragraph(key: &str, line: Line) -> Self {
        Self::new(key, LineLook::Paragraph, [line])
    }

    /// For what has no name but its words.
    pub(crate) fn bullet(kind: &str, line: Line) -> Self {
        Self::new(key_from_words(kind, &text_of(&line.0)), LineLook::Bullet, [line])
    }

    /// An item has one key in every section, so that it stays out when it moves on.
    pub(crate) fn of_item(
        item: &Item,
        look: LineLook,
        cells: impl IntoIterator<Item = Line>,
    ) -> Self {
        Self::new(item.key.as_str(), look, cells)
    }

    pub(crate) fn about(self, item: Option<&Item>) -> Self {
        Self { item: item.map(|item| item.key.to_string()), ..self }
    }

    pub(crate) fn shown_if(self, is_shown: bool) -> Self {
        Self { is_shown, ..self }
    }

    pub(crate) fn failed_if(self, has_failed: bool) -> Self {
        Self { has_failed, ..self }
    }

    /// It is neither listed nor counted.
    pub(crate) fn is_left_out(&self) -> bool {
        !self.is_shown && !self.is_counted
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.cells.iter().map(|cell| text_of(&cell.runs))).join(" · ")
    }

    fn words(&self, cell: usize) -> String {
        self.cells.get(cell).map(|cell| text_of(&cell.runs)).unwrap_or_default()
    }
}

pub(crate) fn key_from_words(kind: &str, words: &str) -> String {
    format!("{kind}/{:.24}-{:.6}", slug(words, "line"), digest(words.as_bytes()))
}

impl ReportCell {
    fn new(key: String, Line(runs): Line) -> Self {
        let version = format!("{:.12}", digest(text_of(&runs).as_bytes()));
        Self { key, runs, version, is_reworded: false }
    }

    /// A label that was bold stays so, if the new words begin with one.
    fn reword(&mut self, choices: &ReportChoices) {
        let own = choices.wording.get(&self.key).filter(|own| own.version == self.version);
        let Some(text) = own.map(|own| own.text.trim()).filter(|text| !text.is_empty()) else {
            return;
        };
        let has_label = self.runs.first().is_some_and(|first| first.style.bold);
        self.runs = match text.split_once(": ").filter(|_| has_label) {
            Some((label, rest)) => bold(format!("{label}:")).quoting(Some(rest)).0,
            None => vec![Run::plain(text)],
        };
        self.is_reworded = true;
    }
}

impl ReportSection {
    pub(crate) fn new(
        key: &'static str,
        title: &str,
        lines: impl IntoIterator<Item = ReportLine>,
    ) -> Self {
        let (title, lines) = (ReportCell::new(key.to_owned(), plain(title)), Vec::from_iter(lines));
        Self { key, title, is_shown: true, head: Vec::new(), lines, more: 0 }
    }

    /// Beyond `room`, entries of a list or a table are only counted, unless the lead has ticked them.
    pub(crate) fn tailored(mut self, choices: &ReportChoices, room: usize) -> Self {
        let chosen = |key: &str| choices.shown.get(key).copied();
        self.is_shown = chosen(self.key).unwrap_or(self.is_shown);
        self.title.reword(choices);
        let (mut listed, mut offered) = (0, 0);
        for line in &mut self.lines {
            line.is_shown &= line.item.as_deref().and_then(chosen).unwrap_or(true);
            line.is_shown = chosen(&line.key).unwrap_or(line.is_shown);
            listed +=
                usize::from(line.is_shown && matches!(line.look, LineLook::Bullet | LineLook::Row));
            line.is_counted =
                line.is_shown && listed > room && chosen(&line.key).is_none() && !line.has_failed;
            line.is_shown &= !line.is_counted;
            self.more += u32::from(line.is_counted);
            // A figure's value has to agree with the screens.
            let fixed = usize::from(matches!(line.look, LineLook::Figure { .. }));
            line.cells.iter_mut().skip(fixed).for_each(|cell| cell.reword(choices));
        }
        self.lines.retain(|line| {
            offered += usize::from(!line.is_shown);
            line.is_shown || line.has_failed || offered <= MOST_OFFERED
        });
        self
    }

    pub(crate) fn leaves_out(&self, line: &ReportLine) -> bool {
        !self.is_shown || line.is_left_out()
    }

    /// It has no parts if nothing of it is shown.
    pub(crate) fn assembled(&self) -> Section {
        let shown = Vec::from_iter(self.lines.iter().filter(|line| self.is_shown && line.is_shown));
        let is_alike = |one: &&ReportLine, other: &&ReportLine| {
            std::mem::discriminant(&one.look) == std::mem::discriminant(&other.look)
        };
        let parts = shown.chunk_by(is_alike).map(|lines| self.part_of(lines));
        let more = (self.is_shown && self.more > 0)
            .then(|| plain(format!("And {} more.", number(self.more.into()))).paragraph());
        Section { title: text_of(&self.title.runs), parts: parts.collect(), ..Section::default() }
            .with_text(more)
    }

    fn part_of(&self, lines: &[&ReportLine]) -> Part {
        let firsts = lines.iter().map(|line| Line(line.cells[0].runs.clone()));
        match &lines[0].look {
            LineLook::Paragraph => Part::Text { blocks: firsts.map(Line::paragraph).collect() },
            LineLook::Bullet => Part::Text { blocks: Vec::from_iter(bullets(firsts)) },
            LineLook::Row => {
                let cells =
                    |line: &ReportLine| line.cells.iter().map(|cell| cell.runs.clone()).collect();
                let rows = lines.iter().map(|line| Row { line: 0, mark: None, cells: cells(line) });
                let head = self.head.iter().map(|title| plain(title).0).collect();
                let table = Table {
                    head,
                    rows: rows.collect(),
                    row_count: lines.len() as u32,
                    last_line: 0,
                };
                Part::Text { blocks: vec![block(Content::Table { table })] }
            }
            LineLook::Bar { .. } => {
                let bars = lines.iter().filter_map(|line| match line.look {
                    LineLook::Bar { percent } => {
                        Some(Bar { label: line.words(0), percent, detail: line.words(1) })
                    }
                    _ => None,
                });
                Part::Bars { bars: bars.collect() }
            }
            LineLook::Figure { .. } => {
                let figures = lines.iter().map(|line| Figure {
                    value: line.words(0),
                    label: line.words(1),
                    is_bad: line.look == LineLook::Figure { is_bad: true },
                });
                Part::Figures { figures: figures.collect() }
            }
            LineLook::Chart { chart, from, to } => Part::Chart {
                chart: chart.clone(),
                from: from.clone(),
                to: to.clone(),
                caption: lines[0].words(0),
            },
        }
    }
}
