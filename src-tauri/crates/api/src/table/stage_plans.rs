//! What a stage-plan has beyond any other item.

use baton_core::Mode::Save;
use baton_core::Written;

use baton_core::stage_plans::{
    self, Card, ClosePreview, CloseRequest, Details, Moved, NewStagePlan, NextPass,
};

use crate::operation::rows;

rows! {
    Read[Project] stage_plan(target: String) -> Details, for Reviewer =
        at target |project| stage_plans::show(project, &target);
    Write new_stage_plan(plan: NewStagePlan) -> Written, for Lead =
        |project| stage_plans::create(project, &plan, Save);
    Write assign(target: String, to: Option<String>) -> Moved, for Lead =
        at target |project| stage_plans::assign(project, &target, &to, Save);

    Read[Project] preview_close(target: String, next: Option<NextPass>) -> ClosePreview, for Reviewer =
        at target |project| stage_plans::preview_close(project, &target, next);
    Write close(target: String, request: CloseRequest) -> Moved, for Lead =
        at target |project| stage_plans::close(project, &target, &request, Save);
    /// The person's own check stands in for a verify block.
    Write close_as_checked(target: String, request: CloseRequest) -> Moved, for Lead =
        at target |project| stage_plans::close_as_checked(project, &target, &request, Save);
    Read[Project] successors(target: String) -> Vec<Card>, for Reviewer =
        at target |project| stage_plans::successors(project, &target);
    Write supersede(target: String, successor: String, fence: Option<u32>) -> Moved, for Lead =
        at target |project| stage_plans::supersede(project, &target, &successor, fence, Save);
}
