//! Running an agent from a card.

use std::path::Path;

use baton_testkit::agents::ScriptedModel;
use baton_testkit::files::artifact;
use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::approvals::{PRICES, shop};
use crate::driver::Window;
use crate::{DIALOG, ask, card, card_in};

const RESULT: &str = "artifacts/SP-003/A-01-apply-log.md";

/// An agent that says what it plans, begins a tool call, and then works until it is stopped.
pub fn with_busy_agent(project: Sandbox) -> Sandbox {
    let plan = json!([
        { "content": "List the retired articles", "priority": "high", "status": "completed" },
        { "content": "Write a redirect for each", "priority": "high", "status": "in_progress" },
        { "content": "Check that each old address leads to a page", "priority": "high", "status": "pending" },
    ]);
    let updates = [
        json!({ "sessionUpdate": "plan", "entries": plan }),
        json!({ "sessionUpdate": "tool_call", "toolCallId": "1", "title": "Read the review of the billing articles", "status": "completed" }),
        json!({ "sessionUpdate": "agent_message_chunk", "content": { "type": "text", "text": "There are 25 retired articles. I will redirect each to the <h1> of its section." } }),
        json!({ "sessionUpdate": "tool_call", "toolCallId": "2", "title": "Write redirects.csv", "status": "in_progress" }),
    ];
    let lines = updates.map(|update| {
        format!("echo '{}'", json!({ "jsonrpc": "2.0", "method": "session/update", "params": { "sessionId": "s", "update": update } }))
    });
    let command = project.scripted_agent(&lines.join("; "));
    project.write(
        "../config/baton/agents.json",
        json!({ "commands": { "claude": command } }).to_string(),
    );
    project
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    run(window, "SP-010");
    at("run-with");
    window.submit(&[]);
    window.see("[data-entry=tool]", "Write redirects.csv");
    at("run");
    window.go_to("board");
    window.see(&card("SP-010"), "claude is working");
    at("board-with-agent");
    window.command("Set up agents");
    window.click("[data-agent=gemini] input");
    window.see("[data-saved]", "");
    at("set-up-gemini");
    window.click("[data-action=cancel]");
    window.click("[data-nav=settings]");
    window.click("[data-action=launchers]");
    window.see("[name=limit]", "");
    at("launchers");
}

fn run(window: &Window, id: &str) {
    window.go_to("board");
    window.click(&card(id));
    window.click("[data-action=run]");
    window.see("[data-field=agent]", "");
}

#[test]
fn the_real_gemini_takes_a_card_to_review_and_only_its_approved_write_is_made() {
    let project = shop();
    ask(&project, "policy set --needs-approval billing");
    let write = |path: &str, content: &str| {
        ("write_file", json!({ "file_path": path, "content": content }))
    };
    let model = ScriptedModel::serve(&[
        write(PRICES, "tea,4\n"),
        write(PRICES, "tea,9\n"),
        (
            "mcp_baton_artifact",
            json!({ "operation": "new", "stage_plan": "SP-003", "title": "Apply log", "lens": "apply-log" }),
        ),
        write(RESULT, &artifact(3)),
    ]);
    project.install_gemini(
        &model,
        &Path::new(env!("CARGO_BIN_EXE_baton-desktop")).with_file_name("baton"),
    );
    let window = Window::open(&project);
    run(&window, "SP-003");
    window.click_on("[data-field=agent] label", "Gemini CLI");
    window.submit(&[]);
    window.see("[data-run=waiting]", &format!("Change {PRICES}"));
    window.type_into("[name=say]", "Mind the vase");
    window.click("[data-action=say]");
    window.see("[data-entry=from-person]", "Mind the vase");
    window.click("[data-action=decide]");
    window.see("[data-line=added] ins", "4");
    assert_eq!(project.read(PRICES), "tea,3\n");
    window.click("[data-action=grant]");
    window.submit(&[("passphrase", "open sesame"), ("again", "open sesame")]);
    eventually("the approved write is made", || project.read(PRICES) == "tea,4\n");

    window.go_to("board");
    window.see(&card_in("SP-003", "in-progress"), "gemini is waiting for approval");
    window.go_to("approvals");
    window.see("[data-line=added] ins", "9");
    window.click("[data-action=reject]");
    window.see(DIALOG, "");
    window.submit(&[("note", "Too dear"), ("passphrase", "open sesame")]);
    window.go_to("board");
    window.click(&card_in("SP-003", "review"));
    window.click_on(".segmented button", "Agent");
    window.see("[data-run=finished]", "gemini has finished");
    window.see("[data-entry=message]", "I have finished.");
    assert_eq!(project.read(PRICES), "tea,4\n");
    assert!(["Too dear", "Mind the vase"].iter().all(|words| model.heard().contains(words)));

    window.click("[data-action=run-again]");
    window.submit(&[("message", "Count again")]);
    eventually("a fresh agent gets the review's note", || model.heard().contains("Count again"));
}

#[test]
fn a_lead_follows_an_agent_and_stops_it_and_a_closed_window_leaves_none_behind() {
    let project = with_busy_agent(Sandbox::project());
    let window = Window::open(&project);
    run(&window, "SP-003");
    window.submit(&[]);
    window.see("[data-entry=message]", "the <h1> of its section");
    window.see("[data-entry=step]", "Write a redirect for each");
    window.click("[data-action=stop-run]");
    window.see("[data-run=stopped]", "another agent can carry on");
    assert!(!project.is_agent_running());

    window.click("[data-action=run-again]");
    window.submit(&[]);
    window.see("[data-run=working]", "");
    window.see("[data-entry=tool]", "Write redirects.csv");
    assert!(project.is_agent_running());
    drop(window);
    eventually("the agent has ended", || !project.is_agent_running());
    let window = Window::open(&project);
    window.go_to("board");
    window.see(&card("SP-003"), "claude was interrupted");
}

#[test]
fn a_lead_copies_a_prompt_changes_an_agents_command_and_installs_the_command() {
    let project = Sandbox::project();
    let window = Window::open(&project);
    window.go_to("board");
    window.click(&card("SP-003"));
    window.click_on("main button", "More");
    window.click_on("[role=menuitem]", "Copy prompt");
    eventually("the clipboard has the brief", || {
        window.clipboard("UTF8_STRING").contains("Move 95% of the books")
    });

    window.click("[data-nav=settings]");
    window.click("[data-action=launchers]");
    window.retype("[name=command-goose]", "sh -c true");
    window.submit(&[]);
    run(&window, "SP-003");
    window.see("[data-field=agent]", "goose");
    window.click("[data-action=cancel]");

    window.command("Set up agents");
    window.see("[data-agent=codex]", "Not set up");
    // It is not offered on a computer that has the command already.
    if project.command("baton").arg("--version").output().is_err() {
        window.click("[data-action=put-on-path]");
        window.see(DIALOG, "not on the PATH yet");
        assert!(project.beside("home/.local/bin/baton").is_file());
    }
}
