//! A tour of every screen: for accessibility, and for the pictures in the docs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use baton_testkit::Sandbox;
use fantoccini::key::Key;
use serde_json::json;

use crate::driver::{Theme, Window};
use crate::items::item;
use crate::other_tools::{backlog_md, project};
use crate::{CONFIRM, card, column, sample};

fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.see("[data-need]", "");
    at("overview");
    window.go_to("plans");
    window.see("ins", "");
    at("plans");
    window.click("[data-action=draft]");
    window.see("[name=title-1]", "");
    at("plan-draft");
    for (screen, selector) in
        [("timeline", "article summary"), ("export", "[data-preview]"), ("findings", "[data-rule]")]
    {
        window.go_to(screen);
        window.see(selector, "");
        at(screen);
    }
    window.go_to("approvals");
    window.click("[data-action=reconcile]");
    window.see(CONFIRM, "");
    at("reconcile");
    window.click("[data-action=cancel]");
    window.click("[data-proposal]");
    window.see(".patch-line", "");
    at("approvals");
    window.click("[data-action=grant]");
    window.see(CONFIRM, "");
    at("approve");
    window.click("[data-action=cancel]");
    for (tab, selector, name) in [
        ("History", ".patch-line", "history"),
        ("Audit", "[data-step]", "audit"),
        ("Who is working on what", "[data-lease]", "tasks"),
        ("People", "[data-policy]", "people"),
    ] {
        window.click_on(".segmented button", tab);
        window.see(selector, "");
        at(name);
    }
    window.go_to("inbox");
    window.click_on("[data-message]", "It finds the right article");
    window.see(".letter + .letter", "");
    at("inbox");
    window.go_to("sprints");
    window.see("[data-sprint]", "");
    at("sprints");
    window.click("[data-action=new-sprint]");
    window.see(CONFIRM, "");
    at("new-sprint");
    window.click("[data-action=cancel]");
    window.click("[data-sprint=M-SEARCH] a");
    window.see(".chart", "");
    at("sprint");
    window.go_to("memory");
    for (tab, selector, name) in [
        ("Now", "[data-load]", "memory"),
        ("Decisions", "[data-decision]", "decisions"),
        ("notes", "[data-passage]", "notes"),
    ] {
        window.click_on(".segmented button", tab);
        window.see(selector, "");
        at(name);
    }
    window.go_to("artifacts");
    window.click("[data-action=workflow]");
    window.see("[data-gate]", "");
    at("workflow");
    window.click("[data-step='artifacts/security/review.md']");
    window.see(".line-reference", "");
    at("step");
    window.click("[data-action=search]");
    window.type_into("[name=search]", "courier");
    window.see("[role=option][data-path]", "");
    at("search");
    window.press(Key::Escape);
    window.go_to("artifacts");
    // The findings come later, and move the button down.
    window.see("main", "no reason is given");
    window.click("[data-action=draw]");
    window.see("[data-drawn]", "");
    window.click("[data-sample] a");
    window.see("tr[data-focused]", "");
    at("artifact");
    window.go_to("board");
    window.see(&card("SP-012"), "");
    at("board");
    window.click("[data-action=new-stage-plan]");
    window.see(CONFIRM, "");
    at("new-stage-plan");
    window.click("[data-action=cancel]");
    for (id, name) in [("SP-007", "close"), ("SP-008", "close-anyway")] {
        window.drag(&card(id), &column("done"));
        window.see(CONFIRM, "");
        at(name);
        window.click("[data-action=cancel]");
    }
    window.click(&card("SP-009"));
    window.see("article", "Context for the next agent");
    at("stage-plan");
    window.click("[data-sync]");
    window.see("[data-action=connect]", "");
    at("not-shared");
    window.go_to("help");
    window.click("[data-action=tour]");
    window.see("[data-pace]", "");
    at("tour");
    window.go_to("help");
    window.click("[data-action=skip-tour]");
    window.see("dt", "Evidence");
    at("help");
    window.go_to("settings");
    window.see("[data-setting='Signing key']", "");
    at("settings");
    for name in ["identity", "policy", "prefix"] {
        window.click(&format!("[data-action={name}]"));
        window.see(CONFIRM, "");
        at(name);
        window.click("[data-action=cancel]");
    }
    for (command, name) in [
        ("Write to an agent", "compose"),
        ("Ask a question", "question"),
        ("Set up agents", "set-up-agents"),
        ("Give agents a task", "new-task"),
        ("Send back SP-007", "send-back"),
        ("Replace SP-007", "supersede"),
    ] {
        window.command(command);
        window.see(CONFIRM, "");
        at(name);
        window.click("[data-action=cancel]");
    }
    window.command("Undo the last change");
    window.see("[role=dialog] p.soft", "");
    at("undo");
    window.click("[data-action=cancel]");
    window.command("Add a decision");
    window.click("[data-action=pick-day]");
    window.see(".calendar-day", "");
    at("calendar");
    window.click_on(".calendar-day", "15");
    window.click("[data-action=cancel]");
    window.click_on("nav button", "Projects");
    window.see("[data-recent]", "waiting");
    at("welcome");
    window.click("[data-action=share]");
    window.click_on(CONFIRM, "Start sharing…");
    window.click_on(".choice", "Through Tailscale");
    at("start-sharing");
    window.click_on(".choice", "Only on this computer");
    window.retype("[name=port]", "0");
    window.click(CONFIRM);
    window.click_on(CONFIRM, "Invite somebody…");
    window.type_into("[name=name]", "Maya Okafor");
    window.click(".plain-fieldset .choice");
    at("invite");
    window.click(CONFIRM);
    window.see("[data-link]", "");
    at("invitation");
    window.click("[data-action=cancel]");
    window.see("[data-guest]", "");
    at("sharing");
    window.click("[data-action=stop-sharing]");
    window.click("[data-action=notify]");
    window.click_on(CONFIRM, "Add…");
    window.click_on(".segmented button", "Mail");
    at("notify");
    window.click("[data-action=cancel]");
    window.see(CONFIRM, "Add…");
    window.click("[data-action=cancel]");
    window.click("[data-action=clone]");
    window.see(CONFIRM, "");
    at("clone");
}

fn tour_of_sync(window: &Window, at: &dyn Fn(&str)) {
    window.click("[data-action=sync]");
    window.see("[data-conflict]", "");
    at("conflict");
}

fn tour_of_backlog(window: &Window, at: &dyn Fn(&str)) {
    window.see("[data-need]", "");
    at("items-overview");
    window.go_to("board");
    window.see("[data-column=done] [data-item]", "");
    at("items");
    window.click(&item("backlog-md:TASK-3"));
    window.see("article input", "");
    at("item");
    window.click("[data-action=close]");
    window.see(CONFIRM, "");
    at("close-item");
}

/// From a folder with nothing in it to a project that has only its plan.
fn tour_of_nothing(window: &Window, at: &dyn Fn(&str)) {
    at("empty-folder");
    window.click("[data-action=new-project]");
    window.see(CONFIRM, "");
    at("new-project");
    window.submit(&[("goal", "Move 95% of the books by 2026-09-30")]);
    let screens =
        "overview board plans artifacts approvals inbox timeline findings export".split(' ');
    for screen in screens {
        window.go_to(screen);
        window.see(&format!("[data-nav={screen}][aria-current]"), "");
        window.see_no(".loading");
        at(&format!("empty-{screen}"));
    }
}

/// Every tour, each in a window of its own.
fn tours(theme: Theme, prepare: impl Fn(&Window), at: impl Fn(&Window, &str)) {
    type Tour = fn(&Window, &dyn Fn(&str));
    let (_remote, in_conflict) = crate::sync::in_conflict();
    let all: [(_, Tour); 12] = [
        (sample(), tour),
        (in_conflict, tour_of_sync),
        (project(&[backlog_md]), tour_of_backlog),
        (crate::specs::revised(Sandbox::repository()), crate::specs::tour),
        (crate::evidence::faulty_job(), crate::evidence::tour),
        (crate::code::first_attempt(), crate::code::tour),
        (crate::branches::finished_on_a_branch(), crate::branches::tour),
        (crate::planners::all_four(), crate::planners::tour),
        (crate::planning::planned(), crate::planning::tour),
        (crate::editor::illustrated(), crate::editor::tour),
        (crate::runs::with_busy_agent(sample()), crate::runs::tour),
        (Sandbox::repository(), tour_of_nothing),
    ];
    for (project, tour) in all {
        let window = Window::start(&project, Some(&project.root), theme);
        prepare(&window);
        tour(&window, &|screen| at(&window, screen));
    }
}

#[test]
fn every_screen_is_accessible_in_both_themes_and_fits_a_small_window() {
    let axe = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/ui/node_modules/axe-core/axe.min.js"
    ))
    .unwrap();
    let audit = r#"return axe.run().then(({ violations }) => violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target + " " + node.failureSummary)}`))"#;
    let too_wide = r#"return [...document.querySelectorAll("body, .page, .dialog-body, .button, .need .tag, .need .tag *")].some((box) => box.scrollWidth > box.clientWidth)"#;
    for (theme, width, height) in [(Theme::Light, 900, 600), (Theme::Dark, 1440, 900)] {
        let prepare = |window: &Window| {
            window.resize(width, height);
            window.see(&format!("html[data-theme={theme:?} i]"), "");
            window.run(&axe, json!(null));
        };
        tours(theme, prepare, |window, screen| {
            assert_eq!(window.run(audit, json!(null)), json!([]), "{screen}, {theme:?}");
            assert_eq!(window.run(too_wide, json!(null)), false, "{screen} at {width}");
        });
    }
}

/// With `ALL_SCREENSHOTS`, that folder gets every screen instead, in both themes and sizes.
#[test]
#[ignore = "writes docs/images; scripts/screenshots runs it"]
fn screenshots() {
    let all = std::env::var_os("ALL_SCREENSHOTS").map(PathBuf::from);
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    let light = [
        "overview",
        "board",
        "items",
        "close",
        "artifact",
        "flow",
        "changes",
        "approvals",
        "inbox",
        "sprint",
        "workflow",
        "memory",
        "export",
        "conflict",
        "settings",
        "merge",
        "deltas",
        "checklist",
        "order",
        "list",
        "editor",
        "plan-draft",
        "run",
        "welcome",
    ];
    for (theme, wanted) in [(Theme::Light, &light[..]), (Theme::Dark, &["plans"])] {
        let shoot = |window: &Window, path: PathBuf| {
            // A temporary folder's name would differ in each picture.
            let rename = r#"const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
                while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/\S*\.tmp\w+/, "/projects")"#;
            window.run(rename, json!(null));
            // The first drag starts the compositor, and nothing is drawn meanwhile.
            let frames = "const frame = () => new Promise(requestAnimationFrame);
                return frame().then(frame).then(frame)";
            window.run(frames, json!(null));
            std::thread::sleep(Duration::from_millis(400));
            window.screenshot(&path);
        };
        tours(
            theme,
            |window| window.resize(1440, 900),
            |window, screen| match &all {
                Some(folder) => {
                    for (width, height) in [(900, 600), (1440, 900)] {
                        window.resize(width, height);
                        shoot(window, folder.join(format!("{screen}-{theme:?}-{width}.png")));
                    }
                }
                None if wanted.contains(&screen) => {
                    shoot(window, docs.join(format!("{screen}.png")))
                }
                None => {}
            },
        );
    }
}
