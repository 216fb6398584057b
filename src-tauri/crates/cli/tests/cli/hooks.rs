//! The hooks that hold an agent's own tools to the policy, and the files that install them.

use std::io::Write;
use std::process::{Child, Stdio};

use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};
use serde_json::{Value, json};

use crate::team::{PRICES, Team};

pub fn guarded() -> Team {
    let team = Team::new();
    team.ok("policy set --needs-approval billing --needs-approval 'command:git push'");
    team
}

/// The one request that waits.
pub fn pending(team: &Team) -> String {
    let mut id = None;
    eventually("a request waits", || {
        let all = team.ok("approval list")["requests"].take();
        let own = all.as_array().unwrap().iter().find(|one| one["kind"] == "proposal");
        id = own.map(|one| one["id"].as_str().unwrap().to_owned());
        id.is_some()
    });
    id.unwrap()
}

fn start(team: &Team, line: &str, input: &str) -> Child {
    let mut command = team.baton(&format!("hook {line}"));
    let mut hook = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    hook.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    hook
}

fn answer(hook: Child) -> Value {
    let output = hook.wait_with_output().unwrap();
    assert!(output.status.success());
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn call(tool: &str, input: Value) -> String {
    json!({ "tool_name": tool, "tool_input": input }).to_string()
}

fn write(path: &str, content: &str) -> String {
    call("write_file", json!({ "file_path": path, "content": content }))
}

fn shell(line: &str) -> String {
    call("run_shell_command", json!({ "command": line }))
}

/// The decision and its reason, or nothing.
fn verdict(team: &Team, input: &str) -> String {
    let answer = answer(start(team, "before-tool --agent gemini --timeout 0s", input));
    Vec::from_iter(["decision", "reason"].iter().filter_map(|key| answer[key].as_str())).join(": ")
}

#[test]
fn what_is_protected_is_denied_however_it_is_reached_and_all_else_passes() {
    let team = Team(Sandbox::project());
    team.ok("--as bob lease claim SP-003");
    team.ok("--as gemini lease claim SP-002");
    #[cfg(unix)]
    std::os::unix::fs::symlink("plans", team.path("link")).unwrap();
    let absolute = team.path("plans/PLAN-v2.md").display().to_string();
    for (input, reason) in [
        (write(&absolute, "x"), "baton plan bump"),
        #[cfg(unix)]
        (write("link/PLAN-v1.md", "x"), "agreed plan"),
        (write("src/../artifacts/SP-001/new.md", "x"), "SP-001 is closed"),
        (write(".baton/records/decision/a.json", "x"), "Baton's records"),
        (write(PLANNED, "x"), "bob has reserved"),
        (shell("cd plans && echo x >> PLAN-v2.md"), "agreed plan"),
        (shell("sudo sh -c 'rm -rf plans/'"), "agreed plan"),
        (
            shell("cd artifacts; cd $(git rev-parse --show-toplevel); cp /tmp/PLAN-v1.md plans"),
            "agreed plan",
        ),
        (shell("sed -i s/a/b/ stage-plan/SP-001*"), "SP-001 is closed"),
        (
            call(
                "apply_patch",
                json!({ "command": "*** Begin Patch\n*** Delete File: plans/PLAN-v1.md\n*** End Patch" }),
            ),
            "agreed plan",
        ),
    ] {
        let said = verdict(&team, &input);
        assert!(said.starts_with("deny") && said.contains(reason), "{input}: {said}");
    }
    assert_eq!(team.denials(&format!("write {PLANNED}")), json!(["fence"]));

    team.write("plans/PLAN-v3.md", "A draft");
    let head = team.head();
    for input in [
        write("src/new.rs", "x"),
        write(READY_ARTIFACT, "x"),
        write("plans/PLAN-v3.md", "x"),
        write("../elsewhere.txt", "x"),
        call("read_file", json!({ "file_path": "plans/PLAN-v2.md" })),
        shell("cat plans/PLAN-v2.md > copy.md 2>&1; cp plans/PLAN-v1.md ."),
        shell("cat > notes.md <<'END'\nrm plans/PLAN-v1.md\nEND"),
        shell("cp -r artifacts/SP-002/. .; (cd plans && ls); touch PLAN-v1.md"),
        "not JSON".to_owned(),
    ] {
        assert_eq!(verdict(&team, &input), "", "{input}");
    }
    assert_eq!(team.head(), head);
}

#[test]
fn a_guarded_write_waits_and_then_exactly_that_call_is_allowed_once() {
    let team = guarded();
    let edit =
        call("replace", json!({ "file_path": PRICES, "old_string": "3", "new_string": "4" }));
    assert!(verdict(&team, &edit).contains("no one has decided"));
    let id = pending(&team);
    assert!(team.read(&team.records("proposal")[0]).contains(r"-tea,3\n+tea,4"));
    let waiting = start(&team, "before-tool --agent gemini", &edit);
    team.ok(&format!("approval grant {id} --key ../lena --expires 1h"));
    assert_eq!(answer(waiting)["decision"], "allow");
    assert_eq!(team.records("proposal").len(), 1);

    assert!(verdict(&team, &edit).starts_with("deny"));
    team.write(PRICES, "tea,4\n");
    answer(start(&team, "after-tool --agent gemini", &edit));
    let trail = team.ok("audit")["actions"][0].take();
    assert_eq!(
        (&trail["outcome"], &trail["changed"]),
        (&json!("succeeded"), &json!([PRICES])),
        "{trail}"
    );

    assert!(verdict(&team, &write(PRICES, "tea,5\n")).starts_with("deny"));
    team.ok(&format!("approval grant {} --key ../lena --expires 1h", pending(&team)));
    assert!(verdict(&team, &write(PRICES, "tea,50\n")).starts_with("deny"));
    assert!(verdict(&team, &write(PRICES, "tea,5\n")).starts_with("allow"));
}

#[test]
fn a_guarded_command_is_denied_with_the_persons_note_even_if_the_config_is_deleted() {
    let team = guarded();
    team.remove(".baton");
    let push = shell("make && git -C . push origin main");
    assert!(verdict(&team, &push).starts_with("deny"));
    team.ok(&format!("approval reject {} --key ../lena --note 'Not on a Friday'", pending(&team)));
    assert!(verdict(&team, &push).contains("Not on a Friday"));
    assert_eq!(verdict(&team, &shell("git status; echo 'git push'")), "");
    assert_eq!(team.refusal("action run up -- git push"), "1 needs-approval");
}

#[test]
fn each_agent_is_denied_in_its_own_form_also_for_input_that_cannot_be_read() {
    let team = guarded();
    let for_copilot = json!({ "toolName": "create", "toolArgs": json!({ "path": PRICES, "file_text": "x" }).to_string() });
    for (agent, input, pointer) in [
        (
            "claude",
            call("Write", json!({ "file_path": PRICES, "content": "x" })),
            "/hookSpecificOutput/permissionDecision",
        ),
        (
            "codex",
            call("Bash", json!({ "command": "git push" })),
            "/hookSpecificOutput/permissionDecision",
        ),
        ("cursor", call("Delete", json!({ "path": PRICES })), "/permission"),
        ("copilot", for_copilot.to_string(), "/permissionDecision"),
        ("gemini", call("write_file", json!({ "content": "x" })), "/decision"),
    ] {
        for input in [input.as_str(), "", "[1]", "{\"tool_name\":"] {
            let answer =
                answer(start(&team, &format!("before-tool --agent {agent} --timeout 0s"), input));
            assert_eq!(answer.pointer(pointer), Some(&json!("deny")), "{agent}: {input}");
        }
    }
}

#[test]
fn an_agent_is_kept_from_ending_once_if_its_handoff_is_missing_or_its_evidence_fails() {
    let team = Team(Sandbox::project());
    let stop = |agent: &str, input: Value| {
        answer(start(&team, &format!("stop --agent {agent}"), &input.to_string()))
    };
    let first = || stop("claude", json!({ "stop_hook_active": false }));
    team.ok("--as claude lease claim SP-002");
    assert_eq!(first(), Value::Null);
    team.replace(READY, "- Shelf 2 is dusty.\n", "");
    team.replace(READY_ARTIFACT, "items: 4", "items: 9");
    let said = first().to_string();
    assert!(
        ["block", "SP-002 Sort the shelf has no handoff", "unaccounted for"]
            .iter()
            .all(|part| said.contains(part)),
        "{said}"
    );
    assert_eq!(stop("claude", json!({ "stop_hook_active": true })), Value::Null);
    let again = [(); 2].map(|()| {
        stop("claude", json!({ "session_id": "s", "stop_hook_active": false })).is_null()
    });
    assert_eq!(again, [false, true]);
    assert_eq!(stop("gemini", json!({ "stop_hook_active": false })), Value::Null);

    team.replace(PLANNED, "- Shelf 3 is dusty.\n", "");
    team.ok("--as copilot sp start SP-003");
    team.git(&["commit", "--amend", "--all", "--no-edit"]);
    assert_eq!(
        [(); 2].map(|()| stop("copilot", json!({}))["decision"].take()),
        [json!("block"), Value::Null]
    );
}

#[test]
fn every_agent_is_set_up_in_its_own_files_and_twice_changes_nothing() {
    let team = Team(Sandbox::project());
    let toml = "# Ours\r\nmodel = 'x'\r\n\r\n[mcp_servers.other]\r\ncommand = 'o'\r\n";
    team.write(".codex/config.toml", toml);
    team.write(".gemini/settings.json", r#"{"context": {"fileName": ["RULES.md"]}}"#);
    let earlier = json!([{ "hooks": [{ "type": "command", "command": "baton -C \"$CLAUDE_PROJECT_DIR\" brief --budget 2300" }] }]);
    team.write(
        ".claude/settings.json",
        json!({ "hooks": { "SessionStart": earlier } }).to_string(),
    );
    team.commit_all("Ours");
    let all = "setup-agents --for claude --for codex --for gemini --for cursor --for copilot";
    team.ok(all);
    assert_eq!((team.ok(all)["files"].take(), team.status()), (json!([]), String::new()));

    assert!(team.read(".codex/config.toml").starts_with(toml));
    for (path, part) in [
        (
            ".codex/config.toml",
            "[mcp_servers.baton]\r\ncommand = \"baton\"\r\nargs = [\"--as\", \"codex\", \"mcp\"]",
        ),
        (".codex/hooks.json", "baton hook before-tool --agent codex"),
        (".gemini/settings.json", "600000"),
        (".cursor/mcp.json", "\"cursor\""),
        (".cursor/hooks.json", "preToolUse"),
        (".github/hooks/baton.json", "baton hook stop --agent copilot --as claude"),
        ("RULES.md", "baton:begin"),
        ("CLAUDE.md", "baton:begin"),
        ("AGENTS.md", "baton:begin"),
    ] {
        assert!(team.read(path).contains(part), "{path}: {}", team.read(path));
    }
    let settings: Value = serde_json::from_str(&team.read(".claude/settings.json")).unwrap();
    let [hook] = &settings["hooks"]["SessionStart"].as_array().unwrap()[..] else {
        panic!("{settings}")
    };
    let line = hook["hooks"][0]["command"].as_str().unwrap().replacen("baton", crate::BATON, 1);
    let printed =
        team.command("sh").args(["-c", &line]).env_remove("CLAUDE_PROJECT_DIR").output().unwrap();
    assert!(String::from_utf8_lossy(&printed.stdout).contains("Move 95% of the books"));
}
