//! Specs with a past: a feature and a task that were written on 1 April 2026.

use crate::Sandbox;

pub const SPEC: &str = "specs/001-loans/spec.md";
pub const TASK: &str = "backlog/tasks/task-1 - Label-the-shelves.md";

const SPEC_TEXT: &str = "\
# Feature Specification: Loans

## Background

Members borrow books at the desk.

## Requirements

- **FR-001**: A member MUST be able to borrow 3 books.
- **FR-002**: The desk MUST print a receipt.
";

const TASK_TEXT: &str = "\
---
id: TASK-1
title: Label the shelves
status: To Do
---

## Acceptance Criteria
<!-- AC:BEGIN -->
- [ ] #1 Every shelf has a paper label
- [ ] #2 The map shows each aisle
<!-- AC:END -->
";

impl Sandbox {
    pub fn with_specs(self) -> Self {
        self.write(".specify/memory/constitution.md", "# Constitution\n\nBe kind to books.\n");
        self.write(SPEC, SPEC_TEXT);
        self.write("backlog/config.yml", "project_name: Library\n");
        self.write(TASK, TASK_TEXT);
        self.commit_on("2026-04-01", "Write the specs");
        self
    }

    /// Changes FR-001, removes FR-002 and adds FR-003, on 20 April.
    pub fn revise_spec(&self) {
        self.replace(SPEC, "3 books", "5 books");
        self.replace(
            SPEC,
            "FR-002**: The desk MUST print a receipt",
            "FR-003**: Fines MUST be capped",
        );
        self.commit_on("2026-04-20", "Raise the limit");
    }

    /// Commits everything, at noon of that day.
    pub fn commit_on(&self, day: &str, subject: &str) {
        self.git(&["add", "--all"]);
        let dates = ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]
            .map(|name| (name, format!("{day}T12:00:00Z")));
        let mut commit = self.command("git");
        assert!(
            commit
                .args(["commit", "--quiet", "-m", subject])
                .envs(dates)
                .status()
                .unwrap()
                .success()
        );
    }
}
