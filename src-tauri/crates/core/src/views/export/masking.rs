//! Hiding what looks like a credential, wherever in a summary it stands.

use baton_formats::markdown::{
    Block, Content, Link, Role, Run, Table, cell_texts, for_each_block, for_each_text, text_of,
};
use baton_formats::secrets::{self, MASK};
use baton_formats::words::count;

use crate::report::model::{Part, Summary};
use crate::report::outline::ReportSection;

pub(super) fn mask(summary: &mut Summary) {
    let mut masker = Masker(0);
    [&mut summary.title, &mut summary.dateline, &mut summary.provenance]
        .into_iter()
        .for_each(|text| masker.words(text));
    masker.blocks(&mut summary.cover_note);
    for section in &mut summary.sections {
        masker.words(&mut section.title);
        for part in &mut section.parts {
            match part {
                Part::Text { blocks } => masker.blocks(blocks),
                Part::Bars { bars } => bars.iter_mut().for_each(|bar| {
                    masker.words(&mut bar.label);
                    masker.words(&mut bar.detail);
                }),
                Part::Picture { name, .. } => masker.words(name),
                Part::Figures { figures } => figures.iter_mut().for_each(|figure| {
                    masker.words(&mut figure.value);
                    masker.words(&mut figure.label);
                }),
                Part::Chart { caption, .. } => masker.words(caption),
            }
        }
    }
    if masker.0 > 0 {
        let places = count(masker.0, "place");
        summary.notices.push(format!("Text that looks like a credential is masked in {places}."));
    }
}

/// So that the preview shows what the file will.
pub(super) fn mask_outline(outline: &mut [ReportSection]) {
    let lines = outline.iter_mut().flat_map(|section| &mut section.lines);
    lines.flat_map(|line| &mut line.cells).for_each(|cell| Masker(0).runs(&mut cell.runs));
}

/// Counts the places.
struct Masker(usize);

impl Masker {
    fn words(&mut self, text: &mut String) {
        let mut runs = vec![Run::plain(std::mem::take(text))];
        self.runs(&mut runs);
        *text = text_of(&runs);
    }

    fn blocks(&mut self, blocks: &mut [Block]) {
        for_each_block(blocks, &mut |block| {
            if let Content::Table { table } = &mut block.content {
                self.labelled_cells(table);
            }
        });
        for_each_text(blocks, &mut |runs| self.runs(runs));
    }

    /// Looks at the runs as one text, since a label and its value often differ in style.
    fn runs(&mut self, runs: &mut [Run]) {
        for run in runs.iter_mut() {
            // Control characters could hide a credential here, and would act in a terminal.
            run.text.retain(|c| !c.is_control() || c == '\n' || c == '\t');
            // A footnote's mark carries a copy of the note, which only the window needs.
            if let Some(Role::FootnoteMark { .. }) = run.role() {
                run.link = Some(Role::FootnoteMark { note: String::new() }.link());
            }
        }
        let spans = secrets::find(&text_of(runs));
        self.0 += spans.len();
        let mut start = 0;
        for run in runs {
            let end = start + run.text.len();
            for span in spans.iter().rev().filter(|span| span.start < end && start < span.end) {
                let mask = if span.start >= start { MASK } else { "" };
                run.text
                    .replace_range(span.start.max(start) - start..span.end.min(end) - start, mask);
                run.link = None;
            }
            if matches!(&run.link, Some(Link::Web(address)) if !secrets::find(address).is_empty()) {
                run.link = None;
                self.0 += 1;
            }
            start = end;
        }
    }

    fn labelled_cells(&mut self, table: &mut Table) {
        let heads = cell_texts(&table.head);
        for row in &mut table.rows {
            let texts = cell_texts(&row.cells);
            for (column, cell) in row.cells.iter_mut().enumerate() {
                let before = column.checked_sub(1).map(|column| &texts[column]);
                let mut labels = heads.get(column).into_iter().chain(before);
                if labels.any(|label| secrets::is_labelled(label, &texts[column])) {
                    *cell = vec![Run::plain(MASK)];
                    self.0 += 1;
                }
            }
        }
    }
}
