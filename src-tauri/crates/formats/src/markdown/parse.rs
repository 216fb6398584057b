//! Builds the block tree from pulldown-cmark's events.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd,
};
use regex::regex;

use super::role::{Alert, Role};
use super::tree::{Block, Content, Item, Link, Row, Run, Style, Table};
use crate::text::Lines;
use crate::{Diagnostic, MAX_NESTING};

pub(super) struct Parsed {
    pub blocks: Vec<Block>,
    /// Fenced code and comments, which are never structure.
    pub hidden: Vec<Range<usize>>,
}

pub(super) fn parse(source: &str, lines: &Lines) -> Result<Parsed, Diagnostic> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_GFM;
    let events = Parser::new_ext(source, options).into_offset_iter().peekable();
    let mut builder = Builder { source, lines, events, hidden: Vec::new(), task: None };
    let blocks = builder.blocks(0)?;
    Ok(Parsed { blocks, hidden: builder.hidden })
}

struct Builder<'a> {
    source: &'a str,
    lines: &'a Lines,
    events: Peekable<OffsetIter<'a>>,
    hidden: Vec<Range<usize>>,
    /// Whether the box of the list item being read is ticked, and its offset.
    task: Option<(bool, usize)>,
}

impl Builder<'_> {
    /// Reads blocks up to and including the end of their container.
    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>, Diagnostic> {
        let mut blocks = Vec::new();
        while let Some((event, span)) = self.events.peek() {
            let mut span = span.clone();
            let line = self.lines.number_at(span.start);
            if depth > MAX_NESTING {
                return Err(Diagnostic::too_deep(line));
            }
            // The items of a tight list hold text with no paragraph around it.
            let content = if is_inline(event) {
                let (text, end) = self.runs();
                span.end = end;
                Content::Paragraph { text }
            } else {
                match self.events.next() {
                    Some((Event::Start(tag), _)) => self.content(tag, &span, depth)?,
                    Some((Event::Rule, _)) => Content::Rule,
                    _ => break,
                }
            };
            if !matches!(&content, Content::Paragraph { text } if text.is_empty()) {
                blocks.push(Block { line, span, mark: None, content });
            }
        }
        blocks.shrink_to_fit();
        Ok(blocks)
    }

    fn content(
        &mut self,
        tag: Tag,
        span: &Range<usize>,
        depth: usize,
    ) -> Result<Content, Diagnostic> {
        let line = self.lines.number_at(span.start);
        Ok(match tag {
            Tag::Heading { level, .. }
                if !is_underlined_by_accident(&self.source[span.clone()]) =>
            {
                Content::Heading { level: level as u8, text: self.runs_to_end() }
            }
            Tag::BlockQuote(kind) => {
                let label = kind
                    .map(alert)
                    .map(|alert| Role::Alert { alert }.label(&format!("{alert:?}"), line));
                Content::Quote {
                    blocks: label.into_iter().chain(self.blocks(depth + 1)?).collect(),
                }
            }
            Tag::FootnoteDefinition(label) => {
                let label =
                    Role::Footnote { label: label.to_string() }.label(&format!("[^{label}]"), line);
                Content::Quote { blocks: [vec![label], self.blocks(depth + 1)?].concat() }
            }
            Tag::List(start) => Content::List { start, items: self.items(depth + 1)? },
            Tag::Table(_) => Content::Table { table: self.table() },
            Tag::CodeBlock(kind) => {
                let mut text = Vec::new();
                if let CodeBlockKind::Fenced(info) = kind {
                    self.hidden.push(span.clone());
                    text.extend(language(&info).map(|language| Role::Language { language }.run()));
                }
                text.push(Run::plain(self.verbatim().trim_end()));
                Content::Code { text }
            }
            Tag::HtmlBlock => self.html_as_text(span),
            _ => Content::Paragraph { text: self.runs_to_end() },
        })
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Item>, Diagnostic> {
        let outer_task = self.task.take();
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), span)) = self.events.next() {
            let blocks = self.blocks(depth)?;
            let (checked, box_at) = self.task.take().unzip();
            // The span of an item that is indented with a tab starts on the line above it.
            let bullet_at = span.end - self.source[span].trim_start().len();
            let line = self.lines.number_at(box_at.unwrap_or(bullet_at));
            items.push(Item { line, checked, mark: None, blocks });
        }
        self.task = outer_task;
        Ok(items)
    }

    fn table(&mut self) -> Table {
        let (mut head, mut rows) = (Vec::new(), Vec::new());
        while let Some((Event::Start(tag), span)) = self.events.next() {
            let mut cells = Vec::with_capacity(head.len());
            while let Some((Event::Start(Tag::TableCell), _)) = self.events.next() {
                cells.push(self.runs_to_end());
            }
            match tag {
                Tag::TableHead => head = cells,
                _ => rows.push(Row { line: self.lines.number_at(span.start), mark: None, cells }),
            }
        }
        Table::new(head, rows)
    }

    fn verbatim(&mut self) -> String {
        let mut text = String::new();
        while let Some((Event::Text(part) | Event::Html(part), _)) = self.events.next() {
            text.push_str(&part);
        }
        text.replace('\r', "")
    }

    fn html_as_text(&mut self, span: &Range<usize>) -> Content {
        let comment = regex!(r"(?s)<!--.*?-->");
        let comments = comment.find_iter(&self.source[span.clone()]);
        self.hidden
            .extend(comments.map(|found| span.start + found.start()..span.start + found.end()));
        let html = self.verbatim();
        let visible = comment.replace_all(&html, "");
        let text = Some(visible.trim()).filter(|text| !text.is_empty()).map(Run::plain);
        let has_tags = regex!(r"(?i)</?(?:details|summary)\b").is_match(&visible);
        let role = has_tags.then(|| Role::DetailsTags.run());
        Content::Paragraph { text: role.into_iter().chain(text).collect() }
    }

    fn runs_to_end(&mut self) -> Vec<Run> {
        let (runs, _) = self.runs();
        self.events.next();
        runs
    }

    /// Reads inline events, and returns them with the offset at which they end.
    fn runs(&mut self) -> (Vec<Run>, usize) {
        let (mut runs, mut end) = (Vec::new(), 0);
        let mut open: Vec<(Style, Option<Link>)> = Vec::new();
        while let Some((event, span)) = self.events.next_if(|(event, _)| is_inline(event)) {
            end = span.end;
            let (mut style, link) = open.last().cloned().unwrap_or_default();
            let text = match event {
                Event::Start(tag) => {
                    open.push(enter(tag, style, link));
                    continue;
                }
                Event::End(tag) => {
                    open.pop();
                    let lacks_words = runs.last().is_none_or(|run: &Run| run.link != link);
                    if tag != TagEnd::Image || !lacks_words {
                        continue;
                    }
                    "Image".to_owned()
                }
                Event::TaskListMarker(checked) => {
                    self.task = Some((checked, span.end - 1));
                    continue;
                }
                Event::InlineHtml(html) if html.starts_with("<!--") => {
                    self.hidden.push(span);
                    continue;
                }
                Event::InlineHtml(html) if regex!(r"^<(?i-u:br) ?/?>$").is_match(&html) => {
                    "\n".to_owned()
                }
                Event::FootnoteReference(label) => {
                    // Marks that touch must not become one run.
                    let link = Some(Role::FootnoteMark { note: String::new() }.link());
                    runs.push(Run { text: format!("[^{label}]"), style, link, mark: None });
                    continue;
                }
                Event::Code(code) => {
                    style.code = true;
                    code.into_string()
                }
                Event::Text(text) | Event::InlineHtml(text) => text.into_string(),
                // Fields on consecutive lines are one paragraph to Markdown, but not to a reader.
                Event::SoftBreak if !starts_with_label(&self.source[span.end..]) => " ".to_owned(),
                _ => "\n".to_owned(),
            };
            Run { text, style, link, mark: None }.push_to(&mut runs);
        }
        // Most cells have one run, and a list grows by four.
        runs.shrink_to_fit();
        (runs, end)
    }
}

fn alert(kind: BlockQuoteKind) -> Alert {
    match kind {
        BlockQuoteKind::Note => Alert::Note,
        BlockQuoteKind::Tip => Alert::Tip,
        BlockQuoteKind::Important => Alert::Important,
        BlockQuoteKind::Warning => Alert::Warning,
        BlockQuoteKind::Caution => Alert::Caution,
    }
}

/// The first word after a fence. Baton fences typed words as `text`, which has nothing to colour.
fn language(info: &str) -> Option<String> {
    let word = regex!(r"^[\w+#-]+").find(info.trim())?.as_str().to_lowercase();
    (word != "text").then_some(word)
}

fn enter(tag: Tag, mut style: Style, mut link: Option<Link>) -> (Style, Option<Link>) {
    match tag {
        Tag::Strong => style.bold = true,
        Tag::Emphasis => style.italic = true,
        Tag::Strikethrough => style.struck = true,
        Tag::Link { link_type: pulldown_cmark::LinkType::Email, dest_url, .. } => {
            link = Some(Link::Web(format!("mailto:{dest_url}")));
        }
        Tag::Link { dest_url, .. } => link = Link::classify(&dest_url),
        Tag::Image { dest_url, .. } => {
            link = match Link::classify(&dest_url) {
                Some(Link::File(path)) => Some(Link::Image(path)),
                other => other,
            };
        }
        _ => {}
    }
    (style, link)
}

fn is_inline(event: &Event) -> bool {
    let end = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(end) => *end,
        other => return !matches!(other, Event::Rule | Event::Html(_)),
    };
    matches!(
        end,
        TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

fn starts_with_label(text: &str) -> bool {
    regex!(r"^[ \t>]*(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[A-Z][A-Za-z -]{1,24}: )").is_match(text)
}

/// A `---` right under a header's fields makes them a heading in Markdown; nobody means that.
fn is_underlined_by_accident(heading: &str) -> bool {
    !heading.starts_with('#')
        && (heading.trim_end().lines().count() > 2 || starts_with_label(heading))
}
