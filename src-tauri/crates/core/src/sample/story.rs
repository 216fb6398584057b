//! The sample's commits, counted in days before today.

use baton_formats::id::{Id, Kind};
use baton_formats::record::Review;
use baton_store::git::PastCommit;
use jiff::civil::Date;

use super::chronicle::{LEAD, Story};
use super::passes::StagePlan;
use super::records::Records;
use super::{memory, plans, sprints, steps, work};
use crate::base::error::Result;
use crate::conventions::stage_pass::layout::HANDOFF;
use crate::conventions::stage_pass::setup::CONVENTIONS;

const VERDICTS: &str = "| `verdict-*` | keep, rewrite, retire | Support | S-02 |\n";
pub(super) const AGENT: &str = "review-agent";
const QUESTION: &str = "workspace/blockers/domain/translated-articles.md";

/// With the ID of the first approver's record. `reviewer` is a name and a public key.
pub(super) fn history(today: Date, reviewer: (&str, String)) -> Result<(Vec<PastCommit>, String)> {
    let mut story = Story { today, commits: Vec::new() };
    let [
        list,
        visits,
        rules,
        too_big,
        billing,
        account,
        shipping,
        returns,
        translated,
        redirects,
        publish,
        pictures,
    ] = work::stage_plans();
    let first_plan = plans::first(story.day(24), story.day(-18));
    let second_plan = plans::second(&first_plan, story.day(24), story.day(9));

    story.plan(24, 1, "first version", first_plan);
    story.commit(
        24,
        LEAD,
        "[workspace] add: how we work",
        vec![("AGENTS.md".to_owned(), format!("{CONVENTIONS}{VERDICTS}"))],
    );
    story.open(23, &list);
    story.commit(
        23,
        AGENT,
        "[SP-001] add: the list as a spreadsheet",
        vec![("artifacts/SP-001/articles.csv".to_owned(), work::articles_csv())],
    );
    story.finish(23, 22, &list);
    story.open(20, &visits);
    story.finish(20, 19, &visits);
    story.mark_first_stage_met(19);
    story.open(17, &rules);
    story.finish(17, 16, &rules);
    story.open(15, &too_big);
    story.open(13, &billing);
    let fields = format!(
        "**Status:** superseded (too much for one session)\n**Opened-at:** {}\n**Closed-at:** {}\n**Closed-by:** SP-005",
        story.day(15),
        story.day(13)
    );
    story.commit_pass(13, LEAD, "supersede", &too_big, vec![too_big.file(&fields, false)]);
    story.finish(13, 11, &billing);
    story.plan(9, 2, "bump from v1: goal raised to 98%, redirects added", second_plan);
    for (pass, status) in [
        (&redirects, "planned"),
        (&publish, "planned"),
        (&pictures, "on-hold (until the new checkout is live)"),
    ] {
        story.commit_pass(
            8,
            LEAD,
            "open",
            pass,
            vec![pass.file(&format!("**Status:** {status}"), false)],
        );
    }
    sprints::begin(&mut story, 8);
    memory::begin(&mut story, 8);
    let mut records = Records::begin(&mut story, 7, reviewer)?;
    records.redirect(&mut story, 7, (5, "billing"), 0)?;
    story.open(6, &account);
    story.finish(6, 4, &account);
    records.redirect(&mut story, 4, (6, "account"), 2)?;
    records.go_wrong(&mut story, 4);
    steps::write(&mut story, 3);
    for (opened, pass) in [(3, &shipping), (2, &returns)] {
        story.open(opened, pass);
        story.work(opened, opened - 1, pass);
    }
    sprints::go_on(&mut story, 2);
    story.open(1, &translated);
    let question = question(story.day(1));
    let files = vec![(QUESTION.to_owned(), question), story.handoff(&account, 4, &[QUESTION])];
    story.commit(1, AGENT, "[blocker] domain: Do the translated articles move too?", files);
    records.leave_waiting(&mut story, 1, (7, "shipping"))?;
    memory::go_on(&mut story, 1);
    Ok((story.commits, records.project.unwrap_or_default()))
}

impl Story {
    fn plan(&mut self, ago: i64, version: u32, summary: &str, text: String) {
        let files = vec![
            (format!("plans/PLAN-v{version}.md"), text),
            ("plans/PLAN-current.md".to_owned(), plans::pointer(version)),
        ];
        self.commit(ago, LEAD, &format!("[PLAN-v{version}] {summary}"), files);
    }

    fn open(&mut self, ago: i64, pass: &StagePlan) {
        self.commit_pass(ago, AGENT, "open", pass, vec![pass.file(&self.in_progress(ago), false)]);
    }

    fn work(&mut self, opened: i64, ago: i64, pass: &StagePlan) {
        let mut files = pass.artifact_files(self.day(ago));
        let range =
            if files.len() > 1 { format!("A-01..A-{:02}", files.len()) } else { "A-01".to_owned() };
        files.push(pass.file(&self.in_progress(opened), true));
        self.commit_pass(ago, AGENT, &range, pass, files);
    }

    fn finish(&mut self, opened: i64, ago: i64, pass: &StagePlan) {
        self.work(opened, ago, pass);
        let fields = format!(
            "**Status:** done\n**Opened-at:** {}\n**Closed-at:** {}",
            self.day(opened),
            self.day(ago)
        );
        self.commit_pass(
            ago,
            LEAD,
            "close",
            pass,
            vec![pass.file(&fields, true), self.handoff(pass, ago, &[])],
        );
    }

    fn mark_first_stage_met(&mut self, ago: i64) {
        let title = "Take stock of the old site";
        let review = Review::Milestone {
            plan: Id::new(Kind::Plan, 1),
            stage: Some(Id::new(Kind::Stage, 1)),
            words: format!("{title}: One list holds every article once."),
            is_met: true,
            note: Some("The list matches the sitemap.".to_owned()),
        };
        self.record(ago, LEAD, &format!("[PLAN-v1] met: S-01 {title}"), review);
    }

    fn in_progress(&self, opened: i64) -> String {
        format!("**Status:** in-progress\n**Opened-at:** {}", self.day(opened))
    }

    fn handoff(&self, last: &StagePlan, closed: i64, questions: &[&str]) -> (String, String) {
        let json = serde_json::json!({
            "schema_version": 1,
            "current_plan": format!("PLAN-v{}", last.plan),
            "last_session": { "sp_id": last.id(), "closed_at": self.day(closed), "scope": last.scope },
            "next_session": {
                "expected_sp_id": format!("SP-{:03}", last.number + 1),
                "starting_stage": if last.number == 1 { "S-01" } else { "S-02" },
                "scope": null,
                "notes": "The old site is slow after 16:00. Export in the morning.",
            },
            "open_blockers": { "domain": questions, "agent_inbox": [] },
        });
        (HANDOFF.to_owned(), format!("{json:#}\n"))
    }

    fn commit_pass(
        &mut self,
        ago: i64,
        author: &str,
        verb: &str,
        pass: &StagePlan,
        files: Vec<(String, String)>,
    ) {
        self.commit(ago, author, &format!("[{}] {verb}: {}", pass.id(), pass.title), files);
    }
}

fn question(raised: Date) -> String {
    format!(
        "\
# Do the translated articles move too?

**Status:** open
**From:** {AGENT}
**For:** the project lead
**Blocks:** SP-009
**Raised-at:** {raised}

The old site has 40 articles in German and French. The new site's contract covers English only; each
further language costs extra.

I can see two ways:

1. Move them, and add the two languages to the contract.
2. Retire them, and redirect each to its English original.

The review rules do not decide this, so I have stopped.
"
    )
}
