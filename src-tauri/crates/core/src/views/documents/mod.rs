//! Any file of the project, made ready to be shown.

mod markdown;
mod tables;
mod versions;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_formats::markdown::Table;
use baton_formats::text::Text;
use baton_formats::{Diagnostic, MAX_PARSED_BYTES};
use serde::Serialize;
use specta::Type;

pub use markdown::{HeaderField, Segment};
pub use tables::{Rows, RowsRequest, rows};
pub use versions::{Difference, Revision, between, revision, revisions};

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::workspace::content::{Parsed, image_type, is_image, is_table, parse};
use crate::workspace::project::Project;
use crate::workspace::{pictures, places};

/// How much of a file is shown as plain text.
const SOURCE_BYTES: u64 = 512 * 1024;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Body {
    Markdown {
        header: Vec<HeaderField>,
        segments: Vec<Segment>,
    },
    Table {
        table: Table,
        remark: Option<String>,
    },
    Image,
    /// Text, or a broken file, which is shown as written.
    Source,
    /// Such as a PDF or a spreadsheet.
    Opaque,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Source {
    pub text: String,
    /// The file goes on beyond this.
    pub is_cut: bool,
}

pub fn source(project: &Project, path: &str) -> Result<Source> {
    let bytes = start_of(project, path, SOURCE_BYTES)?;
    Ok(Source {
        text: Text::preview(&bytes).replace("\r\n", "\n").replace('\r', "\n"),
        is_cut: bytes.len() as u64 == SOURCE_BYTES,
    })
}

/// Where a file or folder of the project is on this computer.
pub fn location(project: &Project, path: &str) -> Result<std::path::PathBuf> {
    let real = project.folder.real_path(path)?;
    let location = project.root().iter().chain(std::path::Path::new(&real)).collect();
    project.folder.exists(path).then_some(location).ok_or_else(|| Error::no_such_file(path))
}

/// Like `source`, for an agent, which gets the project's state and no other file.
pub fn state_source(project: &Project, path: &str) -> Result<Source> {
    let is_shared = !places::is_never_shared(&project.folder.real_path(path)?);
    if project.snapshot().file(path).is_none() || !is_shared {
        return Err(Error::failed(
            "not-found",
            format!("{path} is not one of the project files that Baton reads."),
            "Use Search to find the file. On the command line, use `baton search TEXT`.",
        ));
    }
    source(project, path)
}

/// An image as a `data:` address, so that the window needs no access to files.
pub fn image(project: &Project, path: &str) -> Result<String> {
    let kind = image_type(path).ok_or_else(|| {
        Error::failed(
            "not-an-image",
            format!("{path} is not an image."),
            "Baton shows PNG, JPEG, GIF, WebP and SVG files.",
        )
    })?;
    let bytes = pictures::waiting(project, path).map_or_else(|| project.read(path), Ok)?;
    if bytes.len() as u64 > MAX_PARSED_BYTES {
        return Err(Error::unreadable(
            path,
            &Diagnostic {
                remedy: "Open it in an image viewer.".to_owned(),
                ..Diagnostic::too_large()
            },
        ));
    }
    Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

pub fn body(project: &Project, path: &str) -> Result<Body> {
    let is_broken = || project.snapshot().file(path).is_some_and(|file| file.fault().is_some());
    // Its finding says why, with the remedy.
    read_body(project, path)
        .or_else(|error| if is_broken() { Ok(Body::Opaque) } else { Err(error) })
}

fn read_body(project: &Project, path: &str) -> Result<Body> {
    if is_image(path) {
        return start_of(project, path, 0).map(|_| Body::Image);
    }
    if !paths::is_markdown(path) && !is_table(path) {
        let start = start_of(project, path, 4096)?;
        let is_binary = Text::preview(&start).contains('\0') || start.starts_with(b"%PDF");
        return Ok(if is_binary { Body::Opaque } else { Body::Source });
    }
    Ok(match &*parse(project, path)? {
        Parsed::Markdown(document) if document.diagnostics.is_empty() => {
            markdown::body(project, path, document)
        }
        Parsed::Markdown(_) => Body::Source,
        Parsed::Table(table, remark) => {
            Body::Table { table: tables::first_page(table), remark: remark.clone() }
        }
    })
}

fn start_of(project: &Project, path: &str, limit: u64) -> Result<Vec<u8>> {
    project.folder.read(path, limit)?.ok_or_else(|| Error::no_such_file(path))
}
