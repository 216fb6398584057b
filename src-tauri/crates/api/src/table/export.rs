//! Reports. The settings remember the last one, from which the next may start.

use baton_core::Mode::Save;
use baton_core::export::{self, Attachable, Request, Start, Summary};
use baton_core::items::{self, ItemFilter, ItemSorting};
use baton_core::{Page, Project, Result};
use baton_export::{Exported, Format};

use crate::Desktop;
use crate::operation::rows;

rows! {
    Read[Project, Settings] export_preview(request: Request) -> Summary =
        |project| export::summarise(project, &request);
    Read[Project, Settings] period_starts() -> Vec<Start> = |project| export::starts(project);
    Read[Project] attachable(words: String) -> Vec<Attachable> =
        |project| export::attachable(project, &words);
    /// Asks where to save it, and gives null if the person cancels.
    Local[Settings] save_export(request: Request, format: Format) -> Option<Exported> =
        |project, desktop| save(project, desktop, &request, format);
        /// The same for a list of items. It gives the file's path.
    Local[Settings] save_item_list(filter: ItemFilter, sorting: ItemSorting) -> Option<String> =
        |project, desktop| save_list(project, desktop, &filter, sorting);
    /// Returns the summary's notices.
    Local[Settings] copy_export(request: Request) -> Vec<String> =
        |project, desktop| copy(project, desktop, &request);
}

/// The path comes from the desktop's dialog, so that the page never names a path to write.
fn save(
    project: &Project,
    desktop: &dyn Desktop,
    request: &Request,
    format: Format,
) -> Result<Option<Exported>> {
    let name = format!("{}.{}", export::summarise(project, request)?.file_name, format.extension());
    let path = desktop.choose_where_to_save(&name).map(|chosen| format.complete(chosen));
    path.map(|path| baton_export::export(project, request, format, &path, Save)).transpose()
}

fn save_list(
    project: &Project,
    desktop: &dyn Desktop,
    filter: &ItemFilter,
    sorting: ItemSorting,
) -> Result<Option<String>> {
    let Some(path) = desktop.choose_where_to_save("items.csv") else { return Ok(None) };
    export::save(
        project,
        &path,
        &items::as_csv(&items::sorted(project, filter, sorting, Page::ALL).items),
        Save,
    )?;
    Ok(Some(path.display().to_string()))
}

fn copy(project: &Project, desktop: &dyn Desktop, request: &Request) -> Result<Vec<String>> {
    let summary = export::summarise(project, request)?;
    desktop.copy(baton_export::rich_text(&summary))?;
    export::remember(project, request);
    Ok(summary.notices)
}
