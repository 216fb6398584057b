//! One summary, in each form that a person or an agent takes away.

mod addresses;
mod brief;
mod html;
mod markdown;
mod pdf;

use std::path::{Path, PathBuf};

use baton_core::export::{self, Request, Summary};
use baton_core::{Mode, Project, Result};
use serde::{Deserialize, Serialize};
use specta::Type;

pub use brief::{Brief, LeftOut, brief};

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

pub fn export(
    project: &Project,
    request: &Request,
    format: Format,
    path: &Path,
    mode: Mode,
) -> Result<Exported> {
    let Rendered { bytes, pages, notices } = render(&export::summarise(project, request)?, format)?;
    export::save(project, path, &bytes, mode)?;
    if mode == Mode::Save {
        export::remember(project, request);
    }
    let path = path.display().to_string();
    Ok(Exported { path, format, pages, notices, dry_run: mode == Mode::DryRun })
}

pub fn render(summary: &Summary, format: Format) -> Result<Rendered> {
    let text = match format {
        Format::Md => markdown::document(summary),
        Format::Html => html::page(&addresses::linked(summary)),
        Format::Pdf => return pdf::typeset(&addresses::linked(summary)),
    };
    Ok(Rendered { bytes: text.into_bytes(), pages: None, notices: summary.notices.clone() })
}

pub fn rich_text(summary: &Summary) -> RichText {
    RichText {
        html: html::fragment(&addresses::linked(summary)),
        plain: markdown::document(summary),
    }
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
