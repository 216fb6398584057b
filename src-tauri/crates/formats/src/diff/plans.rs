//! The diff of two plan versions, by section and stage and then by word.

use std::collections::HashMap;

use serde::Serialize;
use specta::Type;

use super::blocks::{all_marked, diff_blocks, marked_words};
use super::declared::Declaration;
use super::pairing::{Candidate, pair};
use super::words::diff_runs;
use crate::id::Id;
use crate::markdown::{Block, Content, Document, Mark, Run, Section, for_each_run, text_of_blocks};
use crate::plan::{GOAL_SECTION, outside_stages, stage_sections};
use crate::text::Text;

#[derive(Debug, Clone, Serialize, Type)]
pub struct PlanDiff {
    pub goal_changed: bool,
    pub stages: Vec<StageChange>,
    /// What changed, in the order of the plan.
    pub summary: Vec<Point>,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct StageChange {
    pub id: Id,
    pub title: String,
    pub change: Change,
    /// Its ID in the old version, if that was another.
    pub was: Option<Id>,
}

/// One line of the summary.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Point {
    pub label: String,
    pub change: Change,
    /// The goal, a constraint or a stage changed, and the author did not say so.
    pub is_undeclared: bool,
    /// An index into `parts`.
    pub part: u32,
}

/// A section or stage of either version.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Part {
    pub kind: PartKind,
    pub change: Change,
    pub id: Option<Id>,
    pub was: Option<Id>,
    pub title: Vec<Run>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum PartKind {
    Goal,
    Constraints,
    Stage,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Added,
    Removed,
    Changed,
    /// Only renumbered.
    Moved,
    Same,
}

/// `declared` is what the authors of the versions after `old` said they changed.
pub fn diff_plans(old: &Document, new: &Document, declared: &str) -> PlanDiff {
    let (old, new) = (pieces(old), pieces(new));
    let candidates = |pieces: &[Piece]| pieces.iter().map(Piece::candidate).collect::<Vec<_>>();
    let pairs = pair(&candidates(&old), &candidates(&new));
    let renumbered = pairs
        .iter()
        .zip(&new)
        .filter_map(|(from, piece)| Some((old[(*from)?].id?, piece.id?)))
        .collect();

    // A removed piece is shown after the one that it used to follow.
    let mut is_kept = vec![false; old.len()];
    pairs.iter().flatten().for_each(|from| is_kept[*from] = true);
    let removed_from = |start: usize| {
        (start..old.len())
            .take_while(|index| !is_kept[*index])
            .map(|index| (Some(&old[index]), None))
    };
    let mut sides: Vec<(Option<&Piece>, Option<&Piece>)> = removed_from(0).collect();
    for (piece, from) in new.iter().zip(pairs) {
        sides.push((from.map(|from| &old[from]), Some(piece)));
        sides.extend(from.into_iter().flat_map(|from| removed_from(from + 1)));
    }

    let declaration = Declaration::of(declared);
    let mut diff = PlanDiff {
        goal_changed: false,
        stages: Vec::new(),
        summary: Vec::new(),
        parts: Vec::new(),
    };
    for (old, new) in sides {
        let Some(piece) = new.or(old) else { continue };
        let part = compare(old, new, piece, &renumbered);
        diff.goal_changed |= part.kind == PartKind::Goal && part.change != Change::Same;
        diff.stages.extend(part.id.map(|id| StageChange {
            id,
            title: piece.title.clone(),
            change: part.change,
            was: part.was,
        }));
        diff.summary.extend(points(&part, &piece.title, diff.parts.len() as u32, &declaration));
        diff.parts.push(part);
    }
    diff
}

struct Piece {
    kind: PartKind,
    id: Option<Id>,
    title: String,
    blocks: Vec<Block>,
}

impl Piece {
    fn candidate(&self) -> Candidate {
        let title = if self.kind == PartKind::Goal { "goal" } else { &self.title };
        Candidate { id: self.id, title: title.to_owned(), text: text_of_blocks(&self.blocks) }
    }
}

/// Cuts a plan at each stage and each top-level section, leaving out what is no change of plan:
/// the lines about the version itself, and each stage's `Status`.
fn pieces(document: &Document) -> Vec<Piece> {
    let stages: HashMap<usize, (Id, &str)> =
        stage_sections(document).map(|(id, title, section)| (section.start, (id, title))).collect();
    let goal = outside_stages(document, GOAL_SECTION).map(|section| section.start);
    let mut cuts: Vec<&Section> = Vec::new();
    for section in document.body_sections() {
        let is_subsection = cuts.last().is_some_and(|cut| cut.body.contains(&section.start));
        if !is_subsection || stages.contains_key(&section.start) || goal == Some(section.start) {
            cuts.push(section);
        }
    }
    let content = &document.text.content;
    let ends = cuts.iter().map(|cut| cut.start).chain([content.len()]);
    let mut pieces = Vec::new();
    for (section, end) in std::iter::once(None).chain(cuts.iter().map(Some)).zip(ends) {
        let first_block = || {
            document
                .title()
                .map(|title| title.body.start)
                .or(document.blocks.first().map(|block| block.span.start))
        };
        let span =
            section.map(|section| section.body.start).or_else(first_block).unwrap_or(end).min(end)
                ..end;
        let stage = section.and_then(|section| stages.get(&section.start));
        let fields = document.fields_in(span.clone());
        let about_version =
            |key: &str| matches!(key, "version" | "frozenat" | "supersedes" | "diffvsprev");
        let left_out = fields.iter().filter(|field| {
            (field.key == "status" && (stage.is_some() || section.is_none()))
                || about_version(&field.key)
        });
        let kind = match section {
            _ if stage.is_some() => PartKind::Stage,
            Some(section) if goal == Some(section.start) => PartKind::Goal,
            Some(section) if section.is("constraint") => PartKind::Constraints,
            Some(section) if section.is("diffvsprev") => continue,
            None if goal.is_none()
                && fields.iter().any(|field| GOAL_SECTION.contains(&field.key.as_str())) =>
            {
                PartKind::Goal
            }
            _ => PartKind::Other,
        };
        let blocks = blocks_without(content, span, left_out.map(|field| field.own_span()));
        let title =
            stage.map(|(_, title)| *title).or(section.map(|section| section.title.as_str()));
        if stage.is_some() || !blocks.is_empty() {
            pieces.push(Piece {
                kind,
                id: stage.map(|(id, _)| *id),
                title: title.unwrap_or("Introduction").to_owned(),
                blocks,
            });
        }
    }
    pieces
}

fn blocks_without(
    content: &str,
    span: std::ops::Range<usize>,
    cuts: impl Iterator<Item = std::ops::Range<usize>>,
) -> Vec<Block> {
    let (mut kept, mut start) = (String::new(), span.start);
    for cut in cuts {
        kept.push_str(&content[start..cut.start.max(start)]);
        let rest = &content[cut.end..span.end];
        let is_whole_line = kept.is_empty() || kept.ends_with('\n');
        let line_end =
            ["\r\n", "\n"].into_iter().find(|line_end| is_whole_line && rest.starts_with(line_end));
        start = cut.end + line_end.map_or(0, str::len);
    }
    kept.push_str(&content[start..span.end]);
    // The rule first keeps a leading `---` in the text from being read as front matter.
    let mut blocks = Document::parse(Text::from(format!("***\n\n{kept}").as_str())).blocks;
    blocks.retain(|block| block.content != Content::Rule);
    blocks
}

fn compare(
    old: Option<&Piece>,
    new: Option<&Piece>,
    piece: &Piece,
    renumbered: &HashMap<Id, Id>,
) -> Part {
    let part = |change, was, title, blocks| Part {
        kind: piece.kind,
        change,
        id: piece.id,
        was,
        title,
        blocks,
    };
    let title = |piece: &Piece| vec![Run::plain(&piece.title)];
    let (Some(old), Some(new)) = (old, new) else {
        let (change, mark) = if old.is_some() {
            (Change::Removed, Mark::Removed)
        } else {
            (Change::Added, Mark::Added)
        };
        return part(
            change,
            None,
            vec![Run { mark: Some(mark), ..Run::plain(&piece.title) }],
            all_marked(&piece.blocks, mark),
        );
    };
    let blocks = diff_blocks(&old.blocks, &new.blocks);
    // A reference that only follows a stage to its new number is no change.
    let is_body_same = marked_words(&blocks).is_empty()
        || marked_words(&diff_blocks(&with_new_ids(&old.blocks, renumbered), &new.blocks))
            .is_empty();
    let is_title_same =
        old.candidate().title.to_lowercase() == new.candidate().title.to_lowercase();
    let was = old.id.filter(|id| Some(*id) != new.id);
    let change = match (is_body_same && is_title_same, was) {
        (false, _) => Change::Changed,
        (true, Some(_)) => Change::Moved,
        (true, None) => Change::Same,
    };
    part(
        change,
        was,
        if is_title_same { title(new) } else { diff_runs(&title(old), &title(new)) },
        blocks,
    )
}

fn with_new_ids(blocks: &[Block], renumbered: &HashMap<Id, Id>) -> Vec<Block> {
    let mut blocks = blocks.to_vec();
    for_each_run(&mut blocks, &mut |run| {
        for (id, span) in Id::all_in(&run.text).collect::<Vec<_>>().into_iter().rev() {
            if let Some(new) = renumbered.get(&id).filter(|new| **new != id) {
                run.text.replace_range(span, &new.to_string());
            }
        }
    });
    blocks
}

impl Part {
    /// As plain text, with the marks of `git diff --word-diff`.
    fn marked_text(&self) -> String {
        let (mut title, mut blocks) = (self.title.clone(), self.blocks.clone());
        let mut mark = |run: &mut Run| match run.mark {
            Some(Mark::Removed) => run.text = format!("[-{}-]", run.text),
            Some(Mark::Added) => run.text = format!("{{+{}+}}", run.text),
            None => {}
        };
        title.iter_mut().for_each(&mut mark);
        for_each_run(&mut blocks, &mut mark);
        let id = self.id.map(|id| format!("{id} ")).unwrap_or_default();
        format!(
            "## {id}{}\n{}",
            crate::markdown::text_of(&title),
            text_of_blocks(&blocks).replace("+}{+", "").replace("-][-", "")
        )
    }
}

impl PlanDiff {
    /// Each part whose words changed, as `Part::marked_text`.
    pub fn marked_text(&self) -> String {
        let changed =
            self.parts.iter().filter(|part| !matches!(part.change, Change::Same | Change::Moved));
        changed.map(Part::marked_text).collect::<Vec<_>>().join("\n\n")
    }
}

fn points(part: &Part, title: &str, index: u32, declaration: &Declaration) -> Vec<Point> {
    let point = |label: String, change, is_declared: bool| Point {
        label,
        change,
        is_undeclared: !is_declared,
        part: index,
    };
    let changed = marked_words(&part.blocks).join(" ");
    let names_date = regex::regex!(
        r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b|[0-9]{4}-[0-9]{2}|^[0-9]{1,2}(?:st|nd|rd|th)? [0-9]{1,2}(?:st|nd|rd|th)?$"
    );
    let deadline =
        if names_date.is_match(&changed) { "deadline date due extended postponed" } else { "" };
    match (part.kind, part.id) {
        _ if part.change == Change::Same => Vec::new(),
        (PartKind::Goal, _) => vec![point(
            "Goal".into(),
            part.change,
            declaration.mentions(&format!("goal target {deadline} {changed}")),
        )],
        (PartKind::Stage, Some(id)) => {
            let is_named =
                [Some(id), part.was].into_iter().flatten().any(|id| declaration.names_stage(id));
            let is_declared = part.change == Change::Moved
                || is_named
                || declaration.mentions(&format!("{title} {changed}"));
            vec![point(format!("{id} {title}"), part.change, is_declared)]
        }
        (PartKind::Constraints, _) => {
            let constraints = part.blocks.iter().flat_map(|block| match &block.content {
                Content::List { items, .. } => items
                    .iter()
                    .map(|item| (item.mark.or(block.mark), item.blocks.as_slice()))
                    .collect(),
                _ => vec![(block.mark, std::slice::from_ref(block))],
            });
            let points = constraints.filter(|(_, blocks)| !marked_words(blocks).is_empty()).map(
                |(mark, blocks)| {
                    let mut current = blocks.to_vec();
                    for_each_run(&mut current, &mut |run| {
                        if mark.is_none() && run.mark == Some(Mark::Removed) {
                            run.text.clear()
                        }
                    });
                    let text = text_of_blocks(&current);
                    let label = text
                        .split_once(':')
                        .map(|(label, _)| label)
                        .filter(|label| label.len() <= 30);
                    let opening = || {
                        format!(
                            "“{}…”",
                            text.split_whitespace().take(4).collect::<Vec<_>>().join(" ")
                        )
                    };
                    let change = mark.map_or(Change::Changed, |mark| {
                        if mark == Mark::Added { Change::Added } else { Change::Removed }
                    });
                    let telling = format!(
                        "constraints {} {}",
                        label.unwrap_or_default(),
                        marked_words(blocks).join(" ")
                    );
                    point(
                        label.map_or_else(opening, str::to_owned),
                        change,
                        declaration.mentions(&telling),
                    )
                },
            );
            points.collect()
        }
        _ => vec![point(title.to_owned(), part.change, true)],
    }
}
