//! The sample's sprints and messages: two agents build the new site's search and its import.

use baton_formats::date::iso;
use baton_formats::message::{Message, NewMessage};
use serde_json::{Value, json};

use super::chronicle::{LEAD, Story};
use crate::conventions::messages::{Slot, State, USER};
use crate::conventions::sprints::SPRINTS;

const PLANNER: &str = "sprint-planner";
const EXECUTOR: &str = "sprint-executor";
const PLAN: &str = "docs/search-sprint-plan.md";

const PLAN_TEXT: &str = "\
# Search for the new help centre

Customers who search the old site find the right article first in 61 of 100 tries. The new search has
to reach 85, on the same 100 questions, before the old site closes.

1. Index the articles that SP-005 and SP-006 kept.
2. Forgive spelling mistakes.
3. Rank by how often an article solved the question.
4. Report the searches that found nothing.
";

pub(super) fn begin(story: &mut Story, ago: i64) {
    let files =
        vec![(PLAN.to_owned(), PLAN_TEXT.to_owned()), theme(story, ago), import(story, ago)];
    story.commit(ago, PLANNER, "[sprint] open: M-IMPORT Import the kept articles", files);
    let milestones = [
        "Index the articles",
        "Forgive spelling mistakes",
        "Rank by what helped",
        "Report empty searches",
    ];
    let payload = json!({
        "type": "plan_ready",
        "correlation_id": "sprint_M-SEARCH",
        "sprint_id": "M-SEARCH",
        "plan_path": PLAN,
        "progress_path": format!("{SPRINTS}/sprint_M-SEARCH.json"),
        "milestones": milestones.iter().zip(1..).map(|(name, number)| json!({ "id": format!("M{number}"), "name": name })).collect::<Value>(),
        "risk_level": "low",
    });
    send(story, ago, (PLANNER, EXECUTOR), State::Read, payload, None);
}

pub(super) fn go_on(story: &mut Story, ago: i64) {
    story.commit(
        ago,
        EXECUTOR,
        "[sprint] pass: M-SEARCH M2 Forgive spelling mistakes",
        vec![search(story, ago)],
    );
    let pause = json!({
        "type": "pause_request",
        "sprint_id": "M-IMPORT",
        "reason": "The new site takes no uploads during its upgrade.",
        "resume_at": "When the host says that the upgrade is over",
    });
    send(story, ago, (PLANNER, "import-agent"), State::Unread, pause, None);
    let words = |text: &str| json!({ "type": "message", "message": text });
    let mut question = words("How does search do on the 100 test questions so far?");
    question["author"] = LEAD.into();
    let asked = send(story, ago, (USER, EXECUTOR), State::Read, question, None);
    let mut answer = words(
        "It finds the right article first for 78 of them. Ranking should add the rest. May I use last year's support tickets to train it?",
    );
    answer["results"] = json!({ "right_first": 78, "in_top_three": 93, "not_found": ["gift wrap", "change my username"] });
    send(story, ago, (EXECUTOR, USER), State::Unread, answer, asked.as_ref());
}

fn send(
    story: &mut Story,
    ago: i64,
    (from, to): (&str, &str),
    state: State,
    payload: Value,
    parent: Option<&(String, Message)>,
) -> Option<(String, Message)> {
    let at = story.time(ago);
    let id =
        NewMessage::id_at(at, at.as_second().unsigned_abs().wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let (payload, parent) =
        (payload.as_object()?.clone(), parent.map(|(id, message)| (id.as_str(), message)));
    let bytes = NewMessage { id: &id, at, from, to, payload, parent }.into_bytes();
    let (message, mut slot) = (Message::read(&bytes).ok()?, Slot::new(to, &id));
    slot.state = state;
    let subject = format!("[message] send to {to}: {}", message.header.subject);
    story.commit(
        ago,
        if from == USER { LEAD } else { from },
        &subject,
        vec![(slot.path(), String::from_utf8(bytes).ok()?)],
    );
    Some((id, message))
}

fn search(story: &Story, ago: i64) -> (String, String) {
    let day = |before: i64| format!("{}T16:00:00Z", story.day(ago + before));
    let sprint = json!({
        "sprint_id": "M-SEARCH",
        "title": "Search for the new help centre",
        "status": "in_progress",
        "created": day(6),
        "sprint_plan": PLAN,
        "features": [
            {
                "id": "M1", "description": "Index the articles", "estimated_loc": 300, "actual_loc": 260,
                "acceptance_criteria": ["Every kept article can be found by its title", "A change shows within a minute"],
                "passes": true, "started": day(6), "completed": day(4),
            },
            {
                "id": "M2", "description": "Forgive spelling mistakes", "estimated_loc": 200, "actual_loc": 410,
                "dependencies": ["M1"], "acceptance_criteria": ["“recipt” finds the articles on receipts"],
                "passes": true, "started": day(4), "completed": day(1), "notes": "Product names needed a word list of their own.",
            },
            {
                "id": "M3", "description": "Rank by what helped", "estimated_loc": 350, "dependencies": ["M1"],
                "acceptance_criteria": ["The right article comes first for 85 of the 100 test questions"],
                "passes": null, "started": day(1), "completed": null,
            },
            {
                "id": "M4", "description": "Report empty searches", "estimated_loc": 150, "dependencies": ["M3"],
                "acceptance_criteria": ["Support gets a list each Monday"], "passes": null, "started": null, "completed": null,
            },
        ],
        "velocity": { "target_loc_per_day": 125, "actual_loc_per_day": 134, "estimated_total_loc": 1000, "actual_total_loc": 670, "estimated_days": 8 },
        "last_session": iso(story.time(ago)),
        "last_checkpoint": "Ranking by visits works. Next, weigh in the “this helped” votes.",
    });
    (format!("{SPRINTS}/sprint_M-SEARCH.json"), format!("{sprint:#}\n"))
}

fn import(story: &Story, ago: i64) -> (String, String) {
    let sprint = json!({
        "sprint_id": "M-IMPORT",
        "title": "Import the kept articles",
        "status": "in_progress",
        "created_at": story.day(ago),
        "milestones": [
            { "id": "M1", "name": "Convert the text", "estimated_hours": 6, "passes": true },
            { "id": "M2", "name": "Carry the pictures over", "estimated_hours": 4, "passes": false, "notes": "Nine pictures are larger than the new site allows." },
            { "id": "M3", "name": "Keep each article's history", "estimated_hours": 3, "dependencies": ["M1"], "passes": null },
        ],
    });
    (format!("{SPRINTS}/sprint_M-IMPORT.json"), format!("{sprint:#}\n"))
}

fn theme(story: &Story, ago: i64) -> (String, String) {
    let features = ["Use the shop's colours and type", "Make it fit a phone"]
        .map(|text| json!({ "description": text, "passes": true }));
    let sprint = json!({
        "sprint_id": "M-THEME",
        "title": "Make the new site look like the shop",
        "status": "completed",
        "created": story.day(ago + 8),
        "features": features,
    });
    (format!("{SPRINTS}/archive/sprint_M-THEME.json"), format!("{sprint:#}\n"))
}
