//! Specs over time: their versions in git, and the changes of their requirements.

use baton_core::Page;
use baton_core::specs::{self, SpecChanges, SpecComparison, SpecEntry};

use crate::operation::rows;

rows! {
    Read[Project] spec_count(filter: String) -> u32, for Reviewer = |project| specs::count(project, &filter);
    Read[Project] specs(filter: String, page: Page) -> Vec<SpecEntry>, for Reviewer =
        |project| specs::list(project, &filter, page);
    Read[Project, Settings] compare_spec(target: String, from: Option<String>, to: Option<String>)
        -> SpecComparison, for Reviewer = |project| specs::compare(project, &target, from.as_deref(), to.as_deref());
    Read[Project, Settings] spec_changes(since: Option<String>, page: Page) -> SpecChanges, for Reviewer =
        |project| specs::changes(project, since.as_deref(), page);
    Personal[Settings] mark_specs_seen() -> (), for Reviewer = |project| specs::mark_seen(project);
}
