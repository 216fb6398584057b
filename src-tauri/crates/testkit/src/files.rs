//! A small project that breaks no rule: SP-001 is done, SP-002 ready to close and SP-003 planned.

use crate::Sandbox;

pub const HANDOFF: &str = ".planning/HANDOFF.json";
pub const READY: &str = "stage-plan/SP-002-sort-the-shelf.md";
pub const READY_ARTIFACT: &str = "artifacts/SP-002/A-01-apply-log.md";
pub const PLANNED: &str = "stage-plan/SP-003-pack-the-boxes.md";

impl Sandbox {
    pub fn project() -> Self {
        Self::repository().with_project()
    }

    pub fn with_project(self) -> Self {
        self.write("plans/PLAN-v1.md", plan(1, "90%", ""));
        self.write(
            "plans/PLAN-v2.md",
            plan(2, "95%", "\n### S-02 — Pack\n**Goal:** Fill the boxes.\n"),
        );
        self.write("plans/PLAN-current.md", "Current plan: [PLAN-v2.md](PLAN-v2.md)\n");
        self.write(
            "stage-plan/SP-001-count-the-shelf.md",
            stage_plan(1, "Count the shelf", "done\n**Closed-at:** 2026-05-02"),
        );
        self.write("artifacts/SP-001/A-01-apply-log.md", artifact(1));
        self.write(READY, stage_plan(2, "Sort the shelf", "in-progress"));
        self.write(READY_ARTIFACT, artifact(2));
        self.write(PLANNED, stage_plan(3, "Pack the boxes", "planned"));
        self.write(HANDOFF, HANDOFF_TEXT);
        self.commit_all("Start");
        self
    }
}

const HANDOFF_TEXT: &str = r#"{
  "schema_version": 1,
  "current_plan": "PLAN-v2",
  "last_session": { "sp_id": "SP-001", "closed_at": "2026-05-02", "scope": "shelf-1" },
  "next_session": { "expected_sp_id": "SP-002", "starting_stage": "S-01", "scope": "shelf-2", "notes": "Mind the ladder." },
  "open_blockers": { "domain": [], "agent_inbox": [] }
}
"#;

fn plan(version: u32, share: &str, more_stages: &str) -> String {
    format!(
        "# PLAN-v{version} — Library move\n\n**Frozen-at:** 2026-05-01\n**Diff vs prev:** Goal raised; added S-02.\n\n\
         ## Project goal\n\nMove {share} of the books by 2026-06-30.\n\n\
         ## Stages\n\n### S-01 — Sort\n**Exit criteria:** Every book has a bucket.\n{more_stages}"
    )
}

pub fn stage_plan(number: u32, title: &str, status: &str) -> String {
    format!(
        "# SP-{number:03} — {title}\n\n**Plan:** PLAN-v2\n**Stage:** S-01\n**Scope:** shelf-{number}\n**Status:** {status}\n\n\
         ## Outputs\n\n- `artifacts/SP-{number:03}/A-01-apply-log.md`\n\n## Handoff to next agent\n\n- Shelf {number} is dusty.\n"
    )
}

pub fn artifact(number: u32) -> String {
    format!(
        "# A-01 — Books of shelf {number}\n\n**Parent:** SP-{number:03}\n**Lens:** apply-log\n**Status:** complete\n\n\
         ## Result\n\n| ID | Bucket |\n|---|---|\n| B-{number}1 | keep |\n| B-{number}2 | keep |\n| B-{number}3 | keep |\n| B-{number}4 | drop |\n\n\
         ## Verify block\n\n- Total items: 4\n- By bucket: keep 3, drop 1\n- Samples: B-{number}1, B-{number}2, B-{number}4\n"
    )
}
