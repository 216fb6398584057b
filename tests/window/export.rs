use baton_testkit::{eventually, pdf_text};

use crate::driver::Window;
use crate::{DIALOG, TOASTS, card, sample};

const PREVIEW: &str = "[data-preview]";

#[test]
fn a_lead_exports_a_report_as_a_pdf_and_copies_it() {
    let project = sample();
    let window = Window::open(&project);
    window.click("[data-action=export]");
    window.see(PREVIEW, "SP-001 List every article");
    window.click("[data-field=period] button");
    window.click_on("[role=option]", "PLAN-v2");
    window.see(PREVIEW, "since PLAN-v2");
    window.type_into("[name=summary]", "Dear Maya, all is on its way.");
    window.click("[data-action=attach]");
    window.see(DIALOG, "SP-008");
    window.type_into(&format!("{DIALOG} [name=words]"), "SP-007 verdicts");
    window.click("[data-path='artifacts/SP-007/A-01-review.md']");
    window.click("[data-action=cancel]");
    window.see(PREVIEW, "Attachment: SP-007");
    window.see(PREVIEW, "Dear Maya, all is on its way.");

    let file = project.beside("report.pdf");
    window.click("[data-action=save-pdf]");
    window.answer_system_dialog("Save the export", file.to_str().unwrap());
    window.see(TOASTS, "report.pdf");
    let text = pdf_text(&file);
    for words in [
        "Dear Maya",
        "Move or retire 98%",
        "110 items: 62 keep",
        "6 articles are unaccounted for",
        "H-300",
        "Page 2 of",
    ] {
        assert!(text.contains(words), "no {words} in {text}");
    }
    assert!(!text.contains("SP-001 List every article") && text.contains(&project.head()[..10]));

    window.click("[data-field=period] button");
    window.click_on("[role=option]", "the last export");
    window.see(PREVIEW, "since the last report");
    window.click("[data-action=copy]");
    window.see(TOASTS, "is copied");
    eventually("the clipboard has rich text", || {
        window.clipboard("text/html").contains(">Help centre move</h1>")
    });
    assert!(window.clipboard("UTF8_STRING").starts_with("# Help centre move"));
    assert_eq!(project.status(), "");
}

#[test]
fn a_handoff_and_a_plan_diff_are_exported_from_their_pages_and_agents_are_set_up() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("plans");
    window.click("[data-action=export]");
    window.see(&format!("{PREVIEW} ins"), "98%");
    window.go_to("board");
    window.click(&card("SP-006"));
    window.click_on("header button", "More");
    window.click_on("[role=menuitem]", "Export");
    window.see(PREVIEW, "Most rewrites are small");

    for is_done in [false, true] {
        window.go_to("overview");
        window.click_on("header button", "Actions");
        window.click_on("[role=menuitem]", "Set up agents");
        if is_done {
            return window.see(DIALOG, "Everything is already set up");
        }
        window.see("[data-agent=claude]", "Not set up");
        // It is ticked already on a computer that has Claude Code.
        if window.texts("[data-agent=claude] :checked").is_empty() {
            window.click("[data-agent=claude] input");
        }
        window.click("[data-saved='.mcp.json'] summary");
        window.see("[data-saved='.mcp.json']", "mcpServers");
        window.submit(&[]);
        assert!(project.read(".claude/settings.json").contains("SessionStart"));
    }
}
