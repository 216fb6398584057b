//! A summary typeset by typst. It goes in as data, so none of the project's text is ever markup.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_core::export::{Part, Section, Summary};
use baton_core::{Error, Result};
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Dict, Duration, IntoValue};
use typst::layout::{Frame, FrameItem};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_kit::fonts::{self, FontStore};
use typst_layout::PagedDocument;

use crate::Rendered;

pub fn typeset(summary: &Summary) -> Result<Rendered> {
    let mut notices = summary.notices.clone();
    let mut press = TypstWorld::new(summary, &[]);
    let mut document =
        press.compile().or_else(|_| {
            // A picture is the only input that typst can refuse.
            let broken: Vec<_> =
                pictures(summary).filter(|(_, address)| !can_draw(summary, address)).collect();
            notices.extend(broken.iter().map(|(name, _)| {
                format!("The picture {name} cannot be read, so the PDF lacks it.")
            }));
            press = TypstWorld::new(
                summary,
                &broken.iter().map(|(_, address)| *address).collect::<Vec<_>>(),
            );
            press.compile()
        })?;
    // Looking through the system's fonts takes time, and makes the result depend on the machine.
    if !undrawn(&document).is_empty() {
        press.fonts.extend(fonts::system());
        document = press.compile()?;
    }
    let missing: String = undrawn(&document).into_iter().take(12).collect();
    if !missing.is_empty() {
        notices.push(format!(
            "No font on this computer has some characters, such as {missing}, so the PDF shows boxes. \
             Install a font that has them, such as one of the Noto fonts, or export as HTML."
        ));
    }
    let bytes = typst_pdf::pdf(&document, &typst_pdf::PdfOptions::default());
    let pages = Some(document.pages().len() as u32);
    Ok(Rendered { bytes: bytes.map_err(|faults| failure(&faults))?, pages, notices })
}

/// Each with its name and its address.
fn pictures(summary: &Summary) -> impl Iterator<Item = (&str, &str)> {
    summary.sections.iter().flat_map(|section| &section.parts).filter_map(|part| match part {
        Part::Picture { name, address } => Some((name.as_str(), address.as_str())),
        _ => None,
    })
}

fn can_draw(summary: &Summary, address: &str) -> bool {
    let parts = vec![Part::Picture { name: String::new(), address: address.to_owned() }];
    let alone =
        Summary { sections: vec![Section { parts, ..Section::default() }], ..summary.clone() };
    TypstWorld::new(&alone, &[]).compile().is_ok()
}

/// All that typst can reach: the template, the data and fonts. It has no files and no packages.
struct TypstWorld {
    library: LazyHash<Library>,
    fonts: FontStore,
    template: Source,
}

impl TypstWorld {
    fn new(summary: &Summary, left_out: &[&str]) -> Self {
        let wanted = pictures(summary).filter(|(_, address)| !left_out.contains(address));
        let pictures = wanted.filter_map(|(_, address)| {
            let bytes = BASE64_STANDARD.decode(address.split_once(',')?.1).ok()?;
            Some((address.into(), Bytes::new(bytes).into_value()))
        });
        let inputs = Dict::from_iter([
            ("summary".into(), serde_json::json!(summary).to_string().into_value()),
            ("pictures".into(), pictures.collect::<Dict>().into_value()),
        ]);
        let mut fonts = FontStore::new();
        fonts.extend(fonts::embedded());
        Self {
            library: LazyHash::new(Library::builder().with_inputs(inputs).build()),
            template: Source::detached(include_str!("summary.typ")),
            fonts,
        }
    }

    fn compile(&self) -> Result<PagedDocument> {
        let compiled = typst::compile(self).output.map_err(|faults| failure(&faults));
        // The window lives long, and typst would keep every layout that it ever made.
        typst::comemo::evict(0);
        compiled
    }
}

impl World for TypstWorld {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        self.fonts.book()
    }

    fn main(&self) -> FileId {
        self.template.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        (id == self.main()).then(|| self.template.clone()).ok_or(FileError::AccessDenied)
    }

    fn file(&self, _: FileId) -> FileResult<Bytes> {
        Err(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.font(index)
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}

/// The characters that no font had a glyph for.
fn undrawn(document: &PagedDocument) -> BTreeSet<char> {
    fn within(frame: &Frame) -> Vec<char> {
        let items = frame.items().flat_map(|(_, item)| match item {
            FrameItem::Group(group) => within(&group.frame),
            FrameItem::Text(text) => {
                let missing = text.glyphs.iter().filter(|glyph| glyph.id == 0);
                missing
                    .filter_map(|glyph| text.text.get(glyph.range()))
                    .flat_map(str::chars)
                    .collect()
            }
            _ => Vec::new(),
        });
        items.collect()
    }
    document.pages().iter().flat_map(|page| within(&page.frame)).collect()
}

fn failure(faults: &[SourceDiagnostic]) -> Error {
    let cause = faults.first().map_or("", |fault| fault.message.as_str());
    Error::failed(
        "pdf",
        format!("The PDF could not be typeset: {cause}."),
        "Export it as HTML, and print that.",
    )
}
