use baton_testkit::files::*;
use baton_testkit::{Sandbox, servers};
use serde_json::{Value, json};

use super::{converge, pair};
use crate::contract::assert_holds;
use crate::team::{PRICES, Team};

#[test]
fn handoffs_decisions_sprints_and_messages_merge_by_themselves() {
    let first = Team::new().shared();
    first.write("DECISION_LOG.md", "# Log\r\n\r\n## D1 — First\r\n\r\n- Decision: x");
    first.commit_all("Start a log");
    first.ok("sprint new S --title Move --milestone One --milestone Two");
    let message = first.id("agent send bob --text Hi");
    first.ok("sync");
    let second = first.colleague("Omar");
    for (team, word, item, verb) in
        [(&first, "Tea", "M1", "archive"), (&second, "Coffee", "M2", "ack")]
    {
        team.replace(HANDOFF, "Mind the ladder.", word);
        team.commit_all("A note");
        team.ok(&format!("decision add --title {word}"));
        team.ok(&format!("sprint milestone S {item} --passes true"));
        team.ok(&format!("sprint checkpoint S --note {word}"));
        team.ok(&format!("agent {verb} {message}"));
        team.ok(&format!("blocker raise --title {word}"));
        team.ok(&format!("memory note {word}"));
    }
    first.ok("sp close SP-002");
    second.ok("sp close SP-003 --force --reason Late");
    second.ok("agent send bob --text New");
    converge(&first, &second);

    let handoff: Value = serde_json::from_str(&first.read(HANDOFF)).unwrap();
    assert_holds(
        &handoff["next_session"],
        &json!({ "notes": "Tea\nCoffee", "expected_sp_id": "SP-004" }),
    );
    assert_eq!(handoff["open_blockers"]["domain"].as_array().unwrap().len(), 2);
    let names = json!([{ "name": "D1 First" }, { "name": "D2 Tea" }, { "name": "D3 Coffee" }]);
    assert_holds(&first.ok("decision list")["decisions"], &names);
    assert!(!first.read("DECISION_LOG.md").replace("\r\n", "").contains('\n'));
    assert_holds(
        &first.ok("sprint show S"),
        &json!({ "done": 2, "status": "completed", "checkpoint": "Tea\nCoffee" }),
    );
    assert_holds(
        &first.ok("agent inbox bob")["messages"],
        &json!([{ "read": false, "subject": "New" }]),
    );
    assert_eq!(
        first.git(&["ls-files", &format!("*{message}*")]).trim(),
        format!(".ailang/state/messages/bob/_archive/{message}.json")
    );
    assert!(first.read("memory/2026-05-04.md").ends_with("- Tea\n- Coffee\n"));
    assert!(
        !first.findings().iter().any(|finding| finding.contains("handoff")),
        "{:?}",
        first.findings()
    );
}

#[test]
fn any_other_conflict_changes_nothing_until_each_file_is_chosen() {
    let (first, second) = pair();
    for (team, word) in [(&first, "theirs"), (&second, "mine")] {
        ["a.txt", "b.txt", "c.txt"].iter().for_each(|path| team.write(path, format!("{word}\r\n")));
    }
    first.remove(PRICES);
    second.write(PRICES, "tea,4\n");
    [&first, &second].iter().for_each(|team| team.commit_all("Edit"));
    first.ok("sync");
    let head = second.head();
    let (exit, answer) = second.run("sync --mine a.txt");
    assert_eq!((exit, second.head(), second.status()), (3, head, String::new()));
    assert_holds(
        &answer["conflicts"],
        &json!([{ "path": "b.txt" }, { "path": PRICES }, { "path": "c.txt" }]),
    );
    let line =
        format!("sync --mine a.txt --theirs b.txt --theirs {PRICES} --edited c.txt ../c.txt");
    second.write("../c.txt", answer["conflicts"][2]["combined"].as_str().unwrap());
    assert_eq!(second.refusal(&line), "2 bad-choice");
    second.write("../c.txt", "both\n");
    second.ok(&line);
    first.ok("sync");
    assert_eq!(
        ["a.txt", "b.txt", "c.txt"].map(|path| first.read(path)),
        ["mine\r\n", "theirs\r\n", "both\r\n"]
    );
    assert!(!second.path(PRICES).exists());
}

#[test]
fn uncommitted_work_is_never_touched_and_holds_up_only_what_would_touch_it() {
    let (first, second) = pair();
    first.ok("sp close SP-002");
    first.write("new.txt", "theirs");
    first.write("local.env", "theirs");
    first.commit_all("More");
    first.ok("sync");
    second.ok("decision add --title Tea");
    second.write(PRICES, "staged");
    second.git(&["add", PRICES]);
    second.write(PRICES, "unstaged");
    second.write("untracked.txt", "mine");
    let (head, status, ready) = (second.head(), second.status(), second.read(READY));
    second.write(".git/info/exclude", "local.env");
    for path in [READY, "new.txt", "local.env"] {
        second.write(path, "mine");
        assert_eq!(second.refusal("sync"), "3 uncommitted-work", "{path}");
        assert_eq!((second.head(), second.read(path)), (head.clone(), "mine".to_owned()));
        second.remove(path);
        second.write(READY, &ready);
    }
    second.remove(READY);
    assert_eq!(second.refusal("sync"), "3 uncommitted-work");
    second.write(READY, &ready);
    assert_holds(&second.ok("sync --dry-run"), &json!({ "received": 2, "sent": 1 }));
    assert_eq!(second.head(), head);
    converge(&second, &first);
    assert_eq!((second.status(), second.read(PRICES)), (status, "unstaged".to_owned()));
    assert_eq!(second.git(&["show", &format!(":{PRICES}")]).trim(), "staged");
}

#[test]
fn colliding_numbers_are_repaired_with_their_references() {
    let first = Team::new().shared();
    first.ok("config set coordination local");
    first.ok("sync");
    let second = first.colleague("Omar");
    for (team, word) in [(&first, "Tea"), (&second, "Coffee")] {
        team.write("../draft.md", team.read("plans/PLAN-v2.md").replace("books", word));
        team.ok("plan bump --file ../draft.md --summary 'The goal'");
        team.ok(&format!("sp new --title {word}"));
        team.write("artifacts/SP-004/A-01-apply-log.md", artifact(4).replace("Books", word));
        team.commit_all("Work");
        team.ok(&format!("comment artifacts/SP-004/A-01-apply-log.md --text {word}"));
        team.ok(&format!("blocker raise --title {word} --blocks SP-004"));
        team.ok("sp close SP-004 --force --reason Late");
    }
    let before = first.findings();
    first.ok("sync");
    second.write("artifacts/SP-004/more.csv", "id\n");
    assert_eq!(second.refusal("sync"), "3 uncommitted-work");
    second.remove("artifacts/SP-004/more.csv");
    let remarks = second.ok("sync")["remarks"].to_string();
    assert!(
        remarks.contains("yours is now SP-005") && remarks.contains("yours is now PLAN-v4"),
        "{remarks}"
    );
    first.ok("sync");
    for (id, plan, word) in [("SP-004", "PLAN-v3", "Tea"), ("SP-005", "PLAN-v4", "Coffee")] {
        let pass = first.ok(&format!("sp show {id}"));
        assert_holds(&pass, &json!({ "title": word, "comments": [{ "text": word }] }));
        assert!(pass["text"].as_str().unwrap().contains(plan));
        assert!(
            first
                .read(&format!("artifacts/{id}/A-01-apply-log.md"))
                .contains(&format!("{word} of shelf 4\n\n**Parent:** {id}"))
        );
        assert!(
            first
                .read(&format!("workspace/blockers/domain/{}.md", word.to_lowercase()))
                .contains(id)
        );
    }
    assert_holds(
        &first.ok("status"),
        &json!({ "plan": "PLAN-v4", "goal": "Move 95% of the Coffee by 2026-06-30." }),
    );
    let rule = |finding: &String| finding.split(' ').next().unwrap().to_owned();
    let known: Vec<_> = before.iter().map(rule).collect();
    assert!(
        first.findings().iter().all(|finding| known.contains(&rule(finding))),
        "{:?}",
        first.findings()
    );
}

#[test]
fn commits_that_baton_did_not_make_are_spoken_of_once() {
    let (first, _) = pair();
    let second = first.colleague("Omar");
    second.ok("decision add --title Tea");
    assert_eq!(second.ok("sync")["foreign_commits"], json!([]));
    for told in [json!(["By hand"]), json!([])] {
        second.write("notes.txt", told.to_string());
        second.commit_all("By hand");
        assert_holds(&second.ok("sync"), &json!({ "foreign_commits": told, "sent": 1 }));
    }
    // The window still has to ask.
    let settings = serde_json::from_str(&second.read("../config/baton/settings.json")).unwrap();
    assert_holds(&settings, &json!({ "sending_any_commit": [] }));
}

#[test]
fn a_merge_is_signed_where_commits_must_be_or_is_not_made() {
    let (first, second) = pair();
    [&first, &second]
        .iter()
        .zip(["A", "B"])
        .for_each(|(team, word)| drop(team.ok(&format!("blocker raise --title {word}"))));
    first.ok("sync");
    second.ok("approver new-key ../signer");
    for (name, value) in
        [("commit.gpgSign", "true"), ("gpg.format", "ssh"), ("user.signingKey", "/nowhere")]
    {
        second.git(&["config", name, value]);
    }
    let head = second.head();
    assert_eq!((second.run("sync").0, second.head()), (2, head));
    second.git(&["config", "user.signingKey", second.beside("signer").to_str().unwrap()]);
    second.ok("sync");
    assert!(second.git(&["cat-file", "commit", "HEAD"]).contains("gpgsig"));
}

#[test]
fn a_project_in_a_subfolder_syncs_and_another_project_does_not() {
    let outer = Team(Sandbox::repository());
    outer.write("README", "one\n");
    outer.commit_all("Begin");
    outer.ok("init work --goal 'Move 5 books'");
    outer.ok(&format!("-C work connect {}", servers::bare(&outer).display()));
    outer.ok("-C work sync");
    let other = outer.colleague("Omar");
    for (team, word) in [(&outer, "Tea"), (&other, "Coffee")] {
        team.ok(&format!("-C work sp new --title {word}"));
        team.ok(&format!("-C work decision add --title {word}"));
        team.write("README", word);
        team.commit_all("Edit");
    }
    outer.ok("-C work sync");
    other.ok("-C work sync --mine README");
    assert_eq!(other.ok("-C work sp show SP-002")["title"], "Coffee");
    assert_eq!(other.ok("-C work decision list")["decisions"].as_array().unwrap().len(), 2);

    let stranger = Team(Sandbox::project());
    assert_eq!(stranger.refusal("sync"), "2 no-remote");
    assert_eq!(stranger.refusal("config set coordination remote"), "2 no-remote");
    assert_eq!(stranger.refusal("connect /nowhere"), "2 remote-not-found");
    stranger.ok(&format!("connect {}", outer.beside("remote.git").display()));
    assert_eq!(stranger.refusal("sync"), "2 unrelated-remote");
}

#[test]
fn no_choice_drops_a_renamed_file_or_invents_a_name() {
    let (first, second) = pair();
    for (team, name, other) in [(&first, "a.csv", "x"), (&second, "b.csv", "x/in")] {
        team.git(&["mv", PRICES, name]);
        team.write(other, name);
        team.commit_all("Move");
    }
    first.ok("sync");
    assert_eq!(second.refusal("sync --mine a.csv --theirs b.csv --theirs x"), "2 bad-choice");
    assert_eq!(second.refusal("sync --mine a.csv --theirs a.csv"), "2 usage");
    assert_eq!(second.refusal("sync --mine nope"), "2 usage");
    second.ok("sync --theirs a.csv --theirs b.csv --theirs x");
    assert_eq!(second.git(&["diff", "--stat", &first.head(), "HEAD"]), "");
}

#[test]
fn what_crossed_without_a_conflict_is_pointed_out() {
    for (theirs, ours, remark) in [
        (
            "sp close SP-002 --next A --context a",
            "sp close SP-002 --next B --context b",
            "both closed SP-002",
        ),
        ("sp close SP-002", "sp send-back SP-002 --note Redo", "sent back and closed"),
        (
            "plan bump --file ../a.md --summary A",
            "plan bump --file ../b.md --summary B",
            "PLAN-v4 and PLAN-v3 were written independently",
        ),
    ] {
        let (first, second) = pair();
        first.write("../a.md", first.read("plans/PLAN-v2.md").replace("95%", "96%"));
        second.write("../b.md", first.read("plans/PLAN-v2.md").replace("95%", "97%"));
        first.ok(theirs);
        first.ok("sync");
        second.ok(ours);
        let remarks = second.ok("sync")["remarks"].to_string();
        assert!(remarks.contains(remark), "{remarks}");
    }
}

#[test]
fn a_choice_covers_the_clash_alone_and_a_leftover_marker_is_refused() {
    let lines = |changes: &[(u32, &str)]| -> String {
        let line = |at| {
            changes
                .iter()
                .find(|(own, _)| *own == at)
                .map_or(format!("line {at}\n"), |(_, text)| format!("{text}\n"))
        };
        (1..=40).map(line).collect()
    };
    let (first, second) = pair();
    first.write("a.txt", lines(&[]));
    first.commit_all("Add");
    converge(&first, &second);
    first.write("a.txt", lines(&[(10, "theirs"), (35, "also theirs")]));
    second.write("a.txt", lines(&[(10, "mine"), (22, "also mine")]));
    first.commit_all("Edit");
    second.commit_all("Edit");
    first.ok("sync");
    second.write("../a.txt", lines(&[(10, "mine\n=======\ntheirs")]));
    assert_eq!(second.refusal("sync --edited a.txt ../a.txt"), "2 bad-choice");
    second.ok("sync --mine a.txt");
    assert_eq!(
        second.read("a.txt"),
        lines(&[(10, "mine"), (22, "also mine"), (35, "also theirs")])
    );
}

#[test]
fn both_hear_of_a_send_back_that_crosses_a_close() {
    let (first, second) = pair();
    first.ok("sp close SP-002");
    second.ok("sp send-back SP-002 --note Recount");
    first.ok("sync");
    for team in [&second, &first] {
        let remarks = team.ok("sync")["remarks"].to_string();
        assert!(remarks.contains("SP-002") && remarks.contains("sent"), "{remarks}");
    }
    assert!(matches!(&first.findings()[..], [one] if one.starts_with("sent-back-and-closed")));
}

#[test]
fn a_settled_conflict_is_no_edit_after_a_close() {
    for choice in ["--mine", "--theirs"] {
        let (first, second) = pair();
        first.ok("sp close SP-002 --note Theirs");
        second.ok("sp close SP-002 --note Mine");
        first.ok("sync");
        second.ok(&format!("sync {choice} {READY}"));
        first.ok("sync");
        assert_eq!([first.findings(), second.findings()], [[""; 0]; 2], "{choice}");
    }
}
