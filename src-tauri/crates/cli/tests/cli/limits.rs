//! Large input is read at a cost in proportion to its size, or refused.

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::{Value, json};

use crate::released::client::McpClient;
use crate::team::Team;
use crate::{BATON, json_of};

fn capped(team: &Team, line: &str) -> (i32, Value) {
    let mut command = team.command("sh");
    command.args(["-c", &format!("ulimit -d 600000 && exec {BATON} {line} \"$@\""), "sh"]);
    json_of(command)
}

#[test]
fn files_past_the_limits_are_refused_under_a_memory_cap() {
    let team = Team(Sandbox::project());
    let huge = [
        PLANNED,
        HANDOFF,
        "artifacts/SP-001/A-02-x.md",
        "DECISION_LOG.md",
        ".ailang/state/sprints/sprint_x.json",
    ];
    for path in huge.iter().chain(&["artifacts/SP-001/rows.csv"]) {
        team.write(path, "");
        std::fs::File::options()
            .write(true)
            .open(team.path(path))
            .unwrap()
            .set_len(3 << 30)
            .unwrap();
    }
    team.write(".ailang/state/sprints/sprint_deep.json", "[".repeat(1 << 20));
    team.write("artifacts/SP-001/A-03-deep.md", "> - ".repeat(1 << 18));
    let findings = capped(&team, "check").1["findings"].take();
    for path in huge {
        let is_refused = |one: &serde_json::Value| {
            one["path"] == path && one["message"].to_string().contains("16 MiB")
        };
        assert!(findings.as_array().unwrap().iter().any(is_refused), "{path}: {findings}");
    }
    for (line, exit) in [
        ("sp list", 0),
        ("search shelf", 0),
        ("brief", 0),
        ("sp start SP-003", 1),
        ("decision add --title T", 2),
        ("verify DECISION_LOG.md", 2),
    ] {
        assert_eq!(capped(&team, line).0, exit, "{line}");
    }
}

#[test]
fn files_of_tiny_pieces_are_refused_with_their_name_and_the_limit() {
    let team = Team(Sandbox::project());
    let dense = [
        ("artifacts/SP-001/A-02-rows.md", format!("|a|b|\n|-|-|\n{}", "|1|a|\n".repeat(2_500_000))),
        ("artifacts/SP-001/A-03-list.md", "- a\n".repeat(1 << 20)),
        ("DECISION_LOG.md", "*a* ".repeat(1 << 20)),
        (
            ".ailang/state/sprints/sprint_x.json",
            format!("{{\"features\": [{}1]}}", "1,".repeat(7 << 20)),
        ),
        (
            "backlog/tasks/task-1 - x.md",
            format!("---\nid: task-1\nlabels: [{}a]\n---\n", "a,".repeat(1 << 21)),
        ),
    ];
    dense.iter().for_each(|(path, text)| team.write(path, text));
    team.write("backlog/config.yml", "project_name: x\n");
    let findings = capped(&team, "check").1["findings"].take();
    for (path, _) in dense {
        let is_refused =
            |one: &Value| one["path"] == path && one["message"].to_string().contains("1,000,000");
        assert!(findings.as_array().unwrap().iter().any(is_refused), "{path}: {findings}");
    }
    assert_eq!(capped(&team, "item list").0, 0);
}

#[test]
fn a_data_file_of_tiny_rows_is_read_as_far_as_memory_allows() {
    let team = Team(Sandbox::project());
    let wide: serde_json::Map<_, _> = (0..200).map(|at| (format!("c{at}"), json!(1))).collect();
    team.write(
        "artifacts/SP-002/rows.jsonl",
        format!("{}\n{}", json!(wide), "{}\n".repeat(4 << 20)),
    );
    team.write(
        "artifacts/SP-002/rows.csv",
        format!("id,a,b,c,d,e\n{}", "1,2,3,4,5,6\n".repeat(1 << 20)),
    );
    for name in ["rows.csv", "rows.jsonl"] {
        assert_eq!(capped(&team, &format!("artifact draw artifacts/SP-002/{name}")).0, 0, "{name}");
    }
}

#[test]
fn a_file_that_is_too_dense_to_parse_keeps_its_version() {
    let text = "1,2\n".repeat(600_000);
    let of_file = baton_core::formats::version::of_file;
    assert_eq!(of_file(text.replace('\n', "\r\n").as_bytes()), of_file(text.as_bytes()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs strace")]
fn a_list_does_not_read_a_proposals_unchanged_files_again_and_a_decision_does() {
    let team = Team::new();
    let id = team.id("propose --action Tidy --reason Mess --resource billing");
    // A file's times are trusted once they are two seconds old.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    team.ok("status");
    let opens_prices = |line: &str| {
        let mut traced = team.command("strace");
        traced.args(["-f", "-e", "trace=openat", "-o", "../trace", BATON]).args(line.split(' '));
        assert!(traced.env("BATON_NOW", crate::NOW).output().unwrap().status.success());
        team.read("../trace").contains("prices.csv")
    };
    assert!(!opens_prices("status"));
    assert!(opens_prices(&format!("approval grant {id} --key ../lena")));
    team.write(crate::team::PRICES, "tea,4\n");
    assert_eq!(team.state(&id), "stale");
}

#[test]
fn a_long_answer_comes_in_pages_that_add_up_to_all_of_it() {
    let team = Team(Sandbox::project());
    for number in 4..=170 {
        team.write(&format!("stage-plan/SP-{number:03}.md"), stage_plan(number, "More", "planned"));
    }
    let decisions =
        (0..400).map(|at| format!("## D{at} — Rule {at}\n\n**Decision:** Do “{at}” 価格.\n\n"));
    team.write("DECISION_LOG.md", decisions.collect::<String>().repeat(3));
    let mut client = McpClient::start(&team);
    for (tool, mut input, key, line) in [
        ("stage_plan", json!({ "operation": "list" }), "stage_plans", "sp list"),
        ("item", json!({ "operation": "list" }), "items", "item list"),
        ("decision", json!({ "operation": "list" }), "decisions", "decision list"),
        ("show", json!({ "path": "DECISION_LOG.md" }), "text", "show DECISION_LOG.md"),
    ] {
        let pieces = |part: &Value| match part.as_str() {
            Some(text) => text.chars().map(|one| json!(one)).collect(),
            None => part.as_array().unwrap().clone(),
        };
        let (mut all, mut pages) = (Vec::new(), 0);
        while pages == 0 || !input["offset"].is_null() {
            let reply = client.call(tool, &input);
            let (answer, text) =
                (&reply["structuredContent"], reply["content"][0]["text"].as_str().unwrap());
            assert!(text.len() < 46_000 && reply.to_string().len() < 100_000, "{line}");
            input["offset"] = answer["more"][0]["next_offset"].clone();
            assert_eq!(text.contains("Call again with “offset”"), !input["offset"].is_null());
            all.extend(pieces(&answer[key]));
            pages += 1;
        }
        assert!(pages > 1 && all == pieces(&team.ok(line)[key]), "{line}");
    }
    let done = client
        .call("stage_plan", &json!({ "operation": "list", "column": "done", "stage": "S-01" }));
    crate::contract::assert_holds(
        &done["structuredContent"]["stage_plans"],
        &json!([{ "id": "SP-001" }]),
    );
}

#[test]
fn a_request_that_cannot_be_read_gets_its_cause_and_the_session_goes_on() {
    let team = Team(Sandbox::project());
    let mut client = McpClient::start(&team);
    let call = |text: &str| {
        format!(
            r#"{{"method":"tools/call","params":{{"name":"search","arguments":{{"id":"x","text":"{text}"}}}},"jsonrpc":"2.0","id":41}}"#
        )
    };
    for (line, id, cause) in [
        (call(r"half \ud83d"), json!(41), "emoji"),
        (call(r"half \ude00 too"), json!(41), "emoji"),
        (call(&"x".repeat(17 << 20)), json!(41), "16 MiB"),
        (r#"{"jsonrpc":"2.0","id":"a","method":"ping",}"#.to_owned(), json!("a"), "trailing comma"),
        ("hello".to_owned(), Value::Null, "not valid JSON"),
    ] {
        let reply = client.exchange(&line);
        assert!(
            reply["id"] == id && reply["error"]["message"].as_str().unwrap().contains(cause),
            "{reply}"
        );
    }
    assert_eq!(client.call("search", &json!({ "text": "shelf" }))["isError"], false);
}
