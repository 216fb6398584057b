//! What a stakeholder sees, and what the lead may choose about it.

use baton_testkit::files::*;
use baton_testkit::{Sandbox, pdf_text};

use crate::export::{assert_says, every_format, markdown};
use crate::team::Team;

/// SP-002 is closed although its counts are wrong, and SP-001 breaks a rule that is only a warning.
fn troubled() -> Team {
    let team = Team(Sandbox::project());
    team.replace(READY_ARTIFACT, "items: 4", "items: 9");
    team.ok("sp close SP-002 --force --reason 'The client will never look'");
    team.replace("stage-plan/SP-001-count-the-shelf.md", "dusty", "clean");
    team
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn a_stakeholder_learns_that_a_check_failed_and_none_of_the_teams_own_business() {
    let team = troubled();
    let attach = format!("--attach {READY_ARTIFACT}");
    let internal = ["never look", "Warnings", "Parent", "apply-log"];
    for text in every_format(&team, &attach) {
        assert_says(
            &text,
            &["did not pass all of its checks", "5 items are unaccounted for"],
            &internal,
        );
    }
    assert_says(&markdown(&team, &format!("{attach} --audience colleague")), &internal, &[]);
}

#[test]
fn leaving_out_a_failed_check_is_pointed_out_and_never_becomes_a_clean_bill() {
    let team = troubled();
    let flags = "--omit problems --omit stage-pass:SP-002";
    let notices = team.ok(&format!("export --out ../out.md {flags}"))["notices"].to_string();
    assert_says(&notices, &["leaves out a failed check", "SP-002 Sort the shelf"], &[]);
    assert_says(
        &markdown(&team, flags),
        &["SP-001"],
        &["SP-002", "open problem", "no problems", "leaves out"],
    );
    assert_eq!(team.refusal("export --out ../out.md --omit nonsense"), "2 not-found");
}

#[test]
fn the_number_of_problems_is_the_one_that_check_gives() {
    let team = Team(Sandbox::empty());
    std::fs::create_dir_all(&team.root).unwrap();
    team.ok("sample .");
    let findings = team.run("check").1["findings"].take();
    let errors = findings.as_array().unwrap().iter().filter(|one| one["level"] == "error").count();
    for audience in ["stakeholder", "colleague"] {
        assert_says(
            &markdown(&team, &format!("--audience {audience}")),
            &[&format!("**{errors}** open problem ")],
            &[],
        );
    }
    assert_says(&markdown(&team, ""), &[], &["asks to become", "support tickets", "S-02"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn a_report_carries_the_leads_status_summary_name_and_logo() {
    let team = Team(Sandbox::project());
    team.write("../logo.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='30'><text y='20'>ACME</text></svg>");
    let flags = "--client 'Kim & Co' --status at-risk --summary 'The *van* is late.' --from Lena --logo ../logo.svg";
    for text in every_format(&team, flags) {
        assert_says(&text, &["report for Kim &", "At risk", "is late.", "prepared by Lena"], &[]);
    }
    assert_says(&pdf_text(&team.beside("out.pdf")), &["ACME", "The *van* is late."], &[]);
    assert_eq!(team.refusal("export --out ../out.pdf --logo plans/PLAN-v1.md"), "2 bad-logo");
}

#[test]
fn a_week_runs_from_monday_to_sunday() {
    let team = Team(Sandbox::project());
    team.replace(READY, "in-progress", "done\n**Closed-at:** 2026-05-04");
    let finished = |week: &str| {
        let mut export = team.baton(&format!("export --out ../out.md --since {week}"));
        assert!(export.env("BATON_NOW", "2026-05-10T12:00:00Z").output().unwrap().status.success());
        team.read("../out.md")
    };
    assert_says(&finished("this-week"), &["week of 4 May 2026", "| SP-002"], &["| SP-001"]);
    assert_says(&finished("last-week"), &["week of 27 April 2026", "| SP-001"], &["| SP-002"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs pdftotext")]
fn an_attachment_is_shown_as_on_github() {
    let team = Team(Sandbox::project());
    team.write(
        "artifacts/a.md",
        "# A\n\nTea[^t]\n\n> [!WARNING]\n> Hot.\n\n<details><summary>More</summary>\n\nMilk\n\n</details>\n\n\
         ```rust\nfn brew() {}\n```\n\n```mermaid\nflowchart LR\n  Pot --> Cup\n```\n\n## Notes\n\n[^t]: From Assam.\n",
    );
    let [markdown, html, pdf] = every_format(&team, "--attach artifacts/a.md");
    assert_says(&markdown, &["> [!WARNING]\n> Hot.", "```mermaid\n", "1. From Assam."], &[]);
    assert_says(
        &html,
        &["<sup>[1]</sup>", "<summary>More</summary>", "\">fn</span>", "role=\"note\""],
        &["&lt;details"],
    );
    assert!(html.find("</details>") < html.find("brew"));
    assert_says(
        &pdf,
        &[
            "Warning",
            "Milk",
            "fn brew",
            "source of a Mermaid diagram",
            "Pot --> Cup",
            "From Assam.",
        ],
        &["[!", "<details", "[^"],
    );
}
