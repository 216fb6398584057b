//! One summary, in each form that a person or an agent takes away.

mod addresses;
mod brief;
mod colours;
mod diagrams;
mod html;
mod markdown;
mod pdf;

use std::path::{Path, PathBuf};

use baton_core::export::{
    self, Part, ReportChoices, ReportSection, Request, Summary, TailoredReport,
};
use baton_core::formats::markdown::Block;
use baton_core::{Mode, Project, Result};
use serde::{Deserialize, Serialize};
use specta::Type;

pub use brief::{Brief, LeftOut, brief, brief_for_run};
pub use diagrams::DrawnDiagram;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "ExportFormat", rename_all = "kebab-case")]
pub enum Format {
    Md,
    Html,
    Pdf,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Exported {
    pub path: String,
    pub format: Format,
    /// Of a PDF.
    pub pages: Option<u32>,
    /// What was masked, withheld or could not be drawn.
    pub notices: Vec<String>,
    pub dry_run: bool,
}

pub struct Rendered {
    pub bytes: Vec<u8>,
    pub pages: Option<u32>,
    pub notices: Vec<String>,
}

/// For the clipboard: the same summary twice.
pub struct RichText {
    pub html: String,
    pub plain: String,
}

impl RichText {
    pub fn of_plain(plain: String) -> Self {
        Self { html: format!("<pre>{}</pre>", html::escape(&plain)), plain }
    }
}

/// A summary, with what a summary has no place for.
pub struct Report {
    request: Request,
    tailored: TailoredReport,
    logo: Option<String>,
    diagrams: Vec<DrawnDiagram>,
}

/// With the usual choices.
pub fn export(
    project: &Project,
    request: &Request,
    format: Format,
    path: &Path,
    mode: Mode,
) -> Result<Exported> {
    Report::new(project, request, &ReportChoices::default(), Vec::new())?
        .save(project, format, path, mode)
}

pub fn render(summary: &Summary, format: Format) -> Result<Rendered> {
    render_with(summary, None, &[], format)
}

pub fn rich_text(summary: &Summary) -> RichText {
    rich_text_with(summary, None, &[])
}

impl Report {
    pub fn new(
        project: &Project,
        request: &Request,
        choices: &ReportChoices,
        diagrams: Vec<DrawnDiagram>,
    ) -> Result<Self> {
        let tailored = export::tailor(project, request, choices)?;
        let logo = choices.logo.clone().filter(|address| address.starts_with("data:image/"));
        Ok(Self { request: request.clone(), tailored, logo, diagrams })
    }

    pub fn summary(&self) -> &Summary {
        &self.tailored.summary
    }

    pub fn outline(&self) -> &[ReportSection] {
        &self.tailored.outline
    }

    pub fn logo(&self) -> Option<&str> {
        self.logo.as_deref()
    }

    pub fn render(&self, format: Format) -> Result<Rendered> {
        render_with(self.summary(), self.logo(), &self.diagrams, format)
    }

    pub fn save(
        &self,
        project: &Project,
        format: Format,
        path: &Path,
        mode: Mode,
    ) -> Result<Exported> {
        let Rendered { bytes, pages, mut notices } = self.render(format)?;
        export::save(project, path, &bytes, mode)?;
        if mode == Mode::Save {
            export::remember(project, &self.request);
        }
        notices.extend(self.cautions());
        let path = path.display().to_string();
        Ok(Exported { path, format, pages, notices, dry_run: mode == Mode::DryRun })
    }

    pub fn rich_text(&self) -> RichText {
        rich_text_with(self.summary(), self.logo.as_deref(), &self.diagrams)
    }

    /// What its author has to know, and its reader is not told.
    pub fn cautions(&self) -> impl Iterator<Item = String> {
        self.tailored
            .left_out
            .iter()
            .map(|line| format!("The report leaves out a failed check. {line}"))
    }
}

fn render_with(
    summary: &Summary,
    logo: Option<&str>,
    diagrams: &[DrawnDiagram],
    format: Format,
) -> Result<Rendered> {
    let text = match format {
        Format::Md => markdown::document(summary),
        Format::Html => html::page(&for_a_page(summary, diagrams), logo),
        Format::Pdf => return pdf::typeset(&for_a_page(summary, diagrams), logo),
    };
    Ok(Rendered { bytes: text.into_bytes(), pages: None, notices: summary.notices.clone() })
}

fn rich_text_with(summary: &Summary, logo: Option<&str>, diagrams: &[DrawnDiagram]) -> RichText {
    RichText {
        html: html::fragment(&for_a_page(summary, diagrams), logo),
        plain: markdown::document(summary),
    }
}

/// With the links and the diagrams that a Markdown viewer makes by itself.
fn for_a_page(summary: &Summary, diagrams: &[DrawnDiagram]) -> Summary {
    let mut summary = summary.clone();
    for blocks in texts_of(&mut summary) {
        diagrams::place(blocks, diagrams);
        addresses::link(blocks);
    }
    summary
}

fn texts_of(summary: &mut Summary) -> impl Iterator<Item = &mut Vec<Block>> {
    let parts = summary.sections.iter_mut().flat_map(|section| &mut section.parts);
    let texts = parts.filter_map(|part| match part {
        Part::Text { blocks } => Some(blocks),
        _ => None,
    });
    texts.chain([&mut summary.cover_note])
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Md => "md",
            Self::Html => "html",
            Self::Pdf => "pdf",
        }
    }

    /// A name from a dialog, with this format's ending. The dialog has not asked about replacing a
    /// file with the longer name, so that is never one that exists.
    pub fn complete(self, chosen: PathBuf) -> PathBuf {
        if Self::of(&chosen) == Some(self) {
            return chosen;
        }
        let with = |suffix: String| {
            let mut name = chosen.clone().into_os_string();
            name.push(format!("{suffix}.{}", self.extension()));
            PathBuf::from(name)
        };
        let suffixes =
            std::iter::once(String::new()).chain((2..).map(|number: u32| format!("-{number}")));
        suffixes.map(with).find(|path| !path.exists()).unwrap_or(chosen)
    }

    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "md" | "markdown" => Some(Self::Md),
            "html" | "htm" => Some(Self::Html),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }
}
