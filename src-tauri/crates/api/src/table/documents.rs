//! Single files: reading them, their history and links, the artifacts' tree, and reviews.

use baton_core::Mode::Save;
use baton_core::artifacts::{self, NewArtifact, Tree, TreeRow};
use baton_core::documents::{self, Difference, Excerpt, Revision, Rows, RowsRequest, Source, View};
use baton_core::evidence::{self, FlowStep};
use baton_core::formats::id::Id;
use baton_core::formats::verify::Recount;
use baton_core::items::Badge;
use baton_core::mentions::{self, Target};
use baton_core::reviews::{self, DrawnRow, NewComment, NewJudgement};
use baton_core::{Page, Written};

use crate::operation::rows;

rows! {
    Read[Project] document(path: String) -> View, for Reviewer = at path |project| documents::view(project, &path);
    Read[Project] source(path: String) -> Source, for Reviewer = at path |project| documents::source(project, &path);
    Read[Project] image(path: String) -> String, for Reviewer = at path |project| documents::image(project, &path);
    Read[Project] excerpt(path: String, line: u32) -> Excerpt, for Reviewer =
        at path |project| documents::excerpt(project, &path, line);
    Read[Project] table_rows(request: RowsRequest) -> Rows, for Reviewer =
        at (request.path) |project| documents::rows(project, &request);

    Read[Project] revisions(path: String) -> Vec<Revision>, for Reviewer =
        at path |project| documents::revisions(project, &path);
    Read[Project] revision(path: String, commit: Option<String>) -> Difference, for Reviewer =
        at path |project| documents::revision(project, &path, commit.as_deref());
    Read[Project] compare_files(old: String, newer: String) -> Difference, for Reviewer =
        at newer |project| documents::between(project, &old, &newer);

    Read[Project] resolve(id: String, from: Option<String>) -> Option<Target>, for Reviewer =
        at (from.clone().unwrap_or(id.clone())) |project| mentions::resolve(project, &id, from.as_deref());
    Read[Project] backlinks(path: String) -> Vec<Target>, for Reviewer =
        at path |project| mentions::backlinks(project, &path);

    Read[Project] artifact_tree(open: Vec<Option<Id>>, selected: Option<String>) -> Tree, for Reviewer =
        |project| artifacts::tree(project, &open, selected.as_deref());
    Read[Project] artifact_rows(open: Vec<Option<Id>>, page: Page) -> Vec<TreeRow>, for Reviewer =
        |project| artifacts::rows(project, &open, page);
    Write new_artifact(stage_plan: String, artifact: NewArtifact) -> Written, for Lead =
        at stage_plan |project| artifacts::create(project, &stage_plan, &artifact, Save);

    /// What was checked of each of a file's verify blocks.
    Read[Project] recounts(path: String) -> Vec<Recount>, for Reviewer =
        at path |project| evidence::recounts(project, &path);
    Read[Project] evidence_badge(path: String) -> Option<Badge>, for Reviewer =
        at path |project| evidence::badge(project, &path);
    Read[Project] item_flow() -> Vec<FlowStep>, for Reviewer = |project| evidence::flow(project);
    Read[Project] flow_into(path: String) -> Option<FlowStep>, for Reviewer =
        at path |project| evidence::flow_into(project, &path);

    Read[Project] draw(path: String, count: u32) -> Vec<DrawnRow>, for Reviewer =
        at path |project| reviews::draw(project, &path, count);
    Write judge(path: String, judgement: NewJudgement) -> Written, for Reviewer =
        at path |project| reviews::judge(project, &path, &judgement, Save);
    Write comment(path: String, comment: NewComment) -> Written, for Reviewer =
        at path |project| reviews::comment(project, &path, &comment, Save);
    Write mark_met(target: String, is_met: bool, note: Option<String>) -> Written, for Lead =
        |project| reviews::mark(project, &target, is_met, &note, Save);
}
