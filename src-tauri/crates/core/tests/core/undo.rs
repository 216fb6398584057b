use baton_core::undo::undo;
use baton_core::{ErrorKind, Mode, stage_plans};
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::{close, open};

#[test]
fn undo_is_a_new_commit_that_keeps_the_agents_work() {
    let sandbox = Sandbox::project();
    sandbox.replace(READY, "dusty", "clean");
    sandbox.write("artifacts/SP-002/rows.csv", "id\n");
    let before = [READY, HANDOFF].map(|path| sandbox.read(path));
    close(&sandbox, "SP-002").unwrap();

    undo(&open(&sandbox), None, Mode::Save).unwrap();

    assert_eq!([READY, HANDOFF].map(|path| sandbox.read(path)), before);
    assert_eq!(
        sandbox.git(&["log", "--format=%s"]),
        "[SP-002] undo close: Sort the shelf\n[SP-002] close: Sort the shelf\nStart"
    );
    assert_eq!(
        (sandbox.status().as_str(), sandbox.read("artifacts/SP-002/rows.csv").as_str()),
        ("", "id\n")
    );
}

#[test]
fn undos_go_back_one_change_at_a_time() {
    let sandbox = Sandbox::project();
    sandbox.remove(HANDOFF);
    sandbox.commit_all("Remove");
    let (project, start) = (open(&sandbox), sandbox.head());
    stage_plans::start(&project, "SP-003", Mode::Save).unwrap();
    close(&sandbox, "SP-002").unwrap();

    let subjects = [(); 2].map(|()| undo(&project, None, Mode::Save).unwrap().subject);

    assert_eq!(
        subjects,
        ["[SP-002] undo close: Sort the shelf", "[SP-003] undo start: Pack the boxes"]
    );
    assert_eq!(sandbox.git(&["diff", &start]) + &sandbox.status(), "");
    assert_eq!(undo(&project, None, Mode::Save).unwrap_err().code, "nothing-to-undo");
}

#[test]
fn a_named_operation_is_undone_and_not_a_later_one() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    let closed = close(&sandbox, "SP-002").unwrap().saved.operation;
    stage_plans::start(&project, "SP-003", Mode::Save).unwrap();
    undo(&project, closed.as_deref(), Mode::Save).unwrap();
    assert_eq!(crate::columns(&project), ["SP-001 Done", "SP-002 Review", "SP-003 InProgress"]);
}

#[test]
fn undo_erases_no_later_edit_and_stays_on_its_branch() {
    let sandbox = Sandbox::project();
    close(&sandbox, "SP-002").unwrap();
    sandbox.replace(HANDOFF, "ladder", "stairs");
    assert_eq!(undo(&open(&sandbox), None, Mode::Save).unwrap_err().kind, ErrorKind::Conflict);
    assert_eq!(sandbox.status(), format!(" M {HANDOFF}"));

    sandbox.git(&["switch", "--quiet", "--force", "--create", "earlier", "HEAD~"]);
    assert_eq!(undo(&open(&sandbox), None, Mode::Save).unwrap_err().code, "nothing-to-undo");
}
