use baton_core::plans::{self, Source};
use baton_core::{Mode, Result, Written, undo};
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::{findings, open};

const POINTER: &str = "plans/PLAN-current.md";

fn bump(sandbox: &Sandbox, source: Source) -> Result<Written> {
    plans::bump(&open(sandbox), &source, "Goal: all of them", Mode::Save)
}

fn raised(sandbox: &Sandbox) -> Source {
    let draft = plans::draft(&open(sandbox)).unwrap();
    Source::Text { text: draft.text.replace("95%", "100%"), base: Some(draft.base) }
}

#[test]
fn freezing_stamps_points_and_commits_with_the_diff() {
    let sandbox = Sandbox::project();
    sandbox
        .write(POINTER, "# Current\n\nActive plan: [PLAN-v2.md](PLAN-v2.md)\nPrevious: PLAN-v1\n");
    let source = raised(&sandbox);
    bump(&sandbox, source.clone()).unwrap();

    let header = "# PLAN-v3 — Library move\n\n**Version:** 3\n**Frozen-at:** 2026-05-04\n**Supersedes:** PLAN-v2\n**Diff vs prev:** Goal: all of them\n\n## Project goal\n";
    assert!(
        sandbox.read("plans/PLAN-v3.md").starts_with(header),
        "{}",
        sandbox.read("plans/PLAN-v3.md")
    );
    assert_eq!(
        sandbox.read(POINTER),
        "# Current\n\nActive plan: [PLAN-v3.md](PLAN-v3.md)\nPrevious: PLAN-v2\n"
    );
    assert_eq!(
        sandbox.last_commit(),
        format!(
            "[PLAN-v3] bump from v2: Goal: all of them\n{HANDOFF}\n{POINTER}\nplans/PLAN-v3.md"
        )
    );
    assert!(
        sandbox.git(&["log", "-1", "--format=%b"]).contains("Move [-95%-]{+100%+} of the books")
    );
    assert_eq!(findings(&sandbox), [""; 0]);
    assert_eq!(
        [bump(&sandbox, source), bump(&sandbox, raised(&sandbox))]
            .map(|outcome| outcome.unwrap_err().code),
        ["changed", "no-change"]
    );

    undo::undo(&open(&sandbox), None, Mode::Save).unwrap();
    assert_eq!((plans::list(&open(&sandbox)).len(), findings(&sandbox)), (2, vec![]));
}

#[test]
#[cfg(unix)]
fn a_pointer_that_is_a_symlink_stays_one() {
    let sandbox = Sandbox::project();
    sandbox.remove(POINTER);
    std::os::unix::fs::symlink("PLAN-v2.md", sandbox.path(POINTER)).unwrap();
    sandbox.commit_all("Link");
    let target = || std::fs::read_link(sandbox.path(POINTER)).unwrap().display().to_string();
    bump(&sandbox, raised(&sandbox)).unwrap();
    assert_eq!(
        (target().as_str(), findings(&sandbox), sandbox.status()),
        ("PLAN-v3.md", vec![], String::new())
    );
    undo::undo(&open(&sandbox), None, Mode::Save).unwrap();
    assert_eq!(target(), "PLAN-v2.md");
}

#[test]
fn an_edit_in_place_becomes_the_next_version() {
    for is_committed in [false, true] {
        let sandbox = Sandbox::project();
        let frozen = sandbox.read("plans/PLAN-v2.md");
        sandbox.replace("plans/PLAN-v2.md", "95%", "100%");
        if is_committed {
            sandbox.commit_all("Oops");
        }
        bump(&sandbox, Source::Edit { path: "plans/PLAN-v2.md".into() }).unwrap();
        assert_eq!(
            (sandbox.read("plans/PLAN-v2.md"), findings(&sandbox), sandbox.status()),
            (frozen, vec![], String::new())
        );
        assert!(sandbox.read("plans/PLAN-v3.md").contains("Move 100%"));
    }
}

#[test]
fn an_edit_to_an_earlier_version_cannot_take_the_current_ones_place() {
    let sandbox = Sandbox::project();
    sandbox.replace("plans/PLAN-v1.md", "90%", "91%");
    assert_eq!(
        bump(&sandbox, Source::Edit { path: "plans/PLAN-v1.md".into() }).unwrap_err().code,
        "not-current"
    );
    assert_eq!(
        baton_core::rules::check(&open(&sandbox)).findings[0].fix,
        Some(baton_core::fixes::Fix::Restore)
    );
}

#[test]
fn what_a_draft_declares_itself_is_kept() {
    let sandbox = Sandbox::project();
    let text = sandbox
        .read("plans/PLAN-v2.md")
        .replace("Goal raised; added S-02.", "Crates now.")
        .replace("the boxes", "the crates");
    bump(&sandbox, Source::Text { text, base: None }).unwrap();
    assert_eq!(
        (plans::list(&open(&sandbox))[2].declared.as_deref(), findings(&sandbox)),
        (Some("Goal: all of them. Crates now."), vec![])
    );
}

#[test]
fn a_draft_that_already_has_its_name_is_frozen_where_it_is() {
    let sandbox = Sandbox::project();
    sandbox.write("plans/PLAN-v3.md", sandbox.read("plans/PLAN-v2.md").replace("95%", "100%"));
    let written = bump(&sandbox, Source::File(sandbox.path("plans/PLAN-v3.md"))).unwrap();
    assert_eq!(
        (written.path.as_str(), findings(&sandbox), sandbox.status()),
        ("plans/PLAN-v3.md", vec![], String::new())
    );
}
