//! Artifacts appended to a summary.

use baton_formats::markdown::{Block, Content, Document, Link, Run, for_each_block, for_each_run};
use baton_formats::words::number;
use serde::Serialize;
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::ledger::items::Items;
use crate::model::role::Role;
use crate::report::model::{Part, Section};
use crate::report::sources::{Sources, private_among};
use crate::report::text::{Line, block, bold, borrowed, plain};
use crate::views::documents;
use crate::views::documents::Body;
use crate::workspace::content::Parsed;
use crate::workspace::file::File;
use crate::workspace::links;
use crate::workspace::project::Project;

/// Of one table. More would be a data file in the wrong format.
const MOST_ROWS: usize = 300;
const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 100_000;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Attachable {
    pub path: String,
    pub title: String,
}

/// The first few artifacts and documents whose name holds each of these words, of the newest items first.
pub fn attachable(project: &Project, words: &str) -> Vec<Attachable> {
    let (snapshot, words) = (project.snapshot(), baton_formats::words::fold(words));
    let items = Items::of(project);
    let is_attachable = |file: &&File| {
        file.role().is_result()
            || (file.role() == Role::Other
                && file.entry.facts.is_searched
                && paths::is_markdown(&file.path))
    };
    let mut files: Vec<_> = snapshot
        .files
        .iter()
        .filter(is_attachable)
        .map(|file| (items.at(&file.path), file))
        .collect();
    files.sort_by_key(|(item, _)| {
        std::cmp::Reverse(item.and_then(|item| items.position(&item.key)))
    });
    let all = files.into_iter().map(|(item, file)| {
        let id = item.map(|item| format!("{} ", item.id)).unwrap_or_default();
        Attachable { path: file.path.clone(), title: format!("{id}{}", file.title()) }
    });
    let matches = |one: &Attachable| {
        let name = baton_formats::words::fold(&format!("{} {}", one.title, one.path));
        words.split_whitespace().all(|word| name.contains(word))
    };
    let mut found: Vec<_> = all.filter(matches).take(200).collect();
    let private =
        private_among(project, &found.iter().map(|one| one.path.as_str()).collect::<Vec<_>>());
    found.retain(|one| !private.contains(&one.path));
    found.truncate(30);
    found
}

pub(super) fn section(sources: &Sources, path: &str) -> Result<Section> {
    let project = sources.project;
    let refused = |why: &str| {
        Error::failed(
            "not-attachable",
            format!("{path} cannot be attached: {why}."),
            "Leave it out, or send it separately.",
        )
    };
    if !private_among(project, &[path]).is_empty() {
        return Err(refused("TOOLS.md, raw inputs and files that git ignores are never exported"));
    }
    let body = documents::body(project, path)?;
    let item = sources
        .items
        .at(path)
        .filter(|item| item.path != path)
        .map(|item| format!("{}, ", item.id))
        .unwrap_or_default();
    let title =
        sources.snapshot.file(path).map_or_else(|| paths::file_name(path).to_owned(), File::title);
    let mut section = Section::new(format!("Attachment: {item}{title}"), []);
    section.is_attachment = true;
    let segments =
        if let Body::Markdown { segments, .. } = &body { segments.as_slice() } else { &[] };
    let deciding = segments
        .iter()
        .filter_map(|segment| segment.evidence.as_ref())
        .min_by_key(|one| one.block.rank());
    let checked =
        deciding.map(|evidence| bold("Checked:").then(Some(&evidence.block.headline)).paragraph());
    let blocks = match (body, Parsed::of(path, &project.read(path)?)) {
        (Body::Opaque, _) => return Err(refused("it is not text, a table or a picture")),
        (Body::Image, _) => return Ok(section.with(Some(picture(project, path, path)?))),
        (Body::Source, _) => source(project, path)?,
        (_, Parsed::Table(table, remark)) => {
            let remark = remark.map(|text| plain(text).paragraph());
            std::iter::once(block(Content::Table { table })).chain(remark).collect()
        }
        (_, Parsed::Markdown(document)) if !sources.is_internal() => without_header(&document),
        (_, Parsed::Markdown(document)) => {
            let title = document.title().map(|title| title.start);
            document.blocks.into_iter().filter(|block| Some(block.span.start) != title).collect()
        }
    };
    let mut section = with_pictures(project, path, section.with_text(checked), blocks);
    if section.parts.is_empty() {
        section = section.with_text([plain("The file is empty.").paragraph()]);
    }
    Ok(section)
}

/// The fields that say where a file belongs are the team's. Any other, such as a verdict, is content.
fn without_header(document: &Document) -> Vec<Block> {
    let own =
        document.header.iter().filter(|field| !field.is_protocol() && !field.is_front_matter());
    let lines = own
        .filter_map(|field| Some(bold(format!("{}:", field.label)).quoting(Some(field.filled()?))));
    lines.map(Line::paragraph).chain(document.filled_body()).collect()
}

/// Each picture follows the block that names it.
fn with_pictures(
    project: &Project,
    path: &str,
    mut section: Section,
    mut blocks: Vec<Block>,
) -> Section {
    links::resolve_links(project, path, &mut blocks);
    let mut pictures = Vec::new();
    for block in &mut blocks {
        let start = block.span.start;
        for_each_run(std::slice::from_mut(block), &mut |run| {
            cut_text(&mut run.text);
            if let Some(Link::Image(target)) = &run.link
                && private_among(project, &[target]).is_empty()
            {
                pictures.extend(picture(project, target, &run.text).map(|part| (start, part)));
                // Keeps a paragraph that is nothing but the picture.
                run.text = match run.text.as_str() {
                    "" | "Picture" => "Picture:".to_owned(),
                    name => format!("Picture: {name}"),
                };
            }
        });
    }
    let mut text = Vec::new();
    let mut shown = borrowed(&blocks, 2).into_iter().peekable();
    while let Some(mut block) = shown.next() {
        let (end, cuts) =
            (shown.peek().map_or(usize::MAX, |next| next.span.start), cut_tables(&mut block));
        text.extend(std::iter::once(block).chain(cuts));
        for (_, picture) in pictures.extract_if(.., |(at, _)| *at < end) {
            section = section.with_text(std::mem::take(&mut text)).with(Some(picture));
        }
    }
    section.with_text(text)
}

/// Setting a line of some megabytes would take minutes.
fn cut_text(text: &mut String) {
    if text.len() > MOST_BYTES {
        text.truncate(text.floor_char_boundary(MOST_BYTES));
        text.push_str(" … (The rest is left out.)");
    }
}

/// Returns a remark for each table that was too long.
fn cut_tables(block: &mut Block) -> Vec<Block> {
    let mut remarks = Vec::new();
    for_each_block(std::slice::from_mut(block), &mut |block| {
        if let Content::Table { table } = &mut block.content
            && table.rows.len() > MOST_ROWS
        {
            let all = number(table.rows.len() as u64);
            remarks
                .push(plain(format!("These are the first {MOST_ROWS} of {all} rows.")).paragraph());
            table.rows.truncate(MOST_ROWS);
            table.row_count = MOST_ROWS as u32;
        }
    });
    remarks
}

fn picture(project: &Project, path: &str, name: &str) -> Result<Part> {
    let name = if name.is_empty() { paths::file_name(path) } else { name };
    Ok(Part::Picture { name: name.to_owned(), address: documents::image(project, path)? })
}

fn source(project: &Project, path: &str) -> Result<Vec<Block>> {
    let source = documents::source(project, path)?;
    let lines: Vec<_> = source.text.lines().take(MOST_LINES).collect();
    let is_cut = source.is_cut || source.text.lines().nth(MOST_LINES).is_some();
    let mut text = lines.join("\n");
    cut_text(&mut text);
    let code = block(Content::Code { text: vec![Run::plain(text)] });
    Ok(std::iter::once(code)
        .chain(is_cut.then(|| plain("The rest of the file is left out.").paragraph()))
        .collect())
}
