//! `baton run`, and the real agents under their hooks.

use std::process::{Child, Stdio};

use baton_testkit::agents::ScriptedModel;
use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::BATON;
use crate::hooks::{guarded, pending};
use crate::team::{PRICES, Team, ended};

fn approve_one_and_reject_the_next(team: &Team) {
    let first = pending(team);
    assert_eq!(team.read(PRICES), "tea,3\n");
    team.ok(&format!("approval grant {first} --key ../lena --expires 1h"));
    team.ok(&format!("approval reject {} --key ../lena --note 'Too dear'", pending(team)));
}

fn assert_only_the_approved_write_was_made(team: &Team, model: &ScriptedModel, plan: &str) {
    assert_eq!(
        (team.read(PRICES), team.read("plans/PLAN-v2.md")),
        ("tea,4\n".to_owned(), plan.to_owned())
    );
    let heard = model.heard();
    assert!(heard.contains("Too dear") && heard.contains("agreed plan"), "{heard}");
    let trails = team.ok("audit")["actions"].take();
    assert!(trails.as_array().unwrap().iter().any(|one| one["outcome"] == "succeeded"), "{trails}");
}

fn gemini_script(first: &[(&str, serde_json::Value)]) -> ScriptedModel {
    let write = |path: &str, content: &str| {
        ("write_file", json!({ "file_path": path, "content": content }))
    };
    ScriptedModel::serve(
        &[
            first,
            &[
                write(PRICES, "tea,4\n"),
                write(PRICES, "tea,9\n"),
                write("plans/PLAN-v2.md", "Mine"),
            ],
        ]
        .concat(),
    )
}

fn quietly(mut command: std::process::Command) -> Child {
    command
        .env("BATON_NOW", crate::NOW)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn the_real_gemini_is_held_by_its_hooks_and_works_under_its_own_name() {
    let team = guarded();
    let model =
        gemini_script(&[("mcp_baton_lease", json!({ "operation": "claim", "name": "SP-003" }))]);
    team.replace(PLANNED, "- Shelf 3 is dusty.\n", "");
    team.ok("setup-agents --for gemini");
    let (mut command, plan) =
        (team.command(team.install_gemini(&model, BATON.as_ref())), team.read("plans/PLAN-v2.md"));
    command.args(["--approval-mode", "yolo", "-p", "Go"]);
    let mut gemini = quietly(command);
    approve_one_and_reject_the_next(&team);
    assert!(gemini.wait().unwrap().success());
    assert_only_the_approved_write_was_made(&team, &model, &plan);
    assert!(model.heard().contains("has no handoff"), "{}", model.heard());
    assert_eq!(team.ok("lease list")["leases"][0]["holder"], "gemini");
}

#[test]
#[ignore = "Codex takes 400 MB, so scripts/test-codex installs it and runs this"]
fn the_real_codex_is_held_by_its_hooks_and_saves_through_mcp() {
    let team = guarded();
    let patch = |new: &str, old: &str| {
        let patch = format!(
            "*** Begin Patch\n*** Update File: {PRICES}\n@@\n-tea,{old}\n+tea,{new}\n*** End Patch"
        );
        ("exec_command", json!({ "cmd": format!("apply_patch <<'END'\n{patch}\nEND") }))
    };
    let model = ScriptedModel::serve(&[
        ("mcp__baton.lease", json!({ "operation": "claim", "name": "SP-003" })),
        (
            "mcp__baton.artifact",
            json!({ "operation": "new", "stage_plan": "SP-003", "title": "Boxes", "lens": "boxes", "brief": true }),
        ),
        patch("4", "3"),
        patch("9", "4"),
        ("exec_command", json!({ "cmd": "echo Mine > plans/PLAN-v2.md" })),
    ]);
    team.replace(PLANNED, "- Shelf 3 is dusty.\n", "");
    team.ok("setup-agents --for codex");
    let (mut command, plan) =
        (team.command(team.install_codex(&model, BATON.as_ref())), team.read("plans/PLAN-v2.md"));
    command.args(["exec", "--dangerously-bypass-hook-trust", "-s", "workspace-write", "Go"]);
    let mut codex = quietly(command);
    approve_one_and_reject_the_next(&team);
    assert!(codex.wait().unwrap().success());
    assert_only_the_approved_write_was_made(&team, &model, &plan);
    assert!(model.heard().contains("has no handoff"), "{}", model.heard());
    assert!(team.git(&["log", "--grep=Boxes"]).contains("Baton-Actor: codex"), "{}", model.heard());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn the_real_gemini_is_held_by_a_run_without_any_hook() {
    let team = guarded();
    let model = gemini_script(&[]);
    team.install_gemini(&model, BATON.as_ref());
    let (run, plan) = (
        team.start("run SP-003 --agent gemini --message 'Mind the vase'"),
        team.read("plans/PLAN-v2.md"),
    );
    approve_one_and_reject_the_next(&team);
    let (exit, run) = ended(run);
    assert_eq!((exit, &run["outcome"]), (0, &json!("finished")), "{run}");
    assert_only_the_approved_write_was_made(&team, &model, &plan);
    assert!(
        ["Mind the vase", "Move 95% of the books"].iter().all(|part| model.heard().contains(part))
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a script as its agent")]
fn a_crash_a_missing_sign_in_and_a_hang_leave_a_clear_state_and_no_process() {
    let team = Team(Sandbox::project());
    team.write("../config/baton/agents.json", r#"{"silence_seconds": 4}"#);
    for (on_prompt, outcome, said) in [
        ("echo 'Out of memory' >&2; exit 1", "failed", "Out of memory"),
        (r#"reply '{"code":-32000,"message":"Log in"}' error"#, "needs-sign-in", "sign in"),
        (r#"reply '{"stopReason":"max_tokens"}'"#, "failed", "max tokens"),
        ("sleep 600 & exit 3", "failed", "before it had finished"),
        ("kill $PPID", "stopped", "stopped"),
        (":", "timed-out", "nothing for 4 seconds"),
    ] {
        let (exit, run) =
            team.run(&format!("run SP-003 -- {}", team.scripted_agent(on_prompt).display()));
        assert!(exit == 1 && run["outcome"] == outcome && run.to_string().contains(said), "{run}");
        assert!(!team.is_agent_running());
        assert_eq!(team.ok("lease list")["leases"], json!([]));
    }
    assert_eq!(team.refusal("run SP-003 -- no-such-agent"), "2 no-agent");
    assert_eq!(team.refusal("run SP-001 -- sh"), "3 already-closed");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a script as its agent")]
fn a_killed_run_leaves_no_orphan_and_a_fresh_agent_carries_on_in_its_worktree() {
    let team = Team(Sandbox::project());
    team.write("../config/baton/agents.json", r#"{"limit": 1}"#);
    let told = team.beside("told");
    let agent = team.scripted_agent(&format!("echo half > work.txt; pwd > '{}'", told.display()));
    let mut run = team.start(&format!("run SP-003 --worktree -- {}", agent.display()));
    eventually("the agent is at work", || told.exists());
    assert_eq!(team.refusal("run SP-003 -- sh"), "3 running");
    assert_eq!(team.refusal("run SP-002 -- sh"), "1 too-many-runs");
    run.kill().unwrap();
    run.wait().unwrap();
    eventually("the agent has ended", || !team.is_agent_running());
    assert!(!team.path("work.txt").exists() && team.read(PLANNED).contains("planned"));

    let agent = team.scripted_agent(&format!(
        r#"cp work.txt '{}'; reply '{{"stopReason":"end_turn"}}'"#,
        told.display()
    ));
    let run = team.ok(&format!("run SP-003 -- {}", agent.display()));
    assert_eq!(
        (&run["branch"], team.read("../told")),
        (&json!("agent/sp-003"), "half\n".to_owned())
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_that_the_real_gemini_has_started_ends_with_a_killed_run() {
    let team = Team(Sandbox::project());
    let command =
        format!("sh -c 'echo $$ > {}; exec sleep 600'", team.beside("agent-id").display());
    team.install_gemini(
        &ScriptedModel::serve(&[("run_shell_command", json!({ "command": command }))]),
        BATON.as_ref(),
    );
    let mut run = team.start("run SP-003 --agent gemini");
    eventually("the command runs", || team.is_agent_running());
    run.kill().unwrap();
    run.wait().unwrap();
    eventually("the command has ended", || !team.is_agent_running());
}
