//! Between one line of Markdown and the plain text that it stands for.

use pulldown_cmark::{Event, Parser};

use crate::words::one_line;

/// The words of one line, without emphasis, link targets or escapes.
pub fn plain(line: &str) -> String {
    strip(line, "")
}

/// Like `plain`, with backticks left around code.
pub(crate) fn plain_keeping_code(line: &str) -> String {
    strip(line, "`")
}

fn strip(line: &str, tick: &str) -> String {
    if !line.contains(['*', '_', '`', '[', '\\', '&', '<']) {
        return one_line(line);
    }
    // The leading letter keeps "1." or "#" from starting a block.
    let source = format!("x {line}");
    let mut text = String::new();
    for event in Parser::new(&source) {
        match event {
            Event::Code(code) => text.extend([tick, &code, tick]),
            Event::InlineHtml(html) if html.to_ascii_lowercase().starts_with("<br") => {
                text.push(' ')
            }
            Event::Text(part) | Event::InlineHtml(part) => text.push_str(&part),
            _ => {}
        }
    }
    one_line(text.strip_prefix('x').unwrap_or(&text))
}

/// A person's words as one line of Markdown that reads back as those words, and as nothing else.
pub fn escape(words: &str) -> String {
    let words = one_line(words);
    let mut escaped = String::new();
    for (at, character) in words.char_indices() {
        let starts_block = match character {
            '#' | '-' | '+' | '>' | '=' => at == 0,
            '.' | ')' => {
                let is_numbered = at > 0 && words[..at].bytes().all(|byte| byte.is_ascii_digit());
                is_numbered && words[at + 1..].chars().next().is_none_or(|next| next == ' ')
            }
            _ => false,
        };
        match character {
            '<' => escaped.push_str("&lt;"),
            // A trailing backslash would read as a line break.
            '\\' => escaped.push_str("&#92;"),
            '|' => escaped.push_str("&#124;"),
            '&' if !words[at + 1..].starts_with(' ') => escaped.push_str("&amp;"),
            _ if starts_block || "`*_[]~".contains(character) => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A person's paragraphs. Their lists, emphasis and code stay Markdown, but no line can start a
/// section, a fence, a comment or a verify block, and so change what the rest of the file means.
pub fn escape_lines(text: &str) -> Vec<String> {
    let structure = regex::regex!(r"^([ >*+0-9.)-]*?)(#|```|~~~|<|===|=+$|-+$|___|\*\*\*)");
    let verify_label = regex::regex!(r"(?i)^[^\p{L}]*(?:\*\*|__)[^\p{L}]*verif");
    let lines = text.trim().split("\r\n").flat_map(|part| part.split(['\r', '\n']));
    let escaped = lines.map(|line| {
        let line = line.trim_end().replace(char::is_control, " ").replace("<!--", "&lt;!--");
        let line = verify_label.replace(&line, |found: &regex::Captures| {
            found[0].replace('*', "&#42;").replace('_', "&#95;")
        });
        let escape_mark = |found: &regex::Captures| {
            format!("{}&#{};{}", &found[1], found[2].as_bytes()[0], &found[2][1..])
        };
        structure.replace(&line, escape_mark).into_owned()
    });
    escaped.collect()
}
