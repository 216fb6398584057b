//! Every screen, tab and selection has a URL.

use baton_testkit::Sandbox;
use baton_testkit::files::stage_plan;
use serde_json::json;

use crate::driver::Window;
use crate::{card, sample};

const BACK: &str = "nav [aria-label^=Back]";
const FORWARD: &str = "nav [aria-label^=Forward]";
const TAB: &str = ".segmented [aria-pressed=true]";

impl Window {
    fn url(&self) -> String {
        let url = self.run("return location.pathname + location.search", json!(null));
        url.as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn see_url(&self, start: &str) {
        self.wait(&format!("a URL that starts with {start}"), || self.url().starts_with(start));
    }

    /// Loads the page anew at the link to a file, as a browser's address bar would.
    fn visit_file(&self, path: &str) {
        let script = "history.pushState(null, '', '/files/' + arguments[0].split('/').map(encodeURIComponent).join('/'))";
        self.run(script, json!(path));
        self.reload();
    }

    #[track_caller]
    pub fn see_across_reload(&self, selector: &str, text: &str) {
        self.see(selector, text);
        let url = self.url();
        self.reload();
        self.see(selector, text);
        assert_eq!(self.url(), url);
    }
}

#[test]
fn deep_urls_survive_a_reload_and_so_do_back_and_forward() {
    let project = sample();
    let window = Window::open(&project);
    window.see(&format!("{BACK}:disabled"), "");
    window.go_to("board");
    window.click(&card("SP-009"));
    window.see_url("/stage-plans/SP-009");
    window.click_on(".segmented button", "Source");
    window.see_across_reload(TAB, "Source");
    window.see("[data-nav=board][aria-current]", "");

    window.go_to("approvals");
    window.see_url("/approvals?kind=");
    window.click_on(".segmented button", "History");
    window.see_url("/approvals/history?item=");
    let other = "[data-proposal][aria-pressed=false]";
    window.see(other, "");
    let title = window.texts(other).remove(0);
    window.click(other);
    window.see_across_reload("[data-proposal][aria-pressed=true]", &title);
    window.see(TAB, "History");

    // The redirect from the file's link, and a screen's own first choice, leave no entry behind.
    for url in ["/approvals/history?item=", "/approvals?kind=", "/stage-plans/SP-009", "/board"] {
        window.click(BACK);
        window.see_url(url);
    }
    window.see_across_reload(&card("SP-009"), "");
    window.click(FORWARD);
    window.see(TAB, "Source");

    window.go_to("timeline");
    window.see(&format!("{FORWARD}:disabled"), "");
    window.click("[data-event=close][aria-pressed=false]");
    window.see_url("/timeline?commit=");
    window.see_across_reload("[data-event=close][aria-pressed=true]", "");

    // The way back led through the project that was left.
    window.click_on("nav button", "Projects");
    window.click("[data-recent] button");
    window.see_across_reload("[data-nav=overview][aria-current]", "");
    window.see(&format!("{BACK}:disabled"), "");
}

#[test]
fn a_link_to_a_file_of_any_name_leads_to_the_screen_that_shows_it() {
    let project = Sandbox::project();
    let odd = "100% #1? a&b+c %2F {$x} 日本語";
    let (notes, table) = (format!("~/{odd}.md"), format!("artifacts/SP-002/{odd}.csv"));
    let (twin, settings) = ("stage-plan/SP-002-twin.md", format!("{odd}/007.json"));
    project.write(&notes, "# Odd notes\n");
    project.write(&table, "id,animal\n1,zebra\n");
    project.write(twin, stage_plan(2, "Twin", "in-progress"));
    project.write(&settings, r#"{"animal": "okapi"}"#);
    project.write("MEMORY.md", "# Memory\n\nWe use lorries.\n");
    project.write("DECISION_LOG.md", "# Decisions\n");
    let window = Window::open(&project);
    for (path, url, selector, text) in [
        (&*table, "/artifacts?path=artifacts/SP-002/", "td", "zebra"),
        (twin, "/stage-plans/", "h1", "Twin"),
        ("MEMORY.md", "/memory/notes?path=MEMORY.md", "[data-passage]", "lorries"),
        ("DECISION_LOG.md", "/memory/decisions", TAB, "Decisions"),
        ("missing.md", "/documents/missing.md", "[role=alert]", "missing.md"),
        (&settings, "/documents/", "article.source", "okapi"),
        // In a URL, the folder `~` is written `~~`.
        (&format!("~{notes}"), "/documents/", "h1", odd),
    ] {
        window.visit_file(path);
        window.see_url(url);
        window.see_across_reload(selector, text);
    }
    window.click_on(".segmented button", "Source");
    window.see_across_reload("article.source", &notes);

    window.run("history.pushState(null, '', '/approvals/nothing')", json!(null));
    window.see_across_reload("h1", "Page not found");
    window.go_to("board");
    window.see(&card("SP-002"), "");
}
