//! Reports. The settings remember the last one, from which the next may start.

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_core::Mode::Save;
use baton_core::export::{
    self, Attachable, Audience, ReportChoices, Request, Start, Summary, TailoredReport,
};
use baton_core::items::{self, ItemFilter, ItemSorting};
use baton_core::{Page, Project, Result};
use baton_export::{DrawnDiagram, Exported, Format, Rendered, Report};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::Desktop;
use crate::operation::rows;

rows! {
    Read[Project, Settings] export_preview(request: Request, choices: ReportChoices) -> TailoredReport, for Reviewer =
        |project| export::tailor(project, &request, &choices);
    /// The last one that was used comes first.
    Read[Settings] report_clients() -> Vec<ReportChoices>, for Reviewer = |project| export::clients(project);
    Personal[] keep_report_client(earlier_name: String, choices: ReportChoices) -> (), for Reviewer =
        |project| export::keep_client(project, &earlier_name, &choices);
    Personal[] forget_report_client(name: String) -> (), for Reviewer = |project| export::forget_client(project, &name);
    Read[Project, Settings] period_starts() -> Vec<Start>, for Reviewer = |project| export::starts(project);
    Read[Project] attachable(words: String) -> Vec<Attachable>, for Reviewer =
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

    /// A browser saves the file itself.
    Personal[Settings] download_export(order: ExportOrder, format: Format) -> Download, for Reviewer =
        |project| download_export(project, order, format);
    Read[Project] download_item_list(filter: ItemFilter, sorting: ItemSorting) -> Download, for Reviewer =
        |project| Download::of(ITEM_LIST.to_owned(), &item_list(project, &filter, sorting), Vec::new());

    /// All that a client sees of a project. Without a period, it is the one that the owner chose.
    Read[Project] client_report(period: Option<ClientPeriod>) -> ClientReport, for Client =
        |project| report_for_client(project, period).map(|report| ClientReport::of(&report));
    Read[Project] download_client_report(period: Option<ClientPeriod>, format: Format) -> Download, for Client =
        |project| Download::of_report(&report_for_client(project, period)?, format).map(|file| Download { notices: Vec::new(), ..file });
}

const ITEM_LIST: &str = "items.csv";

#[derive(Serialize, Type)]
struct Download {
    name: String,
    base64: String,
    /// What its author has to know of it.
    notices: Vec<String>,
}

impl Download {
    fn of(name: String, bytes: &[u8], notices: Vec<String>) -> Self {
        Self { name, base64: BASE64_STANDARD.encode(bytes), notices }
    }

    fn of_report(report: &Report, format: Format) -> Result<Self> {
        let Rendered { bytes, notices, .. } = report.render(format)?;
        Ok(Self::of(
            file_name(report, format),
            &bytes,
            notices.into_iter().chain(report.cautions()).collect(),
        ))
    }
}

#[derive(Clone, Copy, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
enum ClientPeriod {
    ThisWeek,
    LastWeek,
    Everything,
}

/// It has nothing of what the lead has left out or reworded.
#[derive(Serialize, Type)]
struct ClientReport {
    summary: Summary,
    logo: Option<String>,
}

impl ClientReport {
    fn of(report: &Report) -> Self {
        let summary = Summary { notices: Vec::new(), ..report.summary().clone() };
        Self { summary, logo: report.logo().map(str::to_owned) }
    }
}

fn report_for_client(project: &Project, period: Option<ClientPeriod>) -> Result<Report> {
    let choices = export::for_visiting_client(project)?;
    let since = match period {
        Some(ClientPeriod::ThisWeek) => Some("this-week".to_owned()),
        Some(ClientPeriod::LastWeek) => Some("last-week".to_owned()),
        Some(ClientPeriod::Everything) => None,
        // The owner's last export means nothing to somebody who looks at any time.
        None => choices.since.clone().filter(|since| since != "last-export"),
    };
    let request = Request { audience: Audience::Stakeholder, since, ..Request::default() };
    Report::new(project, &request, &choices, Vec::new())
}

fn download_export(project: &Project, order: ExportOrder, format: Format) -> Result<Download> {
    let (request, report) = (order.request.clone(), order.report(project)?);
    Download::of_report(&report, format).inspect(|_| export::remember(project, &request))
}

fn file_name(report: &Report, format: Format) -> String {
    format!("{}.{}", report.summary().file_name, format.extension())
}

fn item_list(project: &Project, filter: &ItemFilter, sorting: ItemSorting) -> Vec<u8> {
    items::as_csv(&items::sorted(project, filter, sorting, Page::ALL).items)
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
    let path = desktop
        .choose_where_to_save(&file_name(report, format))
        .map(|chosen| format.complete(chosen));
    path.map(|path| report.save(project, format, &path, Save)).transpose()
}

fn save_list(
    project: &Project,
    desktop: &dyn Desktop,
    filter: &ItemFilter,
    sorting: ItemSorting,
) -> Result<Option<String>> {
    let Some(path) = desktop.choose_where_to_save(ITEM_LIST) else { return Ok(None) };
    export::save(project, &path, &item_list(project, filter, sorting), Save)?;
    Ok(Some(path.display().to_string()))
}

fn copy(project: &Project, desktop: &dyn Desktop, order: ExportOrder) -> Result<Vec<String>> {
    let (request, report) = (order.request.clone(), order.report(project)?);
    desktop.copy(report.rich_text())?;
    export::remember(project, &request);
    Ok(report.summary().notices.iter().cloned().chain(report.cautions()).collect())
}
