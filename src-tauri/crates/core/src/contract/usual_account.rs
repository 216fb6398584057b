//! How a brief or a handoff tells of an item, from its documents and its checks.

use baton_formats::markdown::Block;
use baton_formats::words::capitalised;

use crate::ledger::item_log::{ItemLog, MoveKind};
use crate::ledger::{comments, elsewhere, leases};
use crate::model::about::About;
use crate::model::check::{ItemCheck, Outcome, TaskBox};
use crate::model::column::Column;
use crate::model::item::{Item, ItemDocument, Tally};
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::Audience;
use crate::report::sources::Sources;
use crate::report::text;
use crate::report::text::{Line, bold, borrowed, bullets, heading, in_words, plain};

pub(crate) struct Material {
    pub documents: Vec<ItemDocument>,
    pub text: Option<Vec<Block>>,
    pub checks: Vec<ItemCheck>,
    pub boxes: Vec<TaskBox>,
}

/// The others are named, since an agent can open them and a reader can ask for them.
const DOCUMENTS_IN_FULL: usize = 2;

pub(crate) fn add(
    sources: &Sources,
    about: &About,
    item: &Item,
    material: Material,
    summary: &mut Contribution,
) {
    let (is_brief, show) =
        (sources.audience == Audience::Agent, format!("baton item show {}", typed(item)));
    let awaited = sources
        .items
        .awaited_by(item)
        .map(|other| bold("It is waiting for:").then(Some(other.full_name())));
    let questions = item
        .questions
        .iter()
        .map(|path| bold("It is waiting for an answer to:").then(Some(sources.title_of(path))));
    let lines = std::iter::once(standing(about, item)).chain(awaited).chain(questions);
    match is_brief {
        true => {
            let name = bold(item.full_name()).plain(" ").code(&item.path);
            let lines = std::iter::once(name).chain(lines).chain([first_step(sources, item)]);
            summary.add_text(
                Slot::Assignment,
                &format!("Your {}", about.item.one),
                bullets(lines),
                &show,
            );
        }
        false => summary.add_text(Slot::Assignment, &item.full_name(), bullets(lines), &show),
    }
    summary.add_text(
        Slot::Feedback,
        "What reviewers said",
        bullets(feedback(sources, item)),
        &show,
    );
    let failed = material
        .checks
        .iter()
        .filter(|check| check.outcome == Outcome::Failed && !item.is_closed());
    summary.add_text(
        Slot::WorkSoFar,
        "Before it can be closed",
        sources.listed(5, failed.map(|check| plain(text::ended(&check.text)))),
        &show,
    );
    // Those in its main document are shown there.
    let main = material.documents.first().map_or(&item.file, |document| &document.path);
    let open = material
        .boxes
        .iter()
        .filter(|one| !one.is_ticked && one.path != *main && !sources.is_withheld(&one.path));
    let open = open.map(|one| {
        plain(&one.text).plain(if is_brief {
            format!(" (line {})", one.line)
        } else {
            String::new()
        })
    });
    summary.add_text(Slot::Context, &format!("Its open {}", about.task.many), bullets(open), &show);
    if let Some(text) = &material.text {
        summary.add_text(Slot::Context, "Details", borrowed(text, 2), &show);
    }
    // Its own text stands for its main document.
    let shown = usize::from(material.text.is_some());
    let mut documents =
        material.documents.iter().skip(shown).filter(|one| !sources.is_withheld(&one.path));
    for (document, slot) in [Slot::Context, Slot::RestOfItem]
        .into_iter()
        .skip(shown)
        .zip(documents.by_ref().take(DOCUMENTS_IN_FULL))
        .map(|(slot, one)| (one, slot))
    {
        let blocks = borrowed(&sources.document(&document.path).filled_body(), 2);
        summary.add_text(
            slot,
            &document.title,
            blocks,
            &format!("baton show {}", quoted(&document.path)),
        );
    }
    let others = documents.map(|one| plain(format!("{} ", one.title)).code(&one.path));
    summary.add_text(
        Slot::WorkSoFar,
        "Its other documents",
        sources.listed(5, others).filter(|_| is_brief),
        &show,
    );
}

/// The open items and those closed in the period, for a colleague.
pub(crate) fn one_by_one(sources: &Sources, about: &About, summary: &mut Contribution) {
    const MOST: usize = 30;
    let open = sources
        .items
        .all
        .iter()
        .filter(|item| matches!(item.column, Column::InProgress | Column::Review));
    let own = open.chain(sources.closed()).filter(|item| item.convention == about.name);
    let blocks = own.take(MOST).flat_map(|item| {
        [heading(plain(item.full_name())), standing(about, item).paragraph()]
            .into_iter()
            .chain(bullets(feedback(sources, item)))
    });
    summary.add_text(
        Slot::OneByOne,
        &format!("The {}, one by one", about.item.many),
        blocks,
        "baton item list",
    );
}

pub(crate) fn result_of(about: &About, item: &Item) -> String {
    let Tally { done, total } = item.tasks;
    let boxes = match total {
        0 => format!("No {} were listed", about.task.many),
        _ => about.progress(done, total),
    };
    format!("{boxes}{}", if item.is_unreviewed { "; not reviewed" } else { "" })
}

fn standing(about: &About, item: &Item) -> Line {
    let closed =
        item.closed_on.filter(|_| item.is_closed()).map(|day| format!(" on {}", in_words(day)));
    let column =
        if item.column == Column::Superseded { about.dropped } else { item.column.title() };
    plain(format!("{column}{}.", closed.unwrap_or_default()))
        .then(Some(result_of(about, item)))
        .then(item.group.as_ref().map(|group| format!("{}: {group}", capitalised(about.group.one))))
        .then(item.owner.as_ref().map(|owner| format!("For {owner}")))
        .then(item.due.map(|day| format!("Due on {}", in_words(day))))
}

fn first_step(sources: &Sources, item: &Item) -> Line {
    let key = typed(item);
    match (item.column, leases::held(sources.project, &item.name)) {
        (Column::Done | Column::Superseded, _) => plain("It is closed."),
        (_, Some(lease)) if lease.holder != sources.project.actor() => {
            plain(format!("{} is working on it, so leave it to them.", lease.holder))
        }
        _ if item.sent_back.is_some() => plain("Once you have dealt with what the reviewer said: ")
            .code(format!("baton item hand-in {key}")),
        (Column::Review, _) => {
            plain("It is waiting for review: ").code(format!("baton item wait {key}"))
        }
        (_, Some(_)) => plain("You have reserved it. Tick each box as you finish it, then run ")
            .code(format!("baton item wait {key}")),
        (Column::UpNext, None) => plain("Begin with ")
            .code(format!("baton lease claim {key}"))
            .plain(" and ")
            .code(format!("baton item start {key}")),
        (_, None) => plain("Begin with ").code(format!("baton lease claim {key}")),
    }
}

/// A note stays until the close: the first edit after it does not prove that all is mended.
fn feedback(sources: &Sources, item: &Item) -> Vec<Line> {
    let moves = ItemLog::of(&sources.snapshot, item).iter().rev();
    let sent = moves
        .take_while(|logged| logged.what != MoveKind::Close)
        .filter(|logged| matches!(logged.what, MoveKind::SendBack | MoveKind::Restore));
    let sent = sent.enumerate().map(|(age, logged)| {
        bold(if age == 0 && item.sent_back.is_some() { "Sent back:" } else { "Sent back earlier:" })
            .quoting(logged.note.as_ref())
    });
    let closing = item
        .acceptance
        .iter()
        .filter_map(|accepted| Some(bold("On closing:").quoting(Some(accepted.note.as_ref()?))));
    let mut comments = comments::on_item(sources.project, item);
    let own = (sources.audience == Audience::Agent)
        .then(|| elsewhere::persons_own(sources.project))
        .flatten();
    for comment in own.iter().flat_map(|own| comments::on_item(own, item)) {
        if comments.iter().all(|known| known.text != comment.text) {
            comments.push(comment);
        }
    }
    let comments = comments.into_iter().map(|comment| {
        let on = comment.quote.map(|quote| format!(" on “{quote}”")).unwrap_or_default();
        bold(comment.by).plain(format!("{on}:")).quoting(Some(comment.text))
    });
    sent.chain(closing).chain(comments).collect()
}

fn typed(item: &Item) -> String {
    quoted(item.key.as_str())
}

fn quoted(word: &str) -> String {
    baton_formats::words::command_line(&[word.to_owned()])
}
