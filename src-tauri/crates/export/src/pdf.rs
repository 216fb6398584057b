//! A summary typeset by typst. It goes in as data, so none of the project's text is ever markup.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_core::export::{Part, Section, Summary};
use baton_core::formats::markdown::{Link, for_each_run};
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

pub fn typeset(summary: &Summary, logo: Option<&str>) -> Result<Rendered> {
    let (mut notices, mut pictures) = (summary.notices.clone(), pictures(summary, logo));
    let mut press = TypstWorld::new(summary, logo, &pictures);
    let mut document = press.compile().or_else(|_| {
        // A picture is the only input that typst can refuse.
        let broken = pictures.extract_if(.., |picture| !can_draw(summary, picture));
        notices.extend(broken.map(|(name, _)| {
            format!("The picture {name} cannot be read, so the PDF leaves it out.")
        }));
        press = TypstWorld::new(summary, logo, &pictures);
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

/// Its name and its address.
type Picture = (String, String);

fn pictures(summary: &Summary, logo: Option<&str>) -> Vec<Picture> {
    let parts = summary.sections.iter().flat_map(|section| &section.parts);
    let mut pictures = Vec::from_iter(parts.filter_map(|part| match part {
        Part::Picture { name, address } => Some((name.clone(), address.clone())),
        _ => None,
    }));
    for blocks in crate::texts_of(&mut summary.clone()) {
        for_each_run(blocks, &mut |run| {
            if let Some(Link::Image(address)) = &run.link {
                pictures.push((run.text.clone(), address.clone()));
            }
        });
    }
    pictures.extend(logo.map(|address| ("for the logo".to_owned(), address.to_owned())));
    pictures
}

fn can_draw(summary: &Summary, picture: &Picture) -> bool {
    let parts = vec![Part::Picture { name: String::new(), address: picture.1.clone() }];
    let alone =
        Summary { sections: vec![Section { parts, ..Section::default() }], ..summary.clone() };
    TypstWorld::new(&alone, None, std::slice::from_ref(picture)).compile().is_ok()
}

/// All that typst can reach: the template, the data and fonts. It has no files and no packages.
struct TypstWorld {
    library: LazyHash<Library>,
    fonts: FontStore,
    template: Source,
}

impl TypstWorld {
    fn new(summary: &Summary, logo: Option<&str>, pictures: &[Picture]) -> Self {
        let pictures = pictures.iter().filter_map(|(_, address)| {
            let bytes = BASE64_STANDARD.decode(address.split_once(',')?.1).ok()?;
            Some((address.as_str().into(), Bytes::new(bytes).into_value()))
        });
        let inputs = Dict::from_iter([
            ("summary".into(), serde_json::json!(summary).to_string().into_value()),
            ("logo".into(), logo.unwrap_or_default().into_value()),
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
        format!("The PDF could not be made: {cause}."),
        "Export it as HTML, and print that.",
    )
}
