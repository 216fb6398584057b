//! A spec's versions in git, and the changes of requirements.

use baton_testkit::Sandbox;
use baton_testkit::specs::{SPEC, TASK};
use serde_json::{Value, json};

use crate::released::client::McpClient;
use crate::{baton, failure, json};

const REVISED: [&str; 3] = [
    "changed FR-001 A member MUST be able to borrow [-3-]{+5+} books.",
    "removed FR-002 [-The desk MUST print a receipt.-]",
    "added FR-003 {+Fines MUST be capped.+}",
];
const NONE: [&str; 0] = [];

fn revised() -> Sandbox {
    let sandbox = Sandbox::repository().with_specs();
    sandbox.revise_spec();
    sandbox
}

#[track_caller]
fn spec(sandbox: &Sandbox, args: &[&str]) -> Value {
    let (exit, answer) = json(sandbox, &[&["spec"], args].concat());
    assert_eq!(exit, 0, "{answer}");
    answer
}

/// The values of some keys in each entry of a list, as one line.
fn lines(list: &Value, keys: &[&str]) -> Vec<String> {
    let line = |entry: &Value| {
        keys.iter().map(|key| entry[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    list.as_array().unwrap().iter().map(line).collect()
}

fn requirements(spec: &Value) -> Vec<String> {
    lines(&spec["requirements"], &["change", "id", "text"])
}

#[track_caller]
fn changes(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let answer = spec(sandbox, &[&["changes"], args].concat());
    answer["specs"].as_array().unwrap().iter().flat_map(requirements).collect()
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    std::fs::create_dir_all(sandbox.path(to).parent().unwrap()).unwrap();
    std::fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn the_list_has_the_latest_change_first_and_can_be_filtered() {
    let sandbox = revised();
    let paths = |args: &[&str]| lines(&spec(&sandbox, args)["specs"], &["path"]);
    assert_eq!(paths(&["list", "--limit", "1"]), [SPEC]);
    assert_eq!(paths(&["list", "--about", "SHELVES task-1"]), [TASK]);
    sandbox.replace(TASK, "paper", "metal");
    assert_eq!(paths(&["list", "--limit", "2"]), [TASK, SPEC]);
}

#[test]
fn the_newest_version_is_compared_with_the_one_before() {
    let sandbox = revised();
    let diff = spec(&sandbox, &["diff", "001-loans"]);
    assert_eq!(requirements(&diff), REVISED);
    assert_eq!(lines(&diff["sections"], &["change", "title"]), ["changed Requirements"]);
    assert_eq!(lines(&diff["versions"], &["subject"]), ["Raise the limit", "Write the specs"]);

    sandbox.replace(SPEC, "at the desk", "online");
    let text = String::from_utf8(baton(&sandbox, &["spec", "diff", SPEC]).output().unwrap().stdout);
    let expected = format!(
        "{SPEC}\n{} (Raise the limit) → working (Not committed yet)\n\
         No requirements have changed.\n\n\
         ## Background\nMembers borrow books [-at the desk-]{{+online+}}.\n",
        &sandbox.head()[..7]
    );
    assert_eq!(text.unwrap(), expected);
}

#[test]
fn a_version_is_named_by_a_revision_or_a_date() {
    let sandbox = revised();
    sandbox.git(&["tag", "agreed", "HEAD~"]);
    sandbox.replace(SPEC, "5 books", "9 books");
    let diff =
        |versions: &[&str]| requirements(&spec(&sandbox, &[&["diff", SPEC], versions].concat()));
    assert_eq!(diff(&["agreed", "HEAD"]), REVISED);
    assert_eq!(diff(&["2026-04-20", "2026-04-21"]), REVISED);
    assert!(diff(&["agreed"])[0].contains("[-3-]{+9+}"));
    assert!(diff(&["working", "HEAD"])[0].contains("[-9-]{+5+}"));
    assert_eq!(diff(&["2026-01-01", "agreed"]).len(), 2);
    for wrong in ["soon", "2030-01-01", "03/04/2026"] {
        assert_eq!(failure(&sandbox, &["spec", "diff", SPEC, wrong]), (2, "bad-period".into()));
    }
    assert_eq!(failure(&sandbox, &["spec", "diff", "../outside.md"]), (2, "not-found".into()));
}

#[test]
fn changes_start_at_a_revision_or_at_the_start_of_a_day() {
    let sandbox = revised();
    sandbox.write("specs/001-loans/plan.md", "# Plan\n\n- **FR-003**: Repeated from the spec.\n");
    assert_eq!(changes(&sandbox, &["--since", "HEAD~"]), REVISED);
    assert_eq!(changes(&sandbox, &["--since", "2026-04-20"]), REVISED);
    assert_eq!(changes(&sandbox, &["--since", "2026-04-21"]), NONE);
    let all = spec(&sandbox, &["changes", "--since", "2026-03-01", "--limit", "1"]);
    assert_eq!([&all["added"], &all["changed"], &all["spec_count"]], [4, 0, 2]);
}

#[test]
fn work_that_was_merged_after_the_date_counts_although_it_was_written_before() {
    let sandbox = Sandbox::repository().with_specs();
    sandbox.git(&["switch", "--quiet", "--create", "limit"]);
    sandbox.revise_spec();
    sandbox.git(&["switch", "--quiet", "main"]);
    sandbox.git(&["merge", "--quiet", "--no-ff", "--no-commit", "limit"]);
    sandbox.commit_on("2026-05-01", "Merge");
    assert_eq!(changes(&sandbox, &["--since", "2026-04-25"]), REVISED);
}

#[test]
fn ticks_numbers_and_line_ends_change_no_requirement() {
    let sandbox = Sandbox::repository().with_specs();
    sandbox.replace(TASK, "- [ ] #2", "- [x] #3");
    sandbox.replace(TASK, "- [ ] #1", "- [ ] #1 Order glue\n- [x] #2");
    sandbox.write(SPEC, sandbox.read(SPEC).replace('\n', "\r\n"));
    let found = spec(&sandbox, &["changes", "--since", "HEAD"]);
    assert_eq!(lines(&found["specs"][0]["requirements"], &["text"]), ["{+Order glue+}"]);
    assert_eq!([&found["spec_count"], &found["other_count"]], [1, 0]);

    sandbox.commit_on("2026-04-02", "Tick");
    sandbox.replace(TASK, "- [ ] #1", "- [x] #1");
    let diff = spec(&sandbox, &["diff", TASK]);
    assert!(diff["text"].as_str().unwrap().contains("\n#1 Order glue {+(ticked)+}\n"), "{diff}");
    assert_eq!(requirements(&diff), NONE);
}

#[test]
fn a_task_keeps_its_past_when_it_is_renamed_and_completed() {
    let sandbox = Sandbox::repository().with_specs();
    let (renamed, completed) =
        ("backlog/tasks/task-1 - Signs.md", "backlog/completed/task-1 - Signs.md");
    rename(&sandbox, TASK, renamed);
    sandbox.replace(renamed, "paper", "metal");
    let reworded = changes(&sandbox, &["--since", "2026-04-02"]);
    assert!(matches!(&reworded[..], [one] if one.contains("[-paper-]{+metal+}")), "{reworded:?}");
    sandbox.commit_on("2026-04-10", "Use metal");
    rename(&sandbox, renamed, completed);
    sandbox.commit_on("2026-04-11", "Complete it");
    assert_eq!(changes(&sandbox, &["--since", "2026-04-02"]), reworded);
    for target in ["TASK-1", TASK] {
        let diff = spec(&sandbox, &["diff", target]);
        assert_eq!(lines(&diff["versions"], &["subject"]), ["Use metal", "Write the specs"]);
        assert_eq!(
            (requirements(&diff), &diff["spec"]["path"]),
            (reworded.clone(), &json!(completed))
        );
    }
}

#[test]
fn a_feature_keeps_its_past_when_its_folder_gets_another_name() {
    let sandbox = Sandbox::repository().with_specs();
    rename(&sandbox, "specs/001-loans", "specs/002-lending");
    assert_eq!(changes(&sandbox, &["--since", "HEAD"]), NONE);
    sandbox.replace("specs/002-lending/spec.md", "3 books", "5 books");
    sandbox.commit_on("2026-04-10", "Renumber it");
    assert_eq!(changes(&sandbox, &["--since", "HEAD~"]), REVISED[..1]);
}

#[test]
fn a_deleted_spec_has_its_requirements_removed() {
    let sandbox = Sandbox::repository().with_specs();
    sandbox.remove("specs/001-loans");
    let removed = changes(&sandbox, &["--since", "HEAD"]);
    assert_eq!(removed[1..], REVISED[1..2]);
    sandbox.commit_on("2026-04-10", "Drop loans");
    assert_eq!(changes(&sandbox, &["--since", "HEAD~"]), removed);
    assert_eq!(changes(&sandbox, &["--since", "HEAD"]), NONE);
    let diff = spec(&sandbox, &["diff", SPEC]);
    assert!(diff["spec"]["title"].as_str().unwrap().contains("Loans"), "{diff}");
    assert_eq!((requirements(&diff), &diff["to"]["subject"]), (removed, &json!("Drop loans")));
}

#[test]
fn what_was_marked_as_seen_is_not_shown_again_and_nothing_is_written_in_the_project() {
    let sandbox = Sandbox::repository().with_specs();
    assert_eq!(changes(&sandbox, &["--mark-seen"]), NONE);
    // It is older than the mark, as what a sync brings may be.
    sandbox.revise_spec();
    assert_eq!(changes(&sandbox, &[]), REVISED);
    assert_eq!(changes(&sandbox, &[]), REVISED);
    assert_eq!(sandbox.status(), "");

    sandbox.replace(SPEC, "5 books", "7 books");
    assert_eq!(changes(&sandbox, &["--mark-seen"]).len(), 3);
    sandbox.commit_on("2026-05-04", "Seven");
    assert_eq!(changes(&sandbox, &[]), NONE);
    sandbox.replace(SPEC, "7 books", "8 books");
    assert!(changes(&sandbox, &[])[0].contains("[-7-]{+8+}"));
    assert!(
        requirements(&spec(&sandbox, &["diff", SPEC, "last-looked"]))[0].contains("[-7-]{+8+}")
    );
}

#[test]
fn somebody_who_has_never_looked_gets_the_last_week() {
    let sandbox = revised();
    sandbox.replace(SPEC, "5 books", "7 books");
    sandbox.commit_on("2026-05-02", "Seven");
    let found = spec(&sandbox, &["changes"]);
    assert_eq!([&found["added"], &found["changed"], &found["removed"]], [0, 1, 0]);
    assert_eq!(found["label"], "27 April 2026");
}

#[test]
fn an_unreadable_version_is_named_and_hides_no_other_change() {
    let sandbox = revised();
    sandbox.write(TASK, "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n");
    assert_eq!(failure(&sandbox, &["spec", "diff", TASK]), (2, "unreadable".into()));
    let found = spec(&sandbox, &["changes", "--since", "HEAD~"]);
    assert_eq!(requirements(&found["specs"][0]), REVISED);
    assert_eq!(found["spec_count"], 1);
    assert!(lines(&found["unreadable"], &["message"])[0].starts_with(TASK));
}

#[test]
fn a_shallow_clone_says_what_it_lacks_and_reports_nothing_as_added() {
    let sandbox = revised();
    let (origin, clone) = (format!("file://{}", sandbox.root.display()), sandbox.beside("clone"));
    let clone = clone.to_str().unwrap();
    sandbox.git(&["clone", "--quiet", "--depth=1", &origin, clone]);
    let found = spec(&sandbox, &["changes", "--since", "2026-04-02", "-C", clone]);
    assert!(found["note"].as_str().unwrap().contains("shallow") && found["added"] == 0, "{found}");
    let diff = spec(&sandbox, &["diff", SPEC, "-C", clone]);
    assert!(diff["notes"][0].as_str().unwrap().contains("shallow") && diff["from"].is_null());
}

#[test]
fn without_git_there_is_one_version_and_the_reason() {
    let sandbox = revised();
    sandbox.remove(".git");
    let diff = spec(&sandbox, &["diff", SPEC]);
    assert!(diff["notes"][0].as_str().unwrap().contains("git") && diff["from"].is_null());
    assert_eq!(failure(&sandbox, &["spec", "changes"]), (2, "no-repository".into()));
}

#[test]
fn the_tasks_of_one_json_file_are_its_requirements() {
    const TASKS: &str = ".taskmaster/tasks/tasks.json";
    const SOURCE: &str = ".taskmaster/docs/prd.txt";
    let sandbox = Sandbox::repository();
    let task = |id: u32, title: &str| json!({ "id": id, "title": title, "description": "Count 10 books", "status": "pending" });
    let tasks = json!({ "master": { "tasks": [task(1, "Attic"), task(2, "Cellar")] } });
    sandbox.write(TASKS, format!("{tasks:#}"));
    sandbox.write(SOURCE, "# Stock\n\nCount the attic.\n");
    sandbox.commit_on("2026-04-01", "Plan");
    sandbox.replace(TASKS, "10 books", "20 books");
    sandbox.write(TASKS, sandbox.read(TASKS).replace("pending", "done"));
    sandbox.replace(SOURCE, "attic", "house");
    let found = spec(&sandbox, &["changes", "--since", "HEAD"]);
    assert_eq!(requirements(&found["specs"][0]), ["changed 1 Attic\nCount [-10-]{+20+} books"]);
    assert_eq!(lines(&found["others"], &["path"]), [SOURCE]);
    let prose = spec(&sandbox, &["diff", SOURCE]);
    assert_eq!(prose["text"], "# Stock\nCount the [-attic-]{+house+}.");
    assert_eq!(prose["has_requirements"], false);
}

#[test]
fn an_agent_gets_the_same_over_mcp_and_cannot_mark_changes_as_seen() {
    let sandbox = revised();
    let mut client = McpClient::start(&sandbox);
    let mut call = |input: Value| -> Value {
        let result = client.call("spec", &input);
        serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap()
    };
    assert_eq!(call(json!({ "operation": "list" })), spec(&sandbox, &["list"]));
    assert_eq!(requirements(&call(json!({ "operation": "diff", "spec": SPEC }))), REVISED);
    let found = call(json!({ "operation": "changes", "since": "HEAD~" }));
    assert_eq!(requirements(&found["specs"][0]), REVISED);
    for wrong in [
        json!({ "operation": "changes", "mark_seen": true }),
        json!({ "operation": "diff", "spec": SPEC, "to": "HEAD" }),
    ] {
        assert_eq!(call(wrong)["error"]["code"], "usage");
    }
}
