//! Setting a top-level key's scalar, and leaving every other byte alone.

use std::ops::Range;

use super::spell::{block_like, escape, is_plain, spellings};
use super::{Entry, Style, Value, Yaml};
use crate::Diagnostic;
use crate::text::{Text, line_around};

/// It refuses YAML with a fault, and any edit that does not read back. A refusal changes nothing.
#[derive(Debug)]
pub struct Editor {
    text: Text,
    yaml: Yaml,
    read: fn(&Text) -> Option<Yaml>,
}

impl Editor {
    /// Opens a file that is all YAML.
    pub fn open(bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::open_with(bytes, |text| Some(Yaml::parse(text)))
    }

    /// Opens a Markdown file, which must have front matter.
    pub fn open_front_matter(bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::open_with(bytes, Yaml::front_matter)
    }

    pub fn yaml(&self) -> &Yaml {
        &self.yaml
    }

    /// Sets a text, in quotes if the old value had them or if a reader could take it for anything
    /// else. A new key goes after the first of the keys in `after` that exists, or else at the end.
    pub fn set(&mut self, key: &str, text: &str, after: &[&str]) -> Result<(), Diagnostic> {
        let old = self.yaml.root.get(key);
        let mut spellings = spellings(text, old.map_or(Style::Plain, |old| old.style));
        if let Some(block) = old.filter(|old| old.style == Style::Block) {
            let written = &self.text.content[block.span.clone()];
            let header = &written[line_around(written, 0)];
            let comment = header.find(" #").map_or("", |at| &header[at..]);
            spellings.iter_mut().for_each(|spelling| spelling.push_str(comment));
            spellings.splice(..0, block_like(written, text, self.text.newline()));
        }
        self.write(key, text, spellings, after)
    }

    /// Like `set`, for a number, a date, `true` or `false` that readers should take as such.
    pub fn set_unquoted(
        &mut self,
        key: &str,
        word: &str,
        after: &[&str],
    ) -> Result<(), Diagnostic> {
        self.write(key, word, Vec::from_iter(is_plain(word).then(|| word.to_owned())), after)
    }

    /// Like `set`, for a list. It is written on one line.
    pub fn set_list(
        &mut self,
        key: &str,
        texts: &[&str],
        after: &[&str],
    ) -> Result<(), Diagnostic> {
        let old = self.yaml.root.entry(key);
        let (span, before, behind) = old.map_or_else(
            || self.new_line(key, after),
            |old| {
                let is_block = !self.text.content[old.node.span.clone()].starts_with('[');
                let last = old.node.items().last().filter(|_| is_block).unwrap_or(&old.node);
                (old.key_span.end..last.span.end.max(old.key_span.end), ": ".to_owned(), "")
            },
        );
        let edited = self
            .spliced(span, &format!("{before}{}{behind}", serde_json::json!(texts)))
            .filter(|edited| {
                let read =
                    edited.yaml.root.get(key).map(|list| {
                        Vec::from_iter(list.items().iter().filter_map(|one| one.text()))
                    });
                read.as_deref() == Some(texts) && has_same_others(&self.yaml, &edited.yaml, key)
            });
        let line = old.map_or(1, |old| old.line);
        *self = edited.ok_or_else(|| {
            Diagnostic::new(
                line,
                format!("Baton cannot safely set {key} to that list"),
                format!("Put the key on a line of its own, like this: {key}: []."),
            )
        })?;
        Ok(())
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.text.encode(&self.text.content, escape)
    }

    fn open_with(bytes: &[u8], read: fn(&Text) -> Option<Yaml>) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let yaml = read(&text).ok_or_else(|| {
            let remedy = "Start the file with its keys, placed between two lines of ---.";
            Diagnostic::new(1, "it has no front matter", remedy)
        })?;
        yaml.diagnostics.first().cloned().map_or(Ok(Self { text, yaml, read }), Err)
    }

    /// Writes the first of `spellings` that reads back as `text`.
    fn write(
        &mut self,
        key: &str,
        text: &str,
        spellings: Vec<String>,
        after: &[&str],
    ) -> Result<(), Diagnostic> {
        let old = self.yaml.root.entry(key);
        let refusal = |cause: &str| {
            let remedy = format!("Put the key on a line of its own, like this: {key}: value.");
            Diagnostic::new(old.map_or(1, |old| old.line), format!("{key} {cause}"), remedy)
        };
        let (span, before, behind) = match old.map(|old| &old.node) {
            Some(old) if matches!(old.value, Value::List(_) | Value::Map(_)) => {
                return Err(refusal("contains a list or more keys instead of a single value"));
            }
            Some(old) => {
                let follows_colon = self.text.content[..old.span.start].ends_with(':');
                (old.span.clone(), if follows_colon { " " } else { "" }.to_owned(), "")
            }
            None => self.new_line(key, after),
        };
        let edited = spellings.iter().find_map(|spelling| {
            let edited = self.spliced(span.clone(), &format!("{before}{spelling}{behind}"))?;
            let value = &edited.yaml.root.get(key)?.value;
            let reads_back = matches!(value, Value::Text(read) if read == text);
            (reads_back && has_same_others(&self.yaml, &edited.yaml, key)).then_some(edited)
        });
        *self = edited.ok_or_else(|| refusal("cannot safely be set to that value"))?;
        Ok(())
    }

    /// Where a new key goes, and what stands before and behind its value.
    fn new_line(&self, key: &str, after: &[&str]) -> (Range<usize>, String, &'static str) {
        let (content, newline, root) = (&self.text.content, self.text.newline(), &self.yaml.root);
        let key = spellings(key, Style::Plain).swap_remove(0);
        let Some(above) = after.iter().find_map(|key| root.entry(key)).or(root.entries.last())
        else {
            let end = content.len()..content.len();
            return match content.is_empty() || content.ends_with(['\r', '\n']) {
                true => (end, format!("{key}: "), newline),
                false => (end, format!("{newline}{key}: "), ""),
            };
        };
        let indent =
            &content[line_around(content, above.key_span.start).start..above.key_span.start];
        let at = line_around(content, above.node.span.end).end;
        (at..at, format!("{newline}{indent}{key}: "), "")
    }

    /// Goes through bytes, since the file's encoding may lack some of the characters.
    fn spliced(&self, span: Range<usize>, replacement: &str) -> Option<Self> {
        let mut content = self.text.content.clone();
        content.replace_range(span, replacement);
        let edited = Self::open_with(&self.text.encode(&content, escape), self.read).ok()?;
        (edited.text.content == content).then_some(edited)
    }
}

fn has_same_others(old: &Yaml, new: &Yaml, key: &str) -> bool {
    let [old, new] =
        [old, new].map(|yaml| yaml.root.entries.iter().filter(|entry| entry.key != key));
    are_same(&old.collect::<Vec<_>>(), &new.collect::<Vec<_>>(), |old, new| is_same_entry(old, new))
}

fn is_same_entry(old: &Entry, new: &Entry) -> bool {
    old.key == new.key && is_same_value(&old.node.value, &new.node.value)
}

/// Apart from lines and spans.
fn is_same_value(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::List(old), Value::List(new)) => {
            are_same(old, new, |old, new| is_same_value(&old.value, &new.value))
        }
        (Value::Map(old), Value::Map(new)) => are_same(&old.entries, &new.entries, is_same_entry),
        _ => old == new,
    }
}

fn are_same<T>(old: &[T], new: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
}
