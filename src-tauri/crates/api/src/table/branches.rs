//! Merging an item's branch, by itself or with the item's close.

use baton_core::Mode::Save;
use baton_core::branches::{self, Location, MergePreview};
use baton_core::items::{self, ItemCloseRequest, ItemMoved};
use baton_core::stage_plans::{self, CloseRequest, Moved};
use baton_core::{Error, Project, Result, Saved};

use crate::operation::rows;

rows! {
    /// It is null for an item, a file or a message of the folder that is open.
    Read[Project] location_of(name: String) -> Option<Location>, for Reviewer =
        |project| branches::location_of(project, &name);
    /// It is null unless the item has work on another branch.
    Read[Project, Settings] preview_merge(target: String) -> Option<MergePreview>, for Reviewer =
        |project| branches::preview_merge(project, &target);
    /// `seen` is the `version` of that preview, here and below.
    Write merge(target: String, seen: String) -> Saved, for Lead =
        |project| branches::merge(project, &target, Some(&seen), Save);
    Write close_and_merge_item(target: String, request: ItemCloseRequest, seen: String) -> ItemMoved, for Lead =
        |project| close_item(project, &target, &request, &seen);
    Write close_and_merge(target: String, request: CloseRequest, is_checked: bool, seen: String) -> Moved, for Lead =
        |project| close_stage_plan(project, &target, &request, is_checked, &seen);
}

fn close_item(
    project: &Project,
    target: &str,
    request: &ItemCloseRequest,
    seen: &str,
) -> Result<ItemMoved> {
    let close = |there: &Project| items::close(there, target, request, Save).map_err(Error::from);
    branches::close_and_merge(project, target, Some(seen), Save, close, |moved| &mut moved.saved)
}

fn close_stage_plan(
    project: &Project,
    target: &str,
    request: &CloseRequest,
    is_checked: bool,
    seen: &str,
) -> Result<Moved> {
    let close = if is_checked { stage_plans::close_as_checked } else { stage_plans::close };
    let close = |there: &Project| close(there, target, request, Save);
    branches::close_and_merge(project, target, Some(seen), Save, close, |moved| &mut moved.saved)
}
