//! A summary as Markdown in which the project's words read back as words.

use baton_core::export::{Part, Section, Summary};
use baton_core::formats::markdown::{
    Block, Content, Item, Link, Mark, Role, Run, Table, escape, text_of,
};

/// How the project's words are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// For a viewer that renders Markdown.
    Escaped,
    /// For an agent, which reads the text itself and has to be able to copy from it.
    AsTyped,
}

pub fn document(summary: &Summary) -> String {
    let spelling = Spelling::Escaped;
    let sections = summary.sections.iter().flat_map(|section| pieces(section, spelling));
    let all: Vec<_> = opening(summary, spelling)
        .into_iter()
        .chain(sections)
        .chain([closing(summary, spelling)])
        .collect();
    all.concat()
}

pub fn opening(summary: &Summary, spelling: Spelling) -> Vec<String> {
    let title = format!(
        "# {}\n\n{}\n",
        words(&summary.title, spelling),
        words(&summary.dateline, spelling)
    );
    std::iter::once(title).chain(blocks(&summary.cover_note, spelling)).collect()
}

pub fn closing(summary: &Summary, spelling: Spelling) -> String {
    let sentences = std::iter::once(&summary.provenance).chain(&summary.notices);
    format!(
        "\n---\n\n{}\n",
        sentences.map(|text| words(text, spelling)).collect::<Vec<_>>().join(" ")
    )
}

/// The heading, then paragraphs, items and rows. The text may stop after any of them.
pub fn pieces(section: &Section, spelling: Spelling) -> Vec<String> {
    let parts = section.parts.iter().flat_map(|part| match part {
        Part::Text { blocks: text } => blocks(text, spelling),
        Part::Figures { figures } => {
            let each = figures.iter().map(|one| format!("**{}** {}", one.value, one.label));
            vec![format!("\n{}\n", each.collect::<Vec<_>>().join(" · "))]
        }
        Part::Bars { bars } => {
            let rows = bars.iter().map(|bar| {
                let full = (bar.percent / 10) as usize;
                let drawn = "█".repeat(full) + &"░".repeat(10 - full);
                format!(
                    "| {} | {drawn} | {} |\n",
                    words(&bar.label, spelling),
                    words(&bar.detail, spelling)
                )
            });
            let head = "\n| Work | Progress | State |\n|---|---|---|\n".to_owned();
            std::iter::once(head).chain(rows).collect()
        }
        // One file of Markdown has no place for a drawing, and the bars tell the same.
        Part::Chart { .. } => Vec::new(),
        Part::Picture { name, .. } => {
            vec![format!(
                "\n(The picture “{}” is in the PDF and the HTML.)\n",
                words(name, spelling)
            )]
        }
    });
    std::iter::once(format!("\n## {}\n", words(&section.title, spelling))).chain(parts).collect()
}

fn blocks(all: &[Block], spelling: Spelling) -> Vec<String> {
    let mut pieces = Vec::new();
    for block in all {
        let mut own = match &block.content {
            Content::Heading { level, text } => {
                vec![format!("{} {}\n", "#".repeat(usize::from(*level)), runs(text, spelling))]
            }
            Content::Paragraph { text } => vec![runs(text, spelling) + "\n"],
            Content::List { start, items } => items
                .iter()
                .zip(0..)
                .map(|(own, at)| item(own, start.map(|first| first + at), spelling))
                .collect(),
            Content::Quote { blocks: inner } => {
                vec![quote(block.role(), inner, spelling)]
            }
            Content::Code { text } => {
                let code = text_of(text);
                let fence = "`".repeat(longest_ticks(&code).max(2) + 1);
                let language = match block.role() {
                    Some(Role::Language { language }) => language,
                    _ => String::new(),
                };
                vec![format!("{fence}{language}\n{}\n{fence}\n", code.trim_end())]
            }
            Content::Table { table: own } => table(own, spelling),
            Content::Rule => vec!["---\n".to_owned()],
        };
        if let Some(first) = own.first_mut() {
            first.insert(0, '\n');
        }
        pieces.extend(own);
    }
    pieces
}

fn quote(role: Option<Role>, inner: &[Block], spelling: Spelling) -> String {
    let text = match (role, inner) {
        // One with a label of its own stays a quote, since GitHub would add its label.
        (Some(Role::Alert { alert }), [label, rest @ ..])
            if label.text() == format!("{alert:?}") =>
        {
            format!("[!{}]{}", label.text().to_uppercase(), blocks(rest, spelling).concat())
        }
        _ => blocks(inner, spelling).concat(),
    };
    indented(&text, "> ", "> ")
}

fn item(item: &Item, number: Option<u64>, spelling: Spelling) -> String {
    let marker = number.map_or("- ".to_owned(), |number| format!("{number}. "));
    let tick = item.checked.map_or("", |is_ticked| if is_ticked { "[x] " } else { "[ ] " });
    indented(
        &blocks(&item.blocks, spelling).concat(),
        &format!("{marker}{tick}"),
        &" ".repeat(marker.len()),
    )
}

fn indented(text: &str, first: &str, others: &str) -> String {
    let lines = text.trim_start_matches('\n').lines().enumerate();
    let line = |(at, line)| format!("{}{line}", if at == 0 { first } else { others });
    lines.map(|numbered| line(numbered).trim_end().to_owned() + "\n").collect()
}

fn table(table: &Table, spelling: Spelling) -> Vec<String> {
    let row = |cells: &[Vec<Run>]| {
        let cells: Vec<_> = cells
            .iter()
            .map(|cell| runs(cell, spelling).replace('|', "\\|").replace('\n', " "))
            .collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let head = format!("{}|{}\n", row(&table.head), "---|".repeat(table.head.len()));
    std::iter::once(head).chain(table.rows.iter().map(|own| row(&own.cells))).collect()
}

fn runs(all: &[Run], spelling: Spelling) -> String {
    let mut line = String::new();
    let mut joined: Vec<Run> = Vec::new();
    all.iter().for_each(|run| run.clone().push_to(&mut joined));
    for run in &joined {
        let inner = run.text.trim();
        let space = |is_there: bool| if is_there { " " } else { "" };
        line += space(run.text.starts_with(char::is_whitespace));
        if inner.is_empty() {
            continue;
        }
        let mut text = if run.style.code { code(inner) } else { words(inner, spelling) };
        if line.trim().is_empty() && !run.style.code && text.starts_with(['#', '`', '~']) {
            text.insert(0, '\\');
        }
        let marks = [(run.style.italic, "*"), (run.style.bold, "**"), (run.style.struck, "~~")];
        for (_, mark) in marks.iter().filter(|(is_set, _)| *is_set) {
            text = format!("{mark}{text}{mark}");
        }
        // Markdown's own marks do not hold next to punctuation, where changes often start.
        if let Some(tag) = run.mark.map(|mark| if mark == Mark::Added { "ins" } else { "del" }) {
            text = format!("<{tag}>{text}</{tag}>");
        }
        if let Some(Link::Web(address)) = &run.link {
            // After "!" a link would be a picture, which the reader's viewer would fetch.
            if line.ends_with('!') {
                line.insert(line.len() - 1, '\\');
            }
            text = format!("[{text}]({})", encoded(address));
        }
        // Two code spans that touch would read as one.
        line += space(line.ends_with('`') && text.starts_with('`'));
        line += &(text + space(run.text.ends_with(char::is_whitespace)));
    }
    line.trim().to_owned()
}

/// An underscore within a word means nothing, and an agent has to copy such names as they are.
fn words(text: &str, spelling: Spelling) -> String {
    if spelling == Spelling::AsTyped {
        // Indented, no further line can pass for one of the brief's own headings or items.
        return text.replace('\r', "").replace('\n', "\n    ");
    }
    let escaped = escape(text);
    let mut parts = escaped.split("\\_");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, next| {
        let is_within =
            text.ends_with(char::is_alphanumeric) && next.starts_with(char::is_alphanumeric);
        text + if is_within { "_" } else { "\\_" } + next
    })
}

fn code(text: &str) -> String {
    let (ticks, text) = ("`".repeat(longest_ticks(text) + 1), text.replace('\n', " "));
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn longest_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn encoded(address: &str) -> String {
    let is_unsafe = |c: char| c.is_ascii() && (!c.is_ascii_graphic() || "()<>\\\"`|".contains(c));
    let each =
        |c: char| if is_unsafe(c) { format!("%{:02X}", u32::from(c)) } else { c.to_string() };
    address.chars().map(each).collect()
}
