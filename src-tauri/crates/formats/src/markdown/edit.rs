//! Edits that change only the bytes they mean to, in the style that the file already has.

use std::ops::Range;

use super::fields::{Field, Form};
use super::{Document, inline};
use crate::id::Id;
use crate::text::Text;
use crate::yaml::{self, FrontMatter};
use crate::{Diagnostic, status, words};

pub struct Editor {
    document: Document,
}

impl Editor {
    /// Refuses a file that does not read cleanly, since an edit there could land anywhere.
    pub fn open(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let mut document = Document::read(bytes);
        document.diagnostics.pop().map_or(Ok(Self { document }), Err)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Replaces the status word. A note after it stays, unless it only completed the old status.
    pub fn set_status(&mut self, word: &str) -> Result<(), Diagnostic> {
        if self.document.field("status").is_none() {
            return self.set_field("Status", word, &[]);
        }
        self.replace_in_each("status", |field, raw| {
            // Where markup splits or hides the word, it cannot be replaced alone.
            let read = field.filled().and_then(|value| Some(&value[status::word_span(value)?]));
            let Some(mut old) =
                status::word_span(raw).filter(|old| read == Some(&raw[old.clone()]))
            else {
                return (0..raw.len(), word.to_owned());
            };
            let new = in_case_of(&raw[old.clone()], word);
            old.end += status::stale_rest(&raw[old.clone()], &raw[old.end..]);
            // Quotes and emphasis before the word stay; an emoji for the old status does not.
            let markup: String =
                raw[..old.start].chars().filter(|c| "\"'`*_>|\r\n".contains(*c)).collect();
            let is_emoji = raw[..old.start].contains(|c: char| !c.is_ascii() || c == ':');
            if is_emoji { (0..old.end, markup + &new) } else { (old, new) }
        });
        self.confirm("Status", self.document.status().is_some_and(|status| status.word == word))
    }

    /// Sets a header field. A new one goes after the first of the keys in `after` that exists.
    pub fn set_field(
        &mut self,
        label: &str,
        value: &str,
        after: &[&str],
    ) -> Result<(), Diagnostic> {
        let key = words::key(label);
        match self.document.field(&key) {
            Some(_) => self
                .replace_in_each(&key, |field, raw| (0..raw.len(), spell(field.form, value, raw))),
            None => self.add_field(label, value, after),
        }
        let value = words::one_line(value);
        self.confirm(
            label,
            self.document.header.iter().any(|field| field.key == key && field.value == value),
        )
    }

    /// Adds a bullet at the end of the section that starts with one of `keys`, or in a new section.
    pub fn add_bullet(&mut self, keys: &[&str], heading: &str, words: &str) {
        let newline = self.document.text.newline();
        let bullet = format!("- {}", inline::escape(words));
        let content = &self.document.text.content;
        let Some(section) = self.document.section(keys) else {
            let at = content.trim_end().len();
            let gap = newline.repeat(2);
            return self.splice(at..at, &format!("{gap}## {heading}{gap}{bullet}"));
        };
        let blocks = self.document.blocks_in(&section.body);
        let last = blocks.iter().rfind(|block| !is_footer(block));
        let end =
            content[..last.map_or(section.body.start, |block| block.span.end)].trim_end().len();
        let at = content[end..].find(['\r', '\n']).map_or(content.len(), |rest| end + rest);
        let joins_list = last.is_some_and(|block| content[block.span.clone()].starts_with("- "));
        let gap = newline.repeat(if joins_list { 1 } else { 2 });
        self.splice(at..at, &format!("{gap}{bullet}"));
    }

    /// Sets the heading that names the file. `id` is written as it is, and `words` as text.
    pub fn set_title(&mut self, id: &str, words: &str) {
        let words = inline::escape_heading(words);
        let line = format!(
            "# {}",
            [id, &words]
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" — ")
        );
        let (content, newline) = (&self.document.text.content, self.document.text.newline());
        match self.document.title() {
            Some(title) => {
                self.splice(title.start..content[..title.body.start].trim_end().len(), &line)
            }
            None => {
                let at = FrontMatter::end_in(&self.document.visible);
                self.splice(at..at, &format!("{line}{newline}{newline}"));
            }
        }
    }

    /// Replaces the text of the section that starts with one of `keys`, or adds that section.
    pub fn set_section(&mut self, keys: &[&str], heading: &str, text: &str) {
        self.put_section(
            keys,
            heading,
            &inline::escape_lines(text).join(self.document.text.newline()),
        );
    }

    /// Like `set_section`, for words that have to come back to the letter. Those that somebody has
    /// begun to write there stay.
    pub fn add_typed(&mut self, keys: &[&str], heading: &str, text: &str) {
        let (document, typed) = (&self.document, self.document.spell_typed(text));
        let begun = document
            .section(keys)
            .filter(|section| !document.filled_texts(&section.body).is_empty());
        let last = begun.and_then(|section| {
            document.blocks_in(&section.body).iter().rfind(|block| !is_footer(block))
        });
        let Some(at) = last.map(|block| document.text.content[..block.span.end].trim_end().len())
        else {
            return self.put_section(keys, heading, &typed);
        };
        self.splice(at..at, &(document.text.newline().repeat(2) + &typed));
    }

    fn put_section(&mut self, keys: &[&str], heading: &str, text: &str) {
        let (content, gap) = (&self.document.text.content, self.document.text.newline().repeat(2));
        let Some(section) = self.document.section(keys) else {
            let at = content.trim_end().len();
            return self.splice(at..at, &format!("{gap}## {heading}{gap}{text}"));
        };
        let start = content[..section.body.start].trim_end().len();
        let footer = self
            .document
            .blocks_in(&section.body)
            .iter()
            .rev()
            .take_while(|block| is_footer(block));
        let end = footer.last().map_or(section.body.end, |first| first.span.start);
        self.splice(start..content[..end].trim_end().len().max(start), &format!("{gap}{text}"));
    }

    /// Replaces a section's own text with words that come back to the letter. Its comments and its
    /// subsections stay.
    pub fn set_own_text(&mut self, keys: &[&str], heading: &str, text: &str) {
        let text = self.document.spell_typed(text);
        let Some(section) = self.document.section(keys) else {
            return self.put_section(keys, heading, &text);
        };
        let is_own = |block: &&super::Block| {
            !is_footer(block) && !matches!(block.content, super::Content::Heading { .. })
        };
        let own: Vec<_> =
            self.document.blocks_in(&section.body).iter().take_while(is_own).collect();
        let (content, newline) = (&self.document.text.content, self.document.text.newline());
        let end_of = |at: usize| content[..at].trim_end().len();
        match own.first().zip(own.last()) {
            Some((first, last)) => {
                self.splice(first.span.start..end_of(last.span.end).max(first.span.start), &text)
            }
            None => {
                let at = end_of(section.body.start);
                self.splice(at..at, &format!("{newline}{newline}{text}"));
            }
        }
    }

    /// Replaces all that follows the title and the header. If `text` has those too, they are dropped.
    pub fn set_body(&mut self, text: &str) {
        let body_start = |document: &Document| {
            document.body().first().map_or(document.text.content.len(), |block| block.span.start)
        };
        let new = Document::read(text.as_bytes());
        let text = &new.text.content[new.title().map_or(0, |_| body_start(&new))..];
        let (content, newline) = (&self.document.text.content, self.document.text.newline());
        let start = content[..body_start(&self.document)].trim_end().len();
        let lines: Vec<_> = ["", ""].into_iter().chain(text.trim_end().lines()).collect();
        let end = content.trim_end_matches(['\r', '\n']).len().max(start);
        self.splice(start..end, &lines.join(newline));
    }

    /// Writes `new` wherever the text names `old`, on the given line or on all.
    pub fn replace_id(&mut self, old: Id, new: Id, line: Option<u32>) {
        let mut text = self.document.text.clone();
        let is_wanted =
            |at: usize| line.is_none_or(|line| self.document.lines.number_at(at) == line);
        let named = Id::all_in(&self.document.text.content)
            .filter(|(id, span)| *id == old && is_wanted(span.start));
        for (_, span) in named.collect::<Vec<_>>().into_iter().rev() {
            new.put_at(&mut text.content, span);
        }
        self.document = Document::parse(text);
    }

    /// Replaces one line's text, and keeps its line end.
    pub(crate) fn set_line(&mut self, number: u32, text: &str) {
        let visible = &self.document.visible;
        let line = crate::text::lines_in(visible, 0..visible.len()).nth(number as usize - 1);
        let span = line.map_or(0..0, |(start, line)| start..start + line.len());
        self.splice(span, text);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let text = &self.document.text;
        text.encode_markdown(&text.content)
    }

    /// An edit that does not read back must never reach the disk.
    fn confirm(&self, label: &str, reads_back: bool) -> Result<(), Diagnostic> {
        let line = self.document.field(&words::key(label)).map_or(1, |field| field.line);
        reads_back.then_some(()).ok_or_else(|| {
            let cause = format!("its header is laid out so that {label} cannot be set safely");
            Diagnostic::new(line, cause, "Put each field on a line of its own, as **Key:** value.")
        })
    }

    /// A field can stand in the front matter and again in the body; they must not come to differ.
    fn replace_in_each(
        &mut self,
        key: &str,
        replace: impl Fn(&Field, &str) -> (Range<usize>, String),
    ) {
        let named = || self.document.header.iter().filter(|field| field.key == key);
        let first_of = |is_yaml: bool| {
            let mut fields = named().filter(move |field| (field.form == Form::Yaml) == is_yaml);
            fields.clone().find(|field| field.filled().is_some()).or_else(|| fields.next()).cloned()
        };
        for field in [first_of(false), first_of(true)].into_iter().flatten() {
            let Range { start, end } = field.value_span;
            let visible = &self.document.visible;
            let (span, mut text) = replace(&field, &visible[start..end]);
            let needs_space =
                start == end || (field.form == Form::Yaml && visible[..start].ends_with(':'));
            if span.start == 0 && !visible[..start].ends_with(' ') && needs_space {
                text.insert(0, ' ');
            }
            self.splice(start + span.start..start + span.end, &text);
        }
    }

    fn add_field(&mut self, label: &str, value: &str, after: &[&str]) {
        let document = &self.document;
        let newline = document.text.newline();
        let anchor = after.iter().find_map(|key| document.field(key));
        let anchor = anchor.or_else(|| document.header.iter().rfind(|field| field.is_protocol()));
        let Some(anchor) = anchor else {
            let line = format!("**{label}:** {}", inline::escape(value));
            let (at, text) = match document.title() {
                Some(title) => {
                    let at = document.text.content[..title.body.start]
                        .trim_end_matches(['\r', '\n'])
                        .len();
                    let is_spaced = document.visible[title.body.start..]
                        .lines()
                        .next()
                        .is_none_or(|next| next.trim().is_empty());
                    (
                        at,
                        format!("{newline}{newline}{line}{}", if is_spaced { "" } else { newline }),
                    )
                }
                None => {
                    let at = FrontMatter::end_in(&document.visible);
                    let is_at_line_start = at == 0 || document.visible[..at].ends_with('\n');
                    (
                        at,
                        format!(
                            "{}{line}{newline}{newline}",
                            if is_at_line_start { "" } else { newline }
                        ),
                    )
                }
            };
            return self.splice(at..at, &text);
        };
        let line = line_like(anchor, &document.visible, label, value);
        // A comment that starts on the anchor's line may end on a later one.
        let rest = &document.text.content[anchor.value_span.end..anchor.span.end];
        let opens_comment = rest.rfind("<!--") > rest.rfind("-->");
        let (at, text) = match opens_comment {
            true => (anchor.span.start, format!("{line}{newline}")),
            false => (anchor.span.end, format!("{newline}{line}")),
        };
        self.splice(at..at, &text);
    }

    pub(super) fn splice(&mut self, span: Range<usize>, replacement: &str) {
        let mut text: Text = self.document.text.clone();
        text.content.replace_range(span, replacement);
        self.document = Document::parse(text);
    }
}

/// It ends the file or sets sections apart, and is no part of the section that it is in.
fn is_footer(block: &super::Block) -> bool {
    match block.content {
        super::Content::Rule => true,
        super::Content::Code { .. } | super::Content::List { .. } => false,
        _ => regex::regex!(r"(?i)^(?:last updated|generated by)").is_match(&block.text()),
    }
}

/// A new field's line, with the bullet, emphasis and spelling of `model`.
fn line_like(model: &Field, visible: &str, label: &str, value: &str) -> String {
    let value = spell(model.form, value, "");
    let label = match model.label.starts_with(char::is_lowercase) {
        true if model.label.contains('_') => label.to_lowercase().replace('-', "_"),
        true => label.to_lowercase(),
        false => label.to_owned(),
    };
    // Indentation, bullet and emphasis are style; an emoji or a number belongs to that one field.
    let lead_in = &visible[model.span.start..model.label_span.start];
    let bullet =
        regex::regex!(r"^[ \t>|]*(?:[-*+•] +)?").find(lead_in).map_or("", |found| found.as_str());
    let emphasis = ["**", "__"].into_iter().find(|mark| lead_in.contains(mark)).unwrap_or("");
    let before = format!("{bullet}{emphasis}");
    let between = visible[model.label_span.end..model.value_span.start].trim_end();
    let after = &visible[model.value_span.end..model.span.end];
    match model.form {
        Form::Shared => format!("**{label}:** {value}"),
        Form::Yaml => format!("{label}: {value}"),
        Form::TableRow => format!("{before}{label}{between} {value} |"),
        Form::Bold | Form::Plain => {
            // Only markup that closes the line, such as a hard break, is copied.
            let after = if ["  ", "\\", "**", "<br>"].contains(&after) { after } else { "" };
            format!("{before}{label}{between} {value}{after}")
        }
    }
}

fn spell(form: Form, value: &str, old: &str) -> String {
    match form {
        Form::Yaml => yaml::in_ascii(&words::one_line(value), old),
        _ => inline::escape(value),
    }
}

/// `word`, capitalised as `model` is.
fn in_case_of(model: &str, word: &str) -> String {
    if model.len() > 3 && !model.contains(char::is_lowercase) && model.is_ascii() {
        return word.to_uppercase();
    }
    match (model.starts_with(char::is_uppercase), word.split_at_checked(1)) {
        (true, Some((first, rest))) => first.to_uppercase() + rest,
        _ => word.to_owned(),
    }
}
