//! Reports. The settings remember the last one, from which the next may start.

use baton_core::Mode::Save;
use baton_core::export::{self, Attachable, ReportChoices, Request, Start, TailoredReport};
use baton_core::items::{self, ItemFilter, ItemSorting};
use baton_core::{Page, Project, Result};
use baton_export::{DrawnDiagram, Exported, Format, Report};
use serde::Deserialize;
use specta::Type;

use crate::Desktop;
use crate::operation::rows;

rows! {
    Read[Project, Settings] export_preview(request: Request, choices: ReportChoices) -> TailoredReport =
        |project| export::tailor(project, &request, &choices);
    /// The last one that was used comes first.
    Read[Settings] report_clients() -> Vec<ReportChoices> = |project| export::clients(project);
    Local[] keep_report_client(earlier_name: String, choices: ReportChoices) -> () =
        |project| export::keep_client(project, &earlier_name, &choices);
    Local[] forget_report_client(name: String) -> () = |project| export::forget_client(project, &name);
    Read[Project, Settings] period_starts() -> Vec<Start> = |project| export::starts(project);
    Read[Project] attachable(words: String) -> Vec<Attachable> =
        |project| export::attachable(project, &words);
    /// Asks where to save it, and gives null if the person cancels.
    Local[Settings] save_export(order: ExportOrder, format: Format) -> Option<Exported> =
        |project, desktop| save(project, desktop, &order.report(project)?, format);
    /// The same for a list of items. It gives the file's path.
    Local[Settings] save_item_list(filter: ItemFilter, sorting: ItemSorting) -> Option<String> =
        |project, desktop| save_list(project, desktop, &filter, sorting);
    /// Returns what its author has to know of it.
    Local[Settings] copy_export(order: ExportOrder) -> Vec<String> =
        |project, desktop| copy(project, desktop, order);
}

#[derive(Deserialize, Type)]
struct ExportOrder {
    request: Request,
    choices: ReportChoices,
    diagrams: Vec<DrawnDiagram>,
}

impl ExportOrder {
    fn report(self, project: &Project) -> Result<Report> {
        Report::new(project, &self.request, &self.choices, self.diagrams)
    }
}

/// The path comes from the desktop's dialog, so that the page never names a path to write.
fn save(
    project: &Project,
    desktop: &dyn Desktop,
    report: &Report,
    format: Format,
) -> Result<Option<Exported>> {
    let name = format!("{}.{}", report.summary().file_name, format.extension());
    let path = desktop.choose_where_to_save(&name).map(|chosen| format.complete(chosen));
    path.map(|path| report.save(project, format, &path, Save)).transpose()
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

fn copy(project: &Project, desktop: &dyn Desktop, order: ExportOrder) -> Result<Vec<String>> {
    let (request, report) = (order.request.clone(), order.report(project)?);
    desktop.copy(report.rich_text())?;
    export::remember(project, &request);
    Ok(report.summary().notices.iter().cloned().chain(report.cautions()).collect())
}
