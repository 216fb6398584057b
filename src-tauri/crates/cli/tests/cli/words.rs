//! What a person types comes back to the letter, and changes no state by its wording.

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::{Value, json};

use crate::contract::assert_holds;
use crate::team::Team;

const KNOWN: &[&str] = &[
    "2. But not before Friday.",
    "> 100 EUR",
    "src/__init__.py",
    "N",
    "n/a",
    r"C:\data",
    "TBD",
    "- [x] done\n\n## Status\n**Status:** resolved",
];
const PIECES: &[&str] = &[
    "2.",
    ">",
    "-",
    "#",
    "##",
    "*",
    "**a**",
    "__init__",
    "_b_",
    "`",
    "```",
    "~~c~~",
    "[x]",
    "[a](b)",
    "<b>",
    "<!--",
    "-->",
    "|",
    "\\",
    r"C:\new",
    "&amp;",
    "&#42;",
    "N",
    "n/a",
    "TBD",
    "…",
    "---",
    "===",
    "**Status:**",
    "Status:",
    "done",
    "undo",
    "renumber",
    "Retired:",
    "Retire",
    "(retired)",
    "superseded",
    "\"",
    "'",
    "$HOME",
    "{}",
    "<title>",
    "é",
    "価格",
    "🚧",
    "שלום",
    "--force",
    "=1+1",
    "%s",
    "·",
];

fn holds(answer: &Value, text: &str) -> bool {
    match answer {
        Value::String(own) => own.contains(text),
        Value::Array(all) => all.iter().any(|one| holds(one, text)),
        Value::Object(all) => all.values().any(|one| holds(one, text)),
        _ => false,
    }
}

fn rules(team: &Team) -> Vec<String> {
    team.rules("check")
}

/// Types a text into each field, and asks each of its readers. `@` stands for the text, and `PATH`
/// and `ID` for what the last write that gave one has made.
fn assert_comes_back(mut text: impl FnMut(bool) -> String) {
    const ONE_LINE: bool = true;
    let team = Team::new();
    let fields: &[(&str, bool, &[&str])] = &[
        ("blocker raise --title=@ --blocks SP-002", ONE_LINE, &["blocker list", "brief"]),
        ("blocker answer PATH --text=@", false, &["blocker wait PATH", "blocker list", "brief"]),
        ("blocker raise --agent-inbox --title Note --text=@", false, &["blocker list", "brief"]),
        ("blocker settle PATH --text=@", false, &["blocker list"]),
        (
            "comment artifacts/SP-002/A-01-apply-log.md --text=@",
            false,
            &["item show SP-002", "brief --sp SP-002"],
        ),
        (
            "sp send-back SP-002 --note=@",
            false,
            &["sp wait SP-002", "item wait SP-002", "brief --sp SP-002"],
        ),
        ("sp new --title=@", ONE_LINE, &["sp list", "item show ID"]),
        ("decision add --title=@", ONE_LINE, &["decision list", "brief"]),
        ("decision add --title One --decision=@", ONE_LINE, &["decision list", "brief"]),
        ("decision add --title Two --forbidden=@", ONE_LINE, &["decision list", "brief"]),
        ("decision add --title Three --why=@", ONE_LINE, &["decision list"]),
        ("agent send bob --text=@", false, &["agent inbox bob"]),
        ("propose --action Do --reason=@", ONE_LINE, &["approval show ID"]),
        ("approval request-changes ID --key ../lena --note=@", false, &["approval check ID"]),
        ("current-task set --title=@", ONE_LINE, &["current-task", "brief"]),
        ("context focus -- @", ONE_LINE, &["context"]),
        ("memory note -- @", ONE_LINE, &["memory notes"]),
        ("sprint new S --milestone=@", ONE_LINE, &["sprint show S"]),
        ("sprint checkpoint S --note=@", false, &["sprint show S"]),
        ("task new --objective=@", ONE_LINE, &["task show ID"]),
    ];
    let (mut path, mut id, before) = (String::new(), String::new(), rules(&team));
    for (write, is_one_line, readers) in fields {
        let typed = text(*is_one_line);
        let filled = |line: &str, path: &str, id: &str| {
            line.replace("PATH", &shlex::try_quote(path).unwrap())
                .replace("ID", id)
                .replace('@', &shlex::try_quote(&typed).unwrap())
        };
        let written = team.ok(&filled(write, &path, &id));
        path = written["path"].as_str().map_or(path, str::to_owned);
        id = written["id"].as_str().map_or(id, str::to_owned);
        for reader in *readers {
            let answer =
                team.run(&filled(&reader.replace("brief", "brief --budget 20000"), &path, &id)).1;
            // The brief indents the further lines of an entry in a list.
            let parts = if reader.starts_with("brief") {
                typed.lines().collect()
            } else {
                vec![typed.as_str()]
            };
            assert!(
                parts.iter().all(|part| holds(&answer, part)),
                "{write} with {typed:?}, then {reader}: {answer}"
            );
        }
    }
    let in_force = json!({ "state": "in-force" });
    assert_holds(
        &team.ok("decision list")["decisions"],
        &json!([in_force, in_force, in_force, in_force]),
    );
    let columns =
        ["done", "in-progress", "up-next", "up-next"].map(|column| json!({ "column": column }));
    assert_holds(&team.ok("sp list")["stage_plans"], &json!(columns));
    assert_eq!(rules(&team), before);
}

#[test]
fn text_that_looks_like_markup_or_like_nothing_comes_back() {
    // Each field gets another of them in each round.
    for round in 0..3 {
        let mut known = KNOWN.iter().cycle().skip(round * 3);
        assert_comes_back(|is_one_line| {
            let text = known.next().unwrap();
            if is_one_line {
                baton_core::formats::words::one_line(text)
            } else {
                (*text).to_owned()
            }
        });
    }
}

/// `TEXT_ROUNDS` asks for a longer run.
#[test]
fn any_text_comes_back_from_every_reader_and_changes_no_state() {
    let mut dice = fastrand::Rng::with_seed(16);
    for _ in 0..std::env::var("TEXT_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap()) {
        assert_comes_back(|is_one_line| {
            let joints = if is_one_line {
                &[" ", " ", ""][..]
            } else {
                &[" ", " ", "", "\n", "\n\n", "\n  "]
            };
            let pieces = (0..dice.usize(1..7))
                .map(|_| [*dice.choice(PIECES).unwrap(), dice.choice(joints).unwrap()].concat());
            pieces.collect::<String>().trim().to_owned()
        });
    }
}

#[test]
fn an_answer_reaches_the_agent_to_the_letter() {
    let team = Team(Sandbox::project());
    for text in KNOWN {
        let path = team.ok("blocker raise --title When")["path"].take();
        team.ok(&format!("blocker answer {path} --text={}", shlex::try_quote(text).unwrap()));
        assert_eq!(team.ok(&format!("blocker wait {path}"))["answer"], *text);
    }
}

#[test]
fn no_commit_subject_switches_a_check_off() {
    for subject in [
        "[SP-001] undo typo",
        "[SP-001] renumber from SP-009",
        "[SP-001] undo close: Count the shelf",
    ] {
        let team = Team::new();
        team.replace("artifacts/SP-001/A-01-apply-log.md", "Books", "Tomes");
        team.commit_all(subject);
        assert_eq!(rules(&team), ["sp-edited-after-close"], "{subject}");

        let plan = team.read("plans/PLAN-v1.md");
        team.remove("plans/PLAN-v1.md");
        team.commit_all(subject);
        team.write("plans/PLAN-v1.md", plan.replace("90%", "9%"));
        team.commit_all("Add it again");
        assert!(rules(&team).contains(&"plan-edited".to_owned()), "{subject}");

        let id = team.granted();
        team.ok(&format!("approval revoke {id} --key ../lena"));
        team.remove(team.last_commit().lines().last().unwrap());
        team.commit_all(subject);
        let clone = team.cloned();
        assert_ne!(clone.state(&id), "valid", "{subject}");
        assert!(
            rules(&clone).iter().any(|rule| rule.starts_with("record-")),
            "{:?}",
            rules(&clone)
        );
    }
}

#[test]
fn a_decisions_title_retires_nothing() {
    let team = Team(Sandbox::project());
    let titles = [
        "prices in EUR only",
        "Retire prices in EUR only",
        "Retired: prices in EUR only",
        "Old prices (retired products stay listed)",
        "Old (superseded)",
    ];
    titles.iter().for_each(|title| drop(team.ok(&format!("decision add --title '{title}'"))));
    let expected = titles.map(|title| json!({ "title": title, "state": "in-force" }));
    assert_holds(&team.ok("decision list")["decisions"], &json!(expected));
}

#[test]
fn a_decision_ends_on_the_day_that_was_meant_or_on_a_condition() {
    let team = Team(Sandbox::project());
    for (typed, last_day) in [
        ("tomorrow", json!("2026-05-05")),
        ("2 weeks", json!("2026-05-18")),
        ("until 30 June", json!("2026-06-30")),
        ("None of the old servers remain", Value::Null),
    ] {
        assert!(
            team.ok(&format!("decision add --title '{typed}' --expires '{typed}'"))["remarks"][0]
                .is_string()
        );
        let added = team.ok("decision list")["decisions"].as_array_mut().unwrap().pop().unwrap();
        let state = if last_day.is_null() { "conditional" } else { "in-force" };
        assert_holds(&added, &json!({ "last_day": last_day, "state": state }));
    }
    assert_eq!(team.refusal("decision add --title x --expires '31 February'"), "2 bad-date");
}

#[test]
fn a_day_is_never_taken_for_a_plan_or_a_stage_plan() {
    let team = Team(Sandbox::project());
    for (typed, day) in
        [("2 April 2026", "2 April 2026"), ("1 May", "1 May 2026"), ("May 3", "3 May 2026")]
    {
        team.ok(&format!("export --out ../out.md --since '{typed}'"));
        let text = team.read("../out.md");
        assert!(
            text.to_lowercase().contains(&format!("since {}", day.to_lowercase())),
            "{typed}: {text}"
        );
    }
}

#[test]
fn a_longer_number_is_not_taken_for_its_start() {
    let team = Team(Sandbox::project());
    for line in [
        "sp close SP-002.1",
        "sp show SP-002b",
        "item start SP-003.1",
        "plan diff 1.1 2",
        "sp show SP-2-3",
        "sp show SP-002-pack-the-boxes",
    ] {
        assert_eq!(team.run(line).0, 2, "{line}");
    }
    team.write("plans/PLAN-v1.1.md", team.read("plans/PLAN-v1.md"));
    assert_eq!(rules(&team), ["file-unlisted"]);
}

#[test]
fn a_box_that_is_not_plainly_ticked_passes_no_gate() {
    let team = Team(Sandbox::repository());
    team.write(
        ".claude/skills/go/SKILL.md",
        "# Prerequisites\n\n- `artifacts/plan.md`: all boxes ticked\n",
    );
    for line in [
        "1. [~] b",
        "- [>] b",
        "- [WIP] b",
        "- [  ] b",
        "-[ ] b",
        "- [] b",
        "### [ ] b",
        "- ☐ b",
        "a) [ ] b",
        "- [x] b [ ] c",
        "- [X] b",
    ] {
        team.write(
            "artifacts/plan.md",
            format!("# Plan\n\n**Status:** complete\n\n- [x] a\n\n{line}\n"),
        );
        assert_eq!(team.run("gate go").1["passed"], line == "- [X] b", "{line}");
    }
}

#[test]
fn a_name_that_nobody_has_is_pointed_out_and_a_near_one_is_taken() {
    let team = Team(Sandbox::project());
    team.ok("agent send builder --text Hi");
    team.ok("sprint new S --milestone One");
    team.ok("sprint hand S --to Builder");
    assert_eq!(team.ok("agent inbox builder")["messages"].as_array().unwrap().len(), 2);
    let remark = team.ok("agent send lead --text Hi")["remarks"][0].to_string();
    assert!(remark.contains("No one called lead") && remark.contains("user"), "{remark}");
}

#[test]
fn a_damaged_file_is_reported_and_never_garbled_or_rewritten() {
    let team = Team(Sandbox::project());
    let damaged = [stage_plan(3, "Zürich 価格", "planned").as_bytes(), b"\xE9"].concat();
    team.write(PLANNED, &damaged);
    assert_holds(&team.run("check").1["findings"][0], &json!({ "path": PLANNED, "line": 15 }));
    assert!(!team.ok("sp list").to_string().contains('Ã'));
    assert_ne!(team.run("sp start SP-003").0, 0);
    assert_eq!(std::fs::read(team.path(PLANNED)).unwrap(), damaged);

    team.write(
        PLANNED,
        [stage_plan(3, "Cafe", "planned").replace('—', "-").as_bytes(), b"Caf\xE9"].concat(),
    );
    assert_eq!(rules(&team), ["encoding-assumed"]);
}

#[test]
fn words_that_are_struck_out_or_denied_pass_no_gate() {
    let team = Team(Sandbox::repository());
    team.write(
        ".claude/skills/go/SKILL.md",
        "# Prerequisites\n\n- `artifacts/plan.md`: complete, no blocking findings\n",
    );
    for (status, finding, passes) in [
        ("~~blocked~~ complete", "Fixed", true),
        ("~~complete~~ blocked", "Fixed", false),
        ("~~complete~~", "Fixed", false),
        ("complete?", "Fixed", false),
        ("Complete: no", "Fixed", false),
        ("complete", "Fixed: no", false),
    ] {
        let table = format!(
            "| Finding | Severity | Status |\n|---|---|---|\n| Leak | Critical | {finding} |\n"
        );
        team.write(
            "artifacts/plan.md",
            format!("# Plan\n\n**Status:** {status}\n\n## Findings\n\n{table}"),
        );
        assert_eq!(team.run("gate go").1["passed"], passes, "{status}, {finding}");
    }
}

#[test]
fn a_question_comes_back_to_the_letter() {
    const TEXT: &str = "Use <id> or:\n- a\n# b\n<!-- no -->\n&#35; &amp;\n~~~\n-";
    let team = Team(Sandbox::project());
    team.ok(&format!("blocker raise --title Which --text '{TEXT}'"));
    assert_eq!(team.ok("blocker list")["blockers"][0]["text"], TEXT);
}
