//! An item's code, the comments on it, and the project's tests.

use baton_core::Mode::Save;
use baton_core::Saved;
use baton_core::code::{
    self, CodeChanges, CodeCommit, Extent, FileDiff, FileSides, NewCodeComment, Said, Thread,
};
use baton_core::tests::{self, DeclaredTest, NewTest, Permission, TestProgress, TestsRan};

use crate::operation::rows;

rows! {
    Read[Project, Settings] item_changes(target: String, extent: Extent) -> CodeChanges, for Reviewer =
        at target |project| code::of_item(project, &target, extent);
    Read[Project] commit_code(commit: String) -> CodeChanges, for Reviewer = |project| code::of_commit(project, &commit);
    Read[Project] code_diff(item: Option<String>, sides: FileSides, is_whole: bool) -> FileDiff, for Reviewer =
        at (item.unwrap_or_default()) |project| code::diff(project, &sides, is_whole);
    Personal[Settings] set_file_seen(version: String, is_seen: bool) -> (), for Reviewer =
        |project| code::set_seen(project, &version, is_seen);
    Read[Project] other_commits(target: String) -> Vec<CodeCommit>, for Reviewer = at target |project| code::others(project, &target);
    Write choose_commit(target: String, commit: String, is_its: bool) -> Saved, for Lead =
        at target |project| code::choose_commit(project, &target, &commit, is_its, Save);

    Read[Project] review_threads(target: String) -> Vec<Thread>, for Reviewer = at target |project| code::threads(project, &target);
    Write comment_on_code(target: String, comment: NewCodeComment) -> Said, for Reviewer =
        at target |project| code::comment(project, &target, &comment, Save);
    Write reply_to_comment(target: String, thread: String, text: String) -> Said, for Reviewer =
        at target |project| code::reply(project, &target, &thread, &text, Save);
    Write resolve_comment(target: String, thread: String, is_resolved: bool) -> Said, for Reviewer =
        at target |project| code::resolve(project, &target, &thread, is_resolved, Save);

    Read[Project, Settings] declared_tests(item: String) -> Vec<DeclaredTest>, for Reviewer = at_code_of item |project| tests::list(project);
    Read[Project] suggested_tests() -> Vec<String> = |project| tests::suggested(project);
    Write declare_test(test: NewTest) -> Saved = |project| tests::declare(project, &test, Save);
    /// `run` is the command as it was shown.
    Local[Settings] allow_test(run: Vec<String>) -> () = |project| tests::allow(project, run);
    Write run_tests(item: String, name: Option<String>) -> TestsRan, for Lead =
        at_code_of item |project| tests::run(project, name.as_deref(), Permission::IfAllowed, Save, |_| {});
    /// No event announces a change of it, so it has to be asked for again.
    Read[Project] test_progress(item: String) -> TestProgress, for Reviewer = at_code_of item |project| tests::progress(project);
    Local[] cancel_tests(item: String) -> () = at_code_of item |project| tests::cancel(project);
}
