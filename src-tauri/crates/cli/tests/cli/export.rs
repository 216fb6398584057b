use baton_testkit::files::*;
use baton_testkit::{Sandbox, pdf_text};
use serde_json::json;

use crate::team::Team;

pub fn markdown(team: &Team, flags: &str) -> String {
    team.ok(&format!("export --out ../out.md {flags}"));
    team.read("../out.md")
}

/// What each of the three formats says.
pub fn every_format(team: &Team, flags: &str) -> [String; 3] {
    ["html", "pdf"]
        .iter()
        .for_each(|format| drop(team.ok(&format!("export --out ../out.{format} {flags}"))));
    [markdown(team, flags), team.read("../out.html"), pdf_text(&team.beside("out.pdf"))]
}

#[track_caller]
pub fn assert_says(text: &str, there: &[&str], absent: &[&str]) {
    there.iter().for_each(|words| assert!(text.contains(words), "no {words} in {text}"));
    absent.iter().for_each(|words| assert!(!text.contains(words), "{words} in {text}"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn every_format_says_the_same_and_names_its_commit() {
    let team = Team(Sandbox::project());
    let commit = format!("commit {} on main.", &team.head()[..10]);
    for text in every_format(&team, "--note 'Dear Kim'") {
        let there = [
            "Library move",
            "Dear Kim",
            "Move 95% of the books",
            "4 items: 3 keep, 1 drop",
            "SP-002 Sort the shelf",
            &commit,
        ];
        assert_says(&text, &there, &["uncommitted", "dusty"]);
    }
    assert_says(
        &pdf_text(&team.beside("out.pdf")),
        &["Page 1 of 1", "Stage-plans finished over time"],
        &[],
    );
    assert_says(&team.read("../out.html"), &["<svg"], &["<script", "://"]);
    assert_eq!(team.status(), "");
    team.replace(PLANNED, "Pack", "Fill");
    assert_says(
        &markdown(&team, "--audience colleague"),
        &["uncommitted work in 1 file", "Shelf 1 is dusty", "Timeline"],
        &[],
    );
    assert_says(
        &markdown(&team, "--sp SP-002"),
        &["Handoff of SP-002", "Shelf 2 is dusty", "4 items"],
        &["SP-001"],
    );
    assert_says(
        &markdown(&team, "--plan-diff"),
        &["PLAN-v1 to PLAN-v2", "<del>90%</del><ins>95%</ins>"],
        &["Every book"],
    );
}

#[test]
fn a_period_has_only_its_own_closes_but_every_problem() {
    let team = Team(Sandbox::project());
    let start = team.head();
    team.replace("artifacts/SP-001/A-01-apply-log.md", "items: 4", "items: 9");
    team.commit_all("An edit");
    assert_eq!(team.refusal("export --out ../out.md --since last-export"), "2 bad-period");
    markdown(&team, "");
    team.ok("sp close SP-002");
    for since in ["last-export", "2026-05-03", "'3 May 2026'", "SP-001", &start, "HEAD~1"] {
        let text = markdown(&team, &format!("--since {since}"));
        assert_says(&text, &["| SP-002", "5 items are unaccounted for"], &["| SP-001"]);
    }
    assert_says(
        &markdown(&team, "--since PLAN-v2"),
        &["| SP-002", "| SP-001"],
        &["Changes to the plan"],
    );
    team.ok("sp close SP-003 --force --reason 'No time'");
    assert_says(&markdown(&team, "--since SP-002"), &["| SP-003"], &["| SP-002"]);
    assert_says(
        &markdown(&team, "--since last-export"),
        &["Nothing was finished in this period", "did not pass all of its checks"],
        &["No time"],
    );
    for since in ["soon", "2027-01-01", "PLAN-v9", "'' --since=--all"] {
        assert!(team.refusal(&format!("export --out ../out.md --since {since}")).starts_with("2 "));
    }
}

#[test]
fn a_large_project_fits_two_pages_and_still_counts_each_problem() {
    let team = Team(Sandbox::project());
    for number in 10..200 {
        let status = if number % 2 == 0 { "done\n**Closed-at:** 2026-05-03" } else { "blocked" };
        team.write(
            &format!("stage-plan/SP-{number:03}-x.md"),
            stage_plan(number, "Count a shelf", status),
        );
        team.write(&format!("artifacts/SP-{number:03}/A-01-apply-log.md"), artifact(number));
    }
    assert_eq!(team.ok("export --out ../out.pdf")["pages"], 2);
    assert_says(&markdown(&team, ""), &["It is blocked.", "And 87 more."], &[]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn a_projects_text_stays_text_in_any_script() {
    let team = Team(Sandbox::project());
    let tricks = "<script>a()</script> #panic(1) $x$ @ref \" Полка 书架";
    team.replace(PLANNED, "Pack the boxes", tricks);
    let page = "## R\n\n<img src=x onerror=a()>\n\n![i](https://example.org/i.png) \\![j](https://example.org/j.png) [k](javascript:a())\n\n";
    team.write("artifacts/SP-002/A-02-x.md", format!("# X\n\n{page}{}deep\n", "> ".repeat(100)));
    team.write("artifacts/SP-002/broken.png", "no picture");
    let flags = "--attach artifacts/SP-002/A-02-x.md --attach artifacts/SP-002/broken.png --note '<b>#lorem(9)'";
    let [markdown, html, pdf] = every_format(&team, flags);
    assert_says(
        &markdown,
        &["&lt;script>", "Полка 书架"],
        &["<script", "<img", "<b>", " ![", "javascript"],
    );
    assert_says(
        &html,
        &["&lt;script&gt;", "Полка 书架"],
        &["<script", "<img src=x", "src=\"http", "<b>#", "javascript"],
    );
    assert_says(&pdf, &[tricks, "<b>#lorem(9)", "deep"], &[]);
    let notices = team.ok(&format!("export --out ../out.pdf {flags}"))["notices"].take();
    assert_eq!(
        notices,
        json!([
            "The picture artifacts/SP-002/broken.png cannot be read, so the PDF leaves it out."
        ])
    );
    let notices = team.ok("export --out ../out.pdf --note '\u{10FF01}'")["notices"].take();
    assert_says(notices[0].as_str().unwrap(), &["No font", "\u{10FF01}"], &[]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn nothing_private_is_exported_and_credentials_are_masked() {
    let team = Team(Sandbox::project());
    team.write(".gitignore", "artifacts/SP-002/A-02*\nMEMORY.md\n");
    team.write("MEMORY.md", "Zebra\n");
    team.write(
        "artifacts/SP-002/A-02-x.md",
        artifact(2).replace("Books of", "Zebra").replace("keep 3", "zebra 9"),
    );
    team.write("TOOLS.md", "# Zebra\n");
    team.write("workspace/raw/in.md", "# Zebra\n");
    team.write("workspace/raw/in.svg", "<svg>Zebra</svg>");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../TOOLS.md", team.path("artifacts/SP-002/A-03-y.md")).unwrap();
    let token = format!("ghp_{}", "a1".repeat(18));
    let secrets = format!(
        "{token}, **password:** `tr0ub4dor`, [db](https://u:s3same@example.org) ![p](../../workspace/raw/in.svg)\n\n| User | API key |\n|-|-|\n| kim | k3y-9f8e7d |\n"
    );
    team.replace(READY, "- Shelf 2 is dusty.", &secrets);
    team.replace(READY_ARTIFACT, "## Result", &format!("{secrets}\n## Result"));
    for flags in ["--audience colleague", "--audience agent --sp SP-002", "--sp SP-002"] {
        for text in every_format(&team, &format!("{flags} --attach {READY_ARTIFACT}")) {
            let absent = ["ebra", &token, "tr0ub4dor", "s3same", "9f8e7d", "data:image"];
            assert_says(
                &text,
                &["masked in 8 places", "leaves out 3 files", "not shared fails"],
                &absent,
            );
        }
    }
    for path in [
        "TOOLS.md",
        "workspace/raw/in.md",
        "artifacts/SP-002/A-02-x.md",
        "artifacts/SP-002/A-03-y.md",
    ] {
        assert_eq!(
            team.refusal(&format!("export --out ../out.md --attach {path}")),
            "2 not-attachable"
        );
    }
}

#[test]
fn an_export_replaces_no_state_and_a_dry_run_writes_nothing() {
    let team = Team(Sandbox::project());
    assert_eq!(team.refusal("export --out plans/PLAN-v1.md"), "2 state-file");
    assert_eq!(team.refusal("export --out report"), "2 usage");
    assert_eq!(team.refusal(&format!("export --out {READY}/x.md")), "2 disk");
    team.ok("export --out report --format pdf --dry-run");
    assert_eq!(team.status(), "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn an_attachment_loses_no_sentence_and_no_column() {
    let team = Team(Sandbox::project());
    team.write("artifacts/a.md", "# Findings\n\n**Verdict:** Do not ship.\n\n## More\n");
    let row = |cell: &str| Vec::from_iter((10..34).map(|at| format!("{cell}{at}"))).join(",");
    team.write("artifacts/wide.csv", format!("{}\n{}\n", row("column_name_"), row("1234567.")));
    for text in every_format(&team, "--attach artifacts/a.md --attach artifacts/wide.csv") {
        assert_says(&text, &["Do not ship.", "column_name_21", "1234567.33"], &[]);
    }
}

#[test]
#[cfg(unix)]
fn search_does_not_follow_a_link_to_the_tools_file() {
    let team = Team(Sandbox::project());
    team.write("TOOLS.md", "Zebra\n");
    std::os::unix::fs::symlink("../TOOLS.md", team.path("artifacts/link.md")).unwrap();
    assert_eq!(team.ok("search zebra")["total"], 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn a_web_address_is_a_clean_link_and_hebrew_runs_from_the_right() {
    let team = Team(Sandbox::project());
    let address = "https://example.org/a/rather/long/path_with_parts/index.html?q=1";
    let [_, html, text] = every_format(&team, &format!("--note 'See {address}.\nשלום Baton עולם'"));
    assert_says(
        &html,
        &[&format!("<a href=\"{address}\""), "dir=\"auto\" style=\"margin:8px 0\">שלום"],
        &[],
    );
    assert_says(&text, &[address], &["\u{200b}"]);
    let run = |program: &str, args: &[&str]| {
        String::from_utf8(team.command(program).args(args).output().unwrap().stdout).unwrap()
    };
    assert_says(&run("pdfinfo", &["-url", "../out.pdf"]), &[&format!("{address}\n")], &[]);
    let boxes = run("pdftotext", &["-bbox", "../out.pdf", "-"]);
    let left_edge = |letter: char| -> f64 {
        boxes
            .lines()
            .find(|line| line.contains(letter))
            .unwrap()
            .split('"')
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(left_edge('ש') > left_edge('ע'), "{boxes}");
}

#[test]
fn a_name_from_a_dialog_gets_its_ending_and_replaces_no_other_file() {
    let sandbox = Sandbox::repository();
    sandbox.write("taken.pdf", "");
    for (chosen, written) in
        [("a", "a.pdf"), ("a.PDF", "a.PDF"), ("v1.2", "v1.2.pdf"), ("taken", "taken-2.pdf")]
    {
        assert_eq!(baton_export::Format::Pdf.complete(sandbox.path(chosen)), sandbox.path(written));
    }
}
