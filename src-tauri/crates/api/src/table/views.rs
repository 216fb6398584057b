//! Views across the whole project: the overview, findings, search and the timeline.

use baton_core::Mode::Save;
use baton_core::check::{self, Findings, Problem};
use baton_core::overview::{self, LastHandoff, ProjectOverview, StageProgress};
use baton_core::search::{self, MatchKind, Matches};
use baton_core::timeline::{self, Filter, News, RecordWords, TimelineEntry};
use baton_core::{Page, Written, fixes};

use crate::operation::rows;

rows! {
    Read[Project] overview() -> ProjectOverview, for Reviewer = |project| overview::project_overview(project);
    Read[Project] outline() -> ProjectOverview, for Reviewer = |project| overview::project_outline(project);
    Read[Project] stages() -> Vec<StageProgress>, for Reviewer = |project| overview::stages(project);
    Read[Project] last_handoff() -> Option<LastHandoff>, for Reviewer = |project| overview::last_handoff(project);

    Read[Project] findings() -> Findings, for Reviewer = |project| check::all(project);
    Read[Project] file_findings(path: String) -> Vec<Problem>, for Reviewer = at path |project| check::of_file(project, &path);
    Write fix(path: String) -> Written, for Lead = |project| fixes::apply(project, &path, Save);

    Read[Project] search(query: String, kind: Option<MatchKind>) -> Matches, for Reviewer =
        |project| search::matches_of_kind(project, &query, kind, 30);

    Read[Project] event_count(filter: Filter) -> u32, for Reviewer = |project| timeline::count(project, &filter);
    Read[Project] timeline(filter: Filter, page: Page) -> Vec<TimelineEntry>, for Reviewer =
        |project| timeline::entries(project, &filter, page);
    Read[Project] record_words(paths: Vec<String>) -> Vec<RecordWords>, for Reviewer =
        |project| timeline::words_in(project, &paths);
    Read[Project, Settings] news() -> Option<News>, for Reviewer = |project| timeline::news(project);
    Personal[Settings] mark_seen() -> (), for Reviewer = |project| timeline::mark_seen(project);
}
