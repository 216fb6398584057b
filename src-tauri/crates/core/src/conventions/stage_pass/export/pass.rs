//! One pass: its handoff, its evidence and what people said of it.

use baton_formats::markdown::Block;
use baton_formats::verify::{Outcome, State};
use baton_formats::words::{count, number};

use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::recount;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::comments;
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, in_words, plain, table};
use crate::workspace::file::File;

pub(super) const GOAL_SECTION: &[&str] = &["sessiongoal", "goal"];

/// Its column, stage, scope and dates.
pub(super) fn standing(work: &Work, pass: &Pass) -> Line {
    let plan = pass.plan();
    let closed = pass.closed_on().filter(|_| pass.is_closed());
    let closed = closed.map(|day| format!(" on {}", in_words(day))).unwrap_or_default();
    plain(format!("{}{closed}.", pass.column.title()))
        .then(work.stage_of(pass).map(|stage| format!("Stage: {}", stage.title)))
        .then(plan.scope.as_ref().map(|scope| format!("Scope: {scope}")))
        .then(plan.carried_over.map(|next| format!("The rest was carried over to {next}")))
}

pub(super) fn results(sources: &Sources, work: &Work, pass: &Pass) -> Option<Block> {
    let files = work.files_of(pass).filter(|file| work.verdict(file).is_some());
    let rows = files
        .take(50)
        .map(|file| [plain(sources.title_of(&file.path)), plain(counts_in(sources, work, file))]);
    table(["Artifact", "Counts"], rows.collect())
}

/// Comments, and the rows that a spot check found wrong.
pub(super) fn remarks(sources: &Sources, work: &Work, pass: &Pass) -> Vec<Line> {
    let mut lines = Vec::new();
    for file in work.files_of(pass).filter(|file| !sources.is_withheld(&file.path)) {
        let judgements = work.reviews.judgements(&file.path).iter();
        lines.extend(judgements.filter(|row| !row.is_right).map(|row| {
            bold(format!("{} found {} to be wrong", row.by, row.item))
                .plain(format!(" in “{}”.", file.title()))
                .quoting(row.note.as_ref())
        }));
        lines.extend(comments::comments(sources.project, &file.path).into_iter().map(|comment| {
            let on = comment.quote.unwrap_or_else(|| file.title());
            bold(comment.by).plain(format!(" on “{on}”:")).quoting(Some(comment.text))
        }));
    }
    lines
}

/// What a pass counted: "120 items: 80 keep, 40 rewrite".
pub(crate) fn result_of(sources: &Sources, work: &Work, pass: &Pass) -> String {
    let artifacts = work.artifacts_of(pass).iter();
    let results = artifacts.filter(|file| work.verdict(file).is_some() && !file.is_apply_log());
    // The work's own counts say more than its apply-log's, unless some block is wrong.
    let deciding = work.verdict_of(pass);
    let is_fine = deciding.as_ref().is_some_and(|(_, judged)| judged.verdict.state == State::Ok);
    let file = results.take(usize::from(is_fine)).next().or(deciding.map(|(file, _)| file));
    match (pass.checked_by().filter(|_| !is_fine), file) {
        (Some(person), _) => format!("Checked by {person}"),
        (None, Some(file)) => counts_in(sources, work, file),
        (None, None) => "No counts were recorded".to_owned(),
    }
}

fn counts_in(sources: &Sources, work: &Work, file: &File) -> String {
    const MOST_BUCKETS: usize = 6;
    let Some(verdict) = work.verdict(file) else { return "No counts".to_owned() };
    if sources.is_withheld(&file.path) {
        let fares = if verdict.state == State::Ok { "add up" } else { "are not confirmed" };
        return format!("Its counts {fares}, but the file is not shared");
    }
    let blocks = recount::checked(work, &file.path, &sources.document(&file.path));
    let block = blocks.iter().map(|one| &one.block).find(|block| block.line == verdict.line);
    let how = if work.judged(file).is_some_and(|judged| judged.is_recounted) {
        "recounted"
    } else {
        "the sums agree, but the items could not be recounted"
    };
    let grouping = block.and_then(|block| {
        block.groupings.iter().find(|grouping| grouping.outcome == Outcome::AddsUp)
    });
    match (verdict.state, verdict.total, grouping) {
        (State::Ok, Some(total), Some(grouping)) if !verdict.is_unfinished => {
            let buckets = grouping.buckets.iter().take(MOST_BUCKETS);
            let terms: Vec<_> =
                buckets.map(|bucket| format!("{} {}", number(bucket.count), bucket.name)).collect();
            let rest = if grouping.buckets.len() > MOST_BUCKETS { ", and others" } else { "" };
            format!("{}: {}{rest} ({how})", count(total as usize, "item"), terms.join(", "))
        }
        _ => verdict.headline.clone(),
    }
}
