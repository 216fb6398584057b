//! A cold agent: its brief, its MCP server, and the files that tell it of both.

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::{Value, json};

use crate::BATON;
use crate::team::Team;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Node")]
fn an_mcp_client_resumes_is_sent_back_mends_and_hands_off() {
    let team = Team(Sandbox::project());
    team.ok("sp close SP-002");
    team.write("TOOLS.md", "password: hunter22\n");
    std::fs::write(team.beside("outside.md"), artifact(9)).unwrap();
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/tests/mcp-client.mjs");
    let output = team.command("node").args([client, BATON]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(team.ok("sp show SP-003")["column"], "done");
    assert!(team.git(&["log", "--grep=close: Pack"]).contains("Baton-Actor: ada"));
}

fn brief(team: &Team, flags: &str) -> String {
    team.ok(&format!("brief {flags}"))["text"].as_str().unwrap().to_owned()
}

#[test]
fn the_brief_has_all_that_binds_an_agent_the_most_important_first() {
    let team = Team(Sandbox::project());
    team.write("MEMORY.md", "# Memory\n\nThe lift is slow.\n");
    team.write("TOOLS.md", "The door code is 4711.\n");
    let question = team.ok("blocker raise --title 'Which boxes?' --blocks SP-002")["path"].take();
    for line in [
        &format!("blocker answer {question} --text 'The small ones'"),
        "sp send-back SP-002 --note 'Count again'",
        &format!("comment {READY_ARTIFACT} --text 'B-24 is rare'"),
        "decision add --title 'No skips'",
        "decision add --title 'Old rule'",
        "decision retire 'Old rule'",
        "agent send ada --text 'The van is late'",
        "action begin mail_the_owner",
        "--as bob lease claim SP-003",
    ] {
        team.ok(line);
    }
    let (head, text) = (team.head(), brief(&team, "--as ada"));
    let places = [
        "Move 95% of the books",
        "`mail_the_owner`",
        "SP-002 Sort the shelf",
        "Count again",
        "B-24 is rare",
        "The small ones",
        "No skips",
        "The van is late",
        "Shelf 1 is dusty",
        "bob has reserved SP-003",
        "The lift is slow",
    ]
    .map(|words| text.find(words).unwrap_or_else(|| panic!("no {words} in {text}")));
    assert!(places.is_sorted(), "{text}");
    assert!(!text.contains("4711") && !text.contains("Old rule"), "{text}");
    assert_eq!(team.head(), head);
    assert!(brief(&team, "--as bob").contains("**SP-003 Pack the boxes**"));
}

#[test]
fn the_brief_keeps_to_any_budget_and_names_what_it_left_out() {
    let team = Team(Sandbox::project());
    team.replace(
        PLANNED,
        "## Outputs",
        &format!("## Context\n\nFirst this. {}\n\n## Outputs", "Ящик 箱. ".repeat(900)),
    );
    team.write("MEMORY.md", "- A long memory.\n".repeat(2000));
    team.ok("decision add --title 'No skips'");
    for budget in [0, 5, 30, 120, 399, 400, 1000, 3000] {
        let brief = team.ok(&format!("brief --budget {budget}"));
        let text = brief["text"].as_str().unwrap();
        let tokens = baton_core::formats::note::tokens(text);
        assert!(brief["tokens"] == tokens && tokens <= budget, "{budget}: {brief}");
        assert!(
            budget < 120 || (tokens > budget / 2 && text.contains("SP-003")),
            "{budget}: {text}"
        );
        assert!(budget < 30 || text.contains("Left out"), "{text}");
        assert!(
            budget < 1000 || (text.contains("First this.") && text.contains("No skips")),
            "{text}"
        );
        let last = brief["left_out"].as_array().unwrap().last().unwrap();
        assert_eq!(last["command"], "baton show MEMORY.md");
    }
    assert_eq!(team.ok("brief --budget 100000")["left_out"], json!([]));
}

const SETTINGS: &str = ".claude/settings.json";

#[test]
fn setting_agents_up_keeps_their_settings_and_twice_changes_nothing() {
    let team = Team(Sandbox::project());
    let hooks = "{\r\n\t\"model\": \"x\",\r\n\t\"hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{ \"hooks\": [] }";
    team.write(SETTINGS, format!("{hooks}\r\n\t\t]\r\n\t}}\r\n}}"));
    team.write(".mcp.json", r#"{"mcpServers": {"other": {"command": "o"}}}"#);
    team.write("CLAUDE.md", "\u{feff}# Ours\r\nKeep this.");
    team.commit_all("Our settings");
    assert_eq!(team.ok("setup-agents --dry-run")["files"].as_array().unwrap().len(), 6);
    assert_eq!(team.status(), "");
    team.ok("setup-agents");
    let read = |path| serde_json::from_str::<Value>(&team.read(path)).unwrap();
    assert!(
        team.read(SETTINGS).starts_with(hooks)
            && !team.read(SETTINGS).replace("\r\n", "").contains('\n')
    );
    let servers = json!({ "other": { "command": "o" }, "baton": { "type": "stdio", "command": "baton", "args": ["mcp"] } });
    assert_eq!(read(".mcp.json")["mcpServers"], servers);
    assert!(
        team.read("CLAUDE.md")
            .starts_with("\u{feff}# Ours\r\nKeep this.\r\n\r\n<!-- baton:begin -->\r\n")
    );
    assert!(!team.path("AGENTS.md").exists());
    assert_eq!(
        (team.ok("gate")["gates"].take(), team.ok("check")["findings"].take()),
        (json!([]), json!([]))
    );

    let hook = read(SETTINGS)["hooks"]["SessionStart"][1]["hooks"][0]["command"].take();
    let mut session = team.command("sh");
    session.args(["-c", &hook.as_str().unwrap().replacen("baton", BATON, 1)]);
    let printed = session.env("CLAUDE_PROJECT_DIR", &team.root).current_dir("/").output().unwrap();
    assert!(String::from_utf8_lossy(&printed.stdout).contains("Move 95% of the books"));

    team.write(".claude/skills/baton-check-inbox/SKILL.md", "Ours");
    let head = team.head();
    assert_eq!(team.ok("setup-agents")["files"], json!([]));
    assert_eq!(team.head(), head);
}

#[test]
fn settings_that_cannot_be_read_are_named_and_nothing_is_written() {
    for (path, text) in [
        (SETTINGS, "{,}"),
        (SETTINGS, r#"{"hooks": 3}"#),
        ("AGENTS.md", "<!-- baton:begin -->\nOurs"),
    ] {
        let team = Team(Sandbox::project());
        team.write(path, text);
        team.commit_all("Ours");
        let (exit, answer) = team.run("setup-agents");
        assert!(
            exit == 2 && answer["error"]["message"].as_str().unwrap().starts_with(path),
            "{answer}"
        );
        assert_eq!(team.status(), "");
    }
}

#[test]
fn every_command_that_agents_are_told_of_exists() {
    let team = Team(Sandbox::repository());
    team.ok("setup-agents");
    let texts = team.git(&["show", "--format=", "--", "*.md"]);
    let commands: Vec<_> =
        texts.split('`').filter_map(|code| code.strip_prefix("baton ")).collect();
    assert!(commands.len() > 20);
    for command in commands {
        let words = command.split(' ').take_while(|word| word.starts_with(char::is_lowercase));
        let help = team.command(BATON).args(words).arg("--help").output().unwrap();
        let help = String::from_utf8_lossy(&help.stdout);
        assert!(help.contains("Usage"), "{command}");
        assert!(
            command
                .split(' ')
                .filter(|word| word.starts_with("--"))
                .all(|flag| help.contains(flag)),
            "{command}"
        );
    }
}

#[test]
fn settings_that_were_kept_out_of_git_stay_out() {
    let team = Team(Sandbox::project());
    team.write(".mcp.json", r#"{"mcpServers": {"other": {"env": {"TOKEN": "t0ken"}}}}"#);
    assert!(
        team.ok("setup-agents")["remarks"][0]
            .as_str()
            .unwrap()
            .starts_with(".mcp.json has uncommitted")
    );
    assert!(team.read(".mcp.json").contains("baton") && team.status().trim() == "?? .mcp.json");
}

#[test]
fn the_brief_and_a_start_name_the_question_that_blocks_the_work() {
    let team = Team::new();
    team.ok("blocker raise --title 'Which tape?' --blocks SP-003");
    let brief = team.ok("brief --sp SP-003")["text"].to_string();
    assert!(brief.contains("It is waiting for an answer to:** Which tape?"), "{brief}");
    let remarks = &team.ok("sp start SP-003")["remarks"];
    assert_eq!(remarks[0], "This stage-plan is still waiting for an answer to “Which tape?”.");
}

#[test]
fn an_open_proposal_stays_in_the_brief_however_many_have_ended_since() {
    let team = Team::new();
    let at = |time: &str, line: &str| {
        let mut command = team.baton(line);
        command.env("BATON_NOW", format!("2026-05-04T{time}Z"));
        crate::json_of(command).1
    };
    team.ok("propose --action 'Paint the door' --reason Rust");
    for number in 0..30 {
        let id = at("11:01", &format!("propose --action Job-{number} --reason So"))["id"].take();
        at("11:01", &format!("approval grant {id} --key ../lena --expires 1m"));
    }
    let text = at("11:30", "brief")["text"].to_string();
    assert!(text.contains("Paint the door") && !text.contains("Job-"), "{text}");
}
