use std::time::Duration;

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::json;

use crate::driver::Window;
use crate::{CONFIRM, TOASTS, card_in, sample};

#[test]
fn a_sample_jumps_to_its_row_and_back_returns() {
    let project = sample();
    let window = Window::open(&project);
    window.click("[data-need=problem] button");
    window.see("[data-verify=mismatch]", "47 keep + 15 rewrite + 12 retire = 74 of 80 stated");
    window.click("[data-sample=H-360] a");
    window.see("tr[data-focused]", "H-360");
    window.click("[aria-label='Next rows']");
    window.see(".pager", "Rows 61–66 of 74");
    for _ in 0..2 {
        window.click("[aria-label^=Back]");
        window.see_no("tr[data-focused]");
    }
    window.see("[data-need=problem]", "");
}

#[test]
fn a_broken_file_shows_its_line_while_the_rest_works() {
    let sandbox = Sandbox::project();
    sandbox.write(HANDOFF, "{\n  \"schema_version\": 1,\n  oops\n}\n");
    let window = Window::open(&sandbox);
    window.see("[data-need=problem]", "HANDOFF.json, line 3");
    window.see("[data-need=review]", "Sort the shelf");
    window.click("[data-need=problem] button");
    window.see("[role=alert]", "it is not valid JSON");
    window.see("[data-line='3'][data-focused]", "oops");

    sandbox.git(&["checkout", "--quiet", "--", HANDOFF]);
    window.see_no("[role=alert]");
    sandbox.git(&["switch", "--quiet", "--detach"]);
    window.see(".banner", "not on a branch");
}

#[test]
fn a_projects_html_and_links_do_nothing() {
    let sandbox = Sandbox::project();
    let script = "<script>window.ran = true</script>\n\n<img src=x onerror=\"window.ran = true\">\n\n[press](javascript:window.ran=true) ![far](http://127.0.0.1:9/a.png) ![near](dot.svg)\n\n## Result";
    sandbox.replace(READY_ARTIFACT, "## Result", script);
    sandbox.write(
        "artifacts/SP-002/dot.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran = true"/>"#,
    );
    let window = Window::open(&sandbox);
    window.go_to("artifacts");
    window.see("article", "<script>window.ran = true</script>");
    window.see("article img[alt=near]", "");
    assert_eq!(
        (window.texts("article img, article script").len(), window.texts("article p a")),
        (1, vec!["far".to_owned()])
    );
    assert_eq!(window.run("return window.ran ?? false", json!(null)), false);
}

#[test]
fn it_follows_a_reset_and_then_sits_idle() {
    let sandbox = Sandbox::project();
    let window = Window::open(&sandbox);
    window.click("[data-need=review] button");
    window.click(CONFIRM);
    window.see(TOASTS, "SP-002 is closed");
    window.go_to("board");
    window.see(&card_in("SP-002", "done"), "");

    // Each command is a `fetch` of an ipc: address.
    window.run("const plain = fetch; window.calls = 0; window.fetch = (...all) => (window.calls++, plain(...all))", json!(null));
    let calls = || window.run("return window.calls", json!(null)).as_u64().unwrap();
    sandbox.git(&["reset", "--quiet", "--hard", "HEAD~"]);
    window.see(&card_in("SP-002", "review"), "");
    assert!(calls() > 0, "the count has to see commands at all");
    baton_testkit::eventually("two seconds pass without a command", || {
        let before = calls();
        std::thread::sleep(Duration::from_secs(2));
        calls() == before
    });
}
