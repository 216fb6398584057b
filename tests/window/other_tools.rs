//! Small projects of Spec Kit, Backlog.md and Task Master, as those tools write them.

use baton_testkit::Sandbox;
use serde_json::json;

pub const TASKS_JSON: &str = ".taskmaster/tasks/tasks.json";

/// Each of `parts` adds one tool's files.
pub fn project(parts: &[fn(&Sandbox)]) -> Sandbox {
    let sandbox = Sandbox::repository();
    parts.iter().for_each(|add| add(&sandbox));
    sandbox.commit_all("Plan the work");
    sandbox
}

pub fn backlog_file(number: u32) -> String {
    format!("backlog/tasks/task-{number} - Task.md")
}

/// `criteria` begin with their boxes, and `more` is further lines of front matter.
pub fn backlog_task(
    number: u32,
    title: &str,
    status: &str,
    more: &str,
    criteria: &[&str],
) -> String {
    let criteria = criteria.iter().zip(1..).map(|(criterion, number)| {
        let (mark, text) = criterion.split_at(3);
        format!("- {mark} #{number}{text}\n")
    });
    format!(
        "---\nid: TASK-{number}\ntitle: {title}\nstatus: {status}\ncreated_date: '2026-05-04 09:00'\n{more}---\n\n\
         ## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\nMembers have asked for this. It builds on task-1.\n\
         <!-- SECTION:DESCRIPTION:END -->\n\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n{}<!-- AC:END -->\n",
        String::from_iter(criteria)
    )
}

pub fn backlog_md(sandbox: &Sandbox) {
    sandbox.write(
        "backlog/config.yml",
        "project_name: \"Town library\"\nstatuses: [\"To Do\", \"In Progress\", \"Done\"]\n",
    );
    let tasks: [(_, _, _, &[_]); 9] = [
        (
            "Import the catalogue",
            "Done",
            "updated_date: '2026-05-20 16:00'\nlabels: [data]\nmilestone: Opening\n",
            &["[x] Every book has a record", "[x] Duplicates are merged"],
        ),
        (
            "Search by title and author",
            "In Progress",
            "assignee: ['@ada']\nlabels: [search]\nmilestone: Opening\ndependencies: [TASK-1]\n",
            &["[x] A title finds its book", "[x] Accents do not matter"],
        ),
        (
            "Reserve a book online",
            "In Progress",
            "assignee: ['@bo']\nlabels: [loans]\nmilestone: Opening\npriority: high\n",
            &[
                "[x] A member joins the queue",
                "[ ] The desk sees the queue",
                "[ ] A member can cancel",
            ],
        ),
        (
            "Send a mail when a reserved book arrives",
            "To Do",
            "labels: [loans]\nmilestone: Summer\ndependencies: [TASK-3]\n",
            &["[ ] The mail names the branch"],
        ),
        (
            "Renew a loan",
            "To Do",
            "labels: [loans]\nmilestone: Summer\ndue_date: '2026-07-01'\n",
            &["[ ] A loan can be renewed twice", "[ ] A reserved book cannot be renewed"],
        ),
        (
            "Sign in with a library card",
            "Done",
            "updated_date: '2026-06-02 11:00'\nmilestone: Opening\n",
            &["[x] A card number signs in", "[x] A lost card is refused", "[x] Sessions end"],
        ),
        (
            "Show each branch's opening hours",
            "Done",
            "updated_date: '2026-06-09 15:00'\nmilestone: Opening\n",
            &["[x] Holidays are shown"],
        ),
        (
            "Suggest similar books",
            "In Progress",
            "assignee: ['@ada']\nlabels: [search]\nmilestone: Summer\n",
            &[
                "[x] The same author counts",
                "[x] The same shelf counts",
                "[x] Loans count",
                "[ ] It is quick",
            ],
        ),
        ("Pay a fine by card", "To Do", "labels: [payments]\n", &["[ ] A receipt is sent"]),
    ];
    for ((title, status, more, criteria), number) in tasks.into_iter().zip(1..) {
        sandbox.write(&backlog_file(number), backlog_task(number, title, status, more, criteria));
    }
}

pub fn spec_kit(sandbox: &Sandbox) {
    sandbox.write(".specify/memory/constitution.md", "# Constitution\n\nTests come first.\n");
    for (folder, title, tasks) in [
        (
            "001-photo-albums",
            "Photo albums",
            "- [x] T001 Store an album\n- [ ] T002 List the albums\n",
        ),
        ("002-sharing", "Sharing an album", "- [ ] T001 Make a link\n"),
    ] {
        let write =
            |name: &str, text: String| sandbox.write(&format!("specs/{folder}/{name}"), text);
        let requirements = "## Requirements\n\n- **FR-001**: It MUST work without a network.\n";
        write(
            "spec.md",
            format!("# Feature Specification: {title}\n\n**Status**: Draft\n\n{requirements}"),
        );
        write(
            "plan.md",
            format!("# Implementation Plan: {title}\n\nKeep the pictures in SQLite.\n"),
        );
        write("tasks.md", format!("# Tasks: {title}\n\n## Phase 1: Core\n\n{tasks}"));
    }
}

pub fn task_master(sandbox: &Sandbox) {
    let subtask = |id: u32, title, status| json!({ "id": id, "title": title, "status": status });
    let tasks = json!({ "master": { "tasks": [
        {
            "id": 1, "title": "Read the timetable", "description": "Parse the feed of the buses.",
            "status": "in-progress", "priority": "high", "dependencies": [],
            "subtasks": [subtask(1, "Fetch the feed", "done")],
        },
        {
            "id": 2, "title": "Plan a journey", "description": "Find the quickest connection.",
            "testStrategy": "Compare it with the printed zebra timetable.",
            "status": "in-progress", "priority": "medium", "dependencies": [1],
            "subtasks": [subtask(1, "Direct buses", "pending"), subtask(2, "Changes", "pending")],
        },
    ] } });
    sandbox.write(TASKS_JSON, format!("{tasks:#}\n"));
}
