//! All that an agent without memory needs in order to go on, the most important first.

use baton_formats::words::{capitalised, shortened};

use super::{details, report};
use crate::base::addressees::{Whose, whose};
use crate::base::page::Page;
use crate::ledger::approvals::State;
use crate::ledger::questions::Question;
use crate::ledger::ranking::Ranking;
use crate::ledger::records::short;
use crate::ledger::{approvals, elsewhere, leases, policy, questions, test_results, threads};
use crate::model::column::Column;
use crate::model::item::Item;
use crate::model::request::{Request, RequestKind};
use crate::registry;
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::Section;
use crate::report::sources::Sources;
use crate::report::text;
use crate::report::text::{Line, bold, bullets, plain};
use crate::views::queue;
use crate::workspace::file::File;

pub(super) fn sections(sources: &Sources, chosen: Option<&Item>) -> (String, Vec<Section>) {
    let (item, mut summary) =
        (chosen.or_else(|| item_to_work_on(sources)), super::contributions(sources));
    if let Some(item) = item {
        registry::of(item).account_for(sources, item, &mut summary);
    }
    summary.add_text(
        Slot::Constraints,
        "Constraints",
        bullets(demands(sources)),
        "baton policy show",
    );
    let list = |title: &str, lines: Vec<Line>, command: &str| {
        vec![Section::new(title, sources.listed(0, lines)).whole_from(command)]
    };
    let sections = [
        vec![report::goal(sources, &summary).assembled().whole_from("baton status")],
        list("Actions of unknown outcome", unknown_actions(sources), "baton audit --unresolved"),
        list("Work that cannot be read", broken(sources), "baton check"),
        summary.take(if item.is_some() { Slot::Assignment } else { Slot::Idle }),
        summary.take(Slot::Feedback),
        list(
            "Open comments on the code",
            item.map(|item| threads(sources, item)).unwrap_or_default(),
            "baton item threads KEY",
        ),
        list("Tests", tests(sources), "baton test list"),
        summary.take(Slot::Constraints),
        summary.take(Slot::Context),
        summary.take(Slot::CurrentTask),
        list(
            "Answers, questions and notes",
            answers(sources, item, &summary),
            "baton blocker list",
        ),
        summary.take(Slot::Decisions),
        list("Approvals", approvals(sources), "baton approval list --all"),
        summary.take(Slot::Messages),
        summary.take(Slot::LastHandoff),
        summary.take(Slot::WorkSoFar),
        summary.take(Slot::RestOfItem),
        list("Newer on other branches", newer_elsewhere(sources), "baton item list"),
        list("Leases", details::leases(sources), "baton lease list"),
        summary.take(Slot::Schedules),
        summary.take(Slot::Memory),
    ];
    ("Brief".to_owned(), sections.concat())
}

fn broken(sources: &Sources) -> Vec<Line> {
    let shown = sources.items.all.iter().filter(|item| !sources.is_withheld(&item.file));
    let lines = shown.filter_map(|item| {
        let fault = item.fault.as_ref()?;
        Some(
            Line::default()
                .code(format!("{}:{}", item.file, fault.line))
                .then(Some(capitalised(&fault.cause)))
                .then(Some(&fault.remedy)),
        )
    });
    lines.collect()
}

/// The agent's own lease, then what was sent back, begun, put in order, named as next, urgent, due, planned, or awaits review.
fn item_to_work_on<'a>(sources: &'a Sources) -> Option<&'a Item> {
    let (me, ranking) = (sources.project.actor(), Ranking::of(sources.project));
    let open =
        sources.items.all.iter().filter(|item| !item.is_closed() && item.column != Column::Other);
    let ranked = open.filter_map(|item| {
        let holder = leases::held(sources.project, &item.name).map(|lease| lease.holder);
        let whose = whose(item.owner.as_deref(), &me);
        let is_free = holder.as_ref().map_or(whose != Whose::Anothers, |holder| *holder == me);
        let rank = (
            holder.is_none(),
            item.column == Column::Review,
            whose,
            item.is_blocked
                || !item.questions.is_empty()
                || sources.items.awaited_by(item).next().is_some(),
            item.sent_back.is_none(),
            item.column != Column::InProgress,
            !ranking.has(item) && !item.is_in_hand,
            ranking.rank(item),
        );
        (is_free && elsewhere::begun_at(sources.project, &item.key).is_none())
            .then_some((rank, item))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, item)| item)
}

/// The comments on its documents are in its convention's own account, but their replies are not.
fn threads(sources: &Sources, item: &Item) -> Vec<Line> {
    let open = threads::open_on(sources.project, item).into_iter();
    let shared = open.filter(|thread| {
        (thread.is_on_code || thread.remarks.len() > 1)
            && !thread.path.as_ref().is_some_and(|path| sources.is_withheld(path))
    });
    let lines = shared.map(|thread| {
        let said = thread.remarks.iter().map(|remark| format!("{}: {}", remark.by, remark.text));
        let place = Line::default().code(thread.place().unwrap_or_else(|| item.id.clone()));
        let quoted =
            thread.quote.iter().fold(place, |line, quote| line.plain(" ").code(quote.trim()));
        let answer = format!("baton item reply {} {} --text TEXT", item.id, thread.id);
        quoted
            .plain(" Answer with ")
            .code(answer)
            .plain(".")
            .quoting(Some(Vec::from_iter(said).join("\n")))
    });
    lines.collect()
}

/// So that no two agents take up one item, and none misses what was said on the trunk.
fn newer_elsewhere(sources: &Sources) -> Vec<Line> {
    let items = elsewhere::all_items(sources.project);
    let lines = items.all.iter().filter(|_| sources.project.visit.is_none()).filter_map(|item| {
        let location =
            item.location.as_ref().filter(|location| !location.is_trunk || !item.is_closed())?;
        let state = format!("{}, {}", item.column.title(), location.in_words());
        Some(bold(item.full_name() + ":").then(Some(state)).quoting(item.sent_back.clone()))
    });
    lines.collect()
}

fn tests(sources: &Sources) -> Vec<Line> {
    let tests = test_results::list(sources.project).unwrap_or_default().into_iter();
    tests
        .map(|test| {
            plain(text::ended(&test.message))
                .plain(" ")
                .code(format!("baton test run {}", test.command.name))
        })
        .collect()
}

fn demands(sources: &Sources) -> Vec<Line> {
    let policy = policy::policy(sources.project).unwrap_or_default();
    let guarded = policy.needs_approval.iter().map(|pattern| {
        plain("A write to ").code(pattern).plain(" needs an approval: ").code("baton propose")
    });
    guarded
        .chain(policy.needs_sign_off.then(|| plain("A close needs a person's sign-off.")))
        .collect()
}

fn unknown_actions(sources: &Sources) -> Vec<Line> {
    let requests = queue::queue(sources.project).unwrap_or_default().into_iter();
    let cut_off = requests.filter(|request| request.kind == RequestKind::Action);
    let line = |request: Request| {
        let line = Line::default().code(&request.id).then(Some(request.title));
        line.plain(" Do not repeat it. Find out what happened, then ")
            .code("baton action reconcile")
            .plain(".")
    };
    cut_off.map(line).collect()
}

/// Those about the agent's own item first, then answers, the latest first.
fn answers(sources: &Sources, item: Option<&Item>, summary: &Contribution) -> Vec<Line> {
    let mut all = questions::list(sources.project);
    all.retain(|one| one.is_open || (!one.is_for_agents && one.answer.is_some()));
    all.retain(|one| !summary.told.contains(&one.path));
    all.sort_by_cached_key(|one| {
        let question = sources.snapshot.file(&one.path).and_then(File::reading::<Question>);
        let names_it =
            |item: &Item| question.is_some_and(|question| question.blocks.contains(&item.name));
        let is_own = item.is_some_and(|item| item.questions.contains(&one.path) || names_it(item));
        (!is_own, one.is_open && !one.is_for_agents, std::cmp::Reverse(one.raised_at))
    });
    let lines = all.into_iter().map(|one| match (one.is_for_agents, one.is_open) {
        (true, _) => {
            let body = sources
                .document(&one.path)
                .body()
                .iter()
                .filter(|block| {
                    !matches!(block.content, baton_formats::markdown::Content::Heading { .. })
                })
                .map(|block| block.text())
                .collect::<Vec<_>>()
                .join("\n");
            let text = Some(if body.len() > 600 { shortened(&body, 600) } else { body })
                .filter(|text| !text.is_empty());
            bold("Note:").then(Some(one.title)).plain(" ").code(one.path).quoting(text)
        }
        (false, true) => bold("Not answered yet:").then(Some(one.title)).plain(" ").code(one.path),
        (false, false) => {
            plain(text::ended(&one.title)).plain(" ").bold("Answer:").quoting(one.answer)
        }
    });
    lines.collect()
}

/// Proposals that still ask something of an agent, and recent refusals, which it must not try again.
fn approvals(sources: &Sources) -> Vec<Line> {
    let rows = approvals::list(sources.project, Page::ALL).unwrap_or_default();
    let live = rows.into_iter().filter(|row| !matches!(row.state, State::Used | State::Expired));
    let lines = live.take(30).filter_map(|row| {
        let approval = approvals::last_known(sources.project, &row.id).ok()?;
        let line = Line::default()
            .code(short(&row.id))
            .then(Some(row.action))
            .then(Some(approval.message));
        approval
            .replaced_by
            .is_none()
            .then(|| line.quoting(approval.note.map(|note| format!("Note: {note}"))))
    });
    lines.collect()
}
