//! Specs over time: their versions in git, and the changes of their requirements.

use baton_core::Page;
use baton_core::specs::{self, SpecChanges, SpecComparison, SpecEntry};

use crate::operation::rows;

rows! {
    Read[Project] spec_count(filter: String) -> u32 = |project| specs::count(project, &filter);
    Read[Project] specs(filter: String, page: Page) -> Vec<SpecEntry> =
        |project| specs::list(project, &filter, page);
    Read[Project, Settings] compare_spec(target: String, from: Option<String>, to: Option<String>)
        -> SpecComparison = |project| specs::compare(project, &target, from.as_deref(), to.as_deref());
    Read[Project, Settings] spec_changes(since: Option<String>, page: Page) -> SpecChanges =
        |project| specs::changes(project, since.as_deref(), page);
    Local[Settings] mark_specs_seen() -> () = |project| specs::mark_seen(project);
}
