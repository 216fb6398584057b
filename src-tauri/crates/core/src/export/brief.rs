//! All that an agent without memory needs in order to go on, the most important first.

use baton_formats::markdown::{Block, Document};
use baton_formats::message::Message;
use baton_formats::stage_plan::{CONTEXT_SECTION, HANDOFF_SECTION};
use baton_formats::words::shortened;

use super::sources::{Sources, name_of};
use super::text::{Line, bold, borrowed, bullets, heading, plain};
use super::{Section, details, pass, report};
use crate::Page;
use crate::addressees::{Whose, whose};
use crate::approvals::{self, RequestKind, State};
use crate::board::Column;
use crate::memory::{self, context};
use crate::rules::{self, Moment};
use crate::snapshot::Pass;
use crate::{blockers, inbox, layout, leases, policy, short};

pub(super) fn sections(sources: &Sources, chosen: Option<&Pass>) -> (String, Vec<Section>) {
    let pass = chosen.or_else(|| pass_to_work_on(sources));
    let show = pass.map(|pass| format!("baton sp show {}", pass.id)).unwrap_or_default();
    let of_pass = |title: &str, blocks: fn(&Sources, &Pass) -> Vec<Block>| {
        Section::new(title, pass.map(|pass| blocks(sources, pass)).unwrap_or_default())
            .whole_from(&show)
    };
    let list = |title: &str, lines: Vec<Line>, command: &str| {
        Section::new(title, sources.listed(0, lines)).whole_from(command)
    };
    let mut sections = vec![
        report::goal(sources).whole_from("baton status"),
        list("Actions of unknown outcome", unknown_actions(sources), "baton audit --unresolved"),
        of_pass("Your stage-plan", assignment),
        of_pass("What reviewers said", feedback),
        Section::new("Constraints", constraints(sources))
            .whole_from("baton show plans/PLAN-current.md"),
        of_pass("Context", context_of),
        list("Current task", task(sources), "baton current-task"),
        list("Answers, questions and notes", answers(sources, pass), "baton blocker list"),
        list("Decisions in force", details::decisions_in_force(sources), "baton decision list"),
        list("Approvals", approvals(sources), "baton approval list --all"),
        list("Unread messages", messages(sources), "baton agent list"),
        Section::new("Last handoff", last_handoff(sources)).whole_from("baton status"),
        of_pass("Your work so far", work_so_far),
        of_pass("The rest of your stage-plan", rest_of),
        list("Leases", details::leases(sources), "baton lease list"),
        list("Sprints", details::sprints(sources), "baton sprint list"),
        list("Gates", details::gates(sources), "baton gate"),
    ];
    if pass.is_none() && sources.overview.plan.is_some() {
        let advice = plain("None is free to work on. Open the next with ").code("baton sp new");
        sections[2] = Section::new("Your stage-plan", [advice.plain(".").paragraph()]);
    }
    sections.extend(memory_files(sources));
    ("Brief".to_owned(), sections)
}

/// The agent's own lease, then what was sent back, begun, named as next, planned, or awaits review.
fn pass_to_work_on<'a>(sources: &'a Sources) -> Option<&'a Pass> {
    let (snapshot, me) = (&sources.snapshot, sources.project.actor());
    let named = snapshot.handoff.as_ref().and_then(|handoff| handoff.next);
    let open =
        snapshot.passes.iter().filter(|pass| !pass.is_closed() && pass.column != Column::Other);
    let ranked = open.filter_map(|pass| {
        let holder = leases::held(sources.project, &pass.id.to_string()).map(|lease| lease.holder);
        let whose = whose(pass.plan.addressee.as_deref(), &me);
        let is_free = holder.as_ref().map_or(whose != Whose::Anothers, |holder| *holder == me);
        let rank = (
            holder.is_none(),
            pass.column == Column::Review,
            whose,
            snapshot.questions_for(pass).next().is_some(),
            snapshot.reviews.send_back(pass.id).is_none(),
            pass.column != Column::InProgress,
            Some(pass.id) != named,
        );
        is_free.then_some((rank, pass))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, pass)| pass)
}

fn unknown_actions(sources: &Sources) -> Vec<Line> {
    let requests = approvals::queue(sources.project).unwrap_or_default().into_iter();
    let cut_off = requests.filter(|request| request.kind == RequestKind::Action);
    let line = |request: approvals::Request| {
        let line = Line::default().code(&request.id).then(Some(request.title));
        line.plain(" Do not repeat it. Find out what happened, then ")
            .code("baton action reconcile")
            .plain(".")
    };
    cut_off.map(line).collect()
}

fn assignment(sources: &Sources, pass: &Pass) -> Vec<Block> {
    let (id, lease) = (pass.id, leases::held(sources.project, &pass.id.to_string()));
    let first = match (pass.column, lease) {
        (Column::Done | Column::Superseded, _) => plain("It is closed."),
        (_, Some(lease)) if lease.holder != sources.project.actor() => {
            plain(format!("{} holds it; leave it to them.", lease.holder))
        }
        (Column::Review, _) => plain("It awaits review: ").code(format!("baton sp wait {id}")),
        (_, Some(lease)) => plain("You hold its lease. Close it with ")
            .code(format!("baton sp close {id} --fence {}", lease.fence)),
        (Column::UpNext, None) => plain("Begin with ")
            .code(format!("baton lease claim {id}"))
            .plain(" and ")
            .code(format!("baton sp start {id}")),
        (_, None) => plain("Begin with ").code(format!("baton lease claim {id}")),
    };
    let time_box = pass.plan.time_box.as_ref().map(|time| format!("Time-box: {time}"));
    let name = bold(name_of(pass)).plain(" ").code(&pass.file.path);
    let lines = [name, pass::standing(sources, pass).then(time_box), first];
    let goal = sources.section_of(&pass.file.path, pass::GOAL_SECTION, 2);
    let questions = sources.snapshot.questions_for(pass).filter(|_| !pass.is_closed());
    let blocked = questions.map(|file| bold("It waits for an answer to:").then(Some(file.title())));
    bullets(lines.into_iter().chain(blocked)).into_iter().chain(goal).collect()
}

fn feedback(sources: &Sources, pass: &Pass) -> Vec<Block> {
    // A note stays until the close: the first edit after it does not prove that all is mended.
    let sent = sources.snapshot.reviews.send_backs(pass.id).iter().rev();
    let sent = sent.map(|sent| {
        bold(if sent.is_in_force { "Sent back:" } else { "Sent back earlier:" })
            .then(Some(&sent.note))
    });
    Vec::from_iter(bullets(sent.chain(pass::remarks(sources, pass))))
}

fn constraints(sources: &Sources) -> Vec<Block> {
    let plan = sources.overview.plan.and_then(|id| sources.snapshot.plans.get(&id));
    let planned = plan.map(|file| sources.section_of(&file.path, &["constraints"], 2));
    let shared = context::show(sources.project);
    let is_shared = shared.constraints_path.is_some_and(|path| !sources.is_withheld(&path));
    let policy = policy::policy(sources.project).unwrap_or_default();
    let guarded = policy.needs_approval.iter().map(|pattern| {
        plain("A write to ").code(pattern).plain(" needs an approval: ").code("baton propose")
    });
    let sign_off = policy.needs_sign_off.then(|| plain("A close needs a person's sign-off."));
    let lines = shared
        .constraints
        .into_iter()
        .filter(|_| is_shared)
        .map(plain)
        .chain(guarded)
        .chain(sign_off);
    planned.into_iter().flatten().chain(bullets(lines)).collect()
}

fn context_of(sources: &Sources, pass: &Pass) -> Vec<Block> {
    let criteria = sources.snapshot.stage_of(pass).and_then(|stage| stage.exit_criteria.as_ref());
    let criteria = criteria.map(|text| bold("The stage ends when:").then(Some(text)).paragraph());
    sources.section_of(&pass.file.path, CONTEXT_SECTION, 2).into_iter().chain(criteria).collect()
}

fn task(sources: &Sources) -> Vec<Line> {
    let task = sources.current_task().unwrap_or_default();
    let shared = context::show(sources.project);
    let is_shared = shared.path.is_some_and(|path| !sources.is_withheld(&path));
    let status = task.status.map(|status| format!("Status: {status}"));
    let labelled = |label: &'static str| move |text: String| bold(label).then(Some(text));
    let from_context = (shared.focus.into_iter().map(labelled("Focus:")))
        .chain(shared.blockers.into_iter().map(labelled("Blocked on:")))
        .chain(shared.questions.into_iter().map(labelled("Open question:")));
    (task.title.map(|title| plain(super::text::ended(&title)).then(status)).into_iter())
        .chain(task.completed.into_iter().map(labelled("Done:")))
        .chain(from_context.filter(|_| is_shared))
        .collect()
}

/// Those about the agent's own pass first, then answers, the latest first.
fn answers(sources: &Sources, pass: Option<&Pass>) -> Vec<Line> {
    let snapshot = &sources.snapshot;
    let sent_back = pass.map_or(&[][..], |pass| snapshot.reviews.send_backs(pass.id));
    let mut all = blockers::list(sources.project);
    all.retain(|one| one.is_open || (!one.is_for_agents && one.answer.is_some()));
    all.retain(|one| sent_back.iter().all(|sent| sent.note_path != one.path));
    all.sort_by_cached_key(|one| {
        let is_own =
            pass.zip(snapshot.file(&one.path)).is_some_and(|(pass, file)| pass.is_held_up_by(file));
        (!is_own, one.is_open && !one.is_for_agents, std::cmp::Reverse(one.raised_at))
    });
    let lines = all.into_iter().map(|one| match (one.is_for_agents, one.is_open) {
        (true, _) => {
            let body = sources
                .document(&one.path)
                .body()
                .iter()
                .map(|block| block.text())
                .collect::<Vec<_>>();
            let text = Some(shortened(&body.join(" "), 600)).filter(|text| !text.is_empty());
            bold("Note:").then(Some(one.title)).then(text).plain(" ").code(one.path)
        }
        (false, true) => bold("Not answered yet:").then(Some(one.title)).plain(" ").code(one.path),
        (false, false) => {
            plain(super::text::ended(&one.title)).plain(" ").bold("Answer:").then(one.answer)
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
            .then(|| line.then(approval.note.map(|note| format!("Note: {note}"))))
    });
    lines.collect()
}

/// The agent's own inbox first. Reading them here acknowledges none.
fn messages(sources: &Sources) -> Vec<Line> {
    let (letters, me) = (inbox::letters(sources.project), sources.project.actor());
    let mut unread: Vec<_> = letters.iter().filter(|letter| letter.is_unread_for_agent()).collect();
    unread.sort_by_key(|letter| letter.slot.inbox != me);
    let lines = unread.into_iter().enumerate().map(|(position, letter)| {
        let bytes =
            (position < sources.room(0)).then(|| sources.project.read(&letter.file.path).ok());
        let message = bytes.flatten().and_then(|bytes| Message::read(&bytes).ok());
        let from = letter.header.from.as_deref().unwrap_or("somebody");
        let line = Line::default()
            .code(&letter.slot.id)
            .plain(format!(" from {from} to {}:", letter.slot.inbox));
        match message.map(|message| (message.content().text, message.payload)) {
            Some((Some(text), _)) => line.then(Some(shortened(&text, 600))),
            Some((None, payload)) => {
                line.plain(" ").code(shortened(&serde_json::json!(payload).to_string(), 600))
            }
            None => line.then(Some(&letter.header.subject)),
        }
    });
    lines.collect()
}

fn last_handoff(sources: &Sources) -> Vec<Block> {
    let Some(last) = &sources.overview.last_handoff else { return Vec::new() };
    let name = bold(format!("{} {}", last.card.id, last.card.title)).paragraph();
    let notes = last.notes.iter().map(|notes| plain(notes).paragraph());
    std::iter::once(name).chain(borrowed(&last.blocks, 2)).chain(notes).collect()
}

fn work_so_far(sources: &Sources, pass: &Pass) -> Vec<Block> {
    if pass.column == Column::UpNext {
        return Vec::new();
    }
    let shared =
        sources.snapshot.artifacts_of(pass).iter().filter(|file| !sources.is_withheld(&file.path));
    let artifacts = shared.map(|file| {
        let verdict = file.facts().verdict.as_ref().map(|verdict| &verdict.headline);
        Line::default().code(&file.path).then(verdict)
    });
    let findings =
        rules::of_pass_in_full(sources.project, &sources.snapshot, pass, Moment::AtClose);
    let errors = findings.iter().filter(|finding| finding.is_error());
    let errors =
        errors.map(|finding| bold("Before it can close:").then(Some(sources.message_of(finding))));
    let handoff = sources.section_of(&pass.file.path, HANDOFF_SECTION, 2);
    sources.listed(0, errors.chain(artifacts)).into_iter().chain(handoff).collect()
}

fn rest_of(sources: &Sources, pass: &Pass) -> Vec<Block> {
    let document = sources.document(&pass.file.path);
    let told = [CONTEXT_SECTION, HANDOFF_SECTION, pass::GOAL_SECTION];
    let told = told.map(|keys| document.section(keys).map(|section| section.start));
    let level = document.body_sections().first().map(|section| section.level);
    let sections = document.body_sections().iter();
    let rest = sections.filter(|one| Some(one.level) == level && !told.contains(&Some(one.start)));
    let blocks = rest.flat_map(|section| {
        let blocks = borrowed(document.blocks_in(&section.body), 3);
        (!blocks.is_empty()).then(|| heading(plain(&section.title))).into_iter().chain(blocks)
    });
    blocks.collect()
}

/// What a session would load anyway, apart from what has a section of its own and from TOOLS.md.
fn memory_files(sources: &Sources) -> Vec<Section> {
    let files = memory::load(sources.project).files.into_iter();
    let notes = files.filter(|file| {
        layout::is_markdown(&file.path) && !layout::DECISION_LOGS.contains(&file.path.as_str())
    });
    let section = |file: memory::Loaded| {
        let document: Document = sources.document(&file.path);
        let title = document.title().map(|title| title.start);
        let blocks = document.blocks.iter().filter(|block| Some(block.span.start) != title);
        Section::new(file.what, borrowed(blocks, 2)).whole_from(format!("baton show {}", file.path))
    };
    notes.map(section).collect()
}
