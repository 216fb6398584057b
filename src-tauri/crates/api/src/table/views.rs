//! Views across the whole project: the overview, findings, search and the timeline.

use baton_core::Mode::Save;
use baton_core::check::{self, Findings, Problem};
use baton_core::overview::{self, LastHandoff, ProjectOverview, StageProgress};
use baton_core::search::{self, Matches};
use baton_core::timeline::{self, Filter, News, RecordWords, TimelineEntry};
use baton_core::{Page, Written, fixes};

use crate::operation::rows;

rows! {
    Read[Project] overview() -> ProjectOverview = |project| overview::project_overview(project);
    Read[Project] outline() -> ProjectOverview = |project| overview::project_outline(project);
    Read[Project] stages() -> Vec<StageProgress> = |project| overview::stages(project);
    Read[Project] last_handoff() -> Option<LastHandoff> = |project| overview::last_handoff(project);

    Read[Project] findings() -> Findings = |project| check::all(project);
    Read[Project] file_findings(path: String) -> Vec<Problem> = at path |project| check::of_file(project, &path);
    Write fix(path: String) -> Written = |project| fixes::apply(project, &path, Save);

    Read[Project] search(query: String) -> Matches = |project| search::matches(project, &query, 30);

    Read[Project] event_count(filter: Filter) -> u32 = |project| timeline::count(project, &filter);
    Read[Project] timeline(filter: Filter, page: Page) -> Vec<TimelineEntry> =
        |project| timeline::entries(project, &filter, page);
    Read[Project] record_words(paths: Vec<String>) -> Vec<RecordWords> =
        |project| timeline::words_in(project, &paths);
    Read[Project, Settings] news() -> Option<News> = |project| timeline::news(project);
    Local[Settings] mark_seen() -> () = |project| timeline::mark_seen(project);
}
