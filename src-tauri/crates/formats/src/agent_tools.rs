//! Adding Baton to the files that coding agents read at their start. All else in them stays.

use serde_json::{Value, json};

use crate::Diagnostic;
use crate::json::Editor;
use crate::text::Text;

const BEGIN: &str = "<!-- baton:begin -->";
const END: &str = "<!-- baton:end -->";
/// Claude Code passes on about 10,000 characters of a hook's output. PowerShell needs the braces,
/// and with the equals sign a client that lacks the variable still gives the flag a value.
const HOOK: &str = "baton \"-C=${CLAUDE_PROJECT_DIR}\" brief --budget 2300";
/// As the first release wrote it.
const EARLIER_HOOK: &str = "baton -C \"$CLAUDE_PROJECT_DIR\" brief --budget 2300";

/// AGENTS.md or CLAUDE.md, with `section` between Baton's marks.
pub fn with_section(file: Option<&[u8]>, section: &str) -> Result<Vec<u8>, Diagnostic> {
    let text = Text::decode(file.unwrap_or_default())?;
    let (content, newline) = (&text.content, text.newline());
    let lines: Vec<_> = [BEGIN].into_iter().chain(section.lines()).chain([END]).collect();
    let marked = lines.join(newline);
    let at = |mark| {
        let mut lines = crate::text::lines_in(content, 0..content.len());
        lines.find(|(_, line)| line.trim_end() == mark).map(|(start, _)| start)
    };
    let edited = match (at(BEGIN), at(END)) {
        (Some(begin), Some(end)) if begin < end => {
            format!("{}{marked}{}", &content[..begin], &content[end + END.len()..])
        }
        (None, None) if content.trim().is_empty() => marked + newline,
        (None, None) if content.ends_with(['\r', '\n']) => {
            format!("{content}{newline}{marked}{newline}")
        }
        (None, None) => format!("{content}{newline}{newline}{marked}"),
        (begin, end) => {
            let line = content[..begin.or(end).unwrap_or(0)].matches(newline).count() as u32 + 1;
            let remedy =
                format!("Put {BEGIN} before Baton's section and {END} after it, or remove both.");
            return Err(Diagnostic::new(
                line,
                "one of the two markers around Baton's section is missing or in the wrong place",
                remedy,
            ));
        }
    };
    Ok(text.encode_markdown(&edited))
}

/// `.mcp.json`. An entry named baton is the user's to keep, whatever it says.
pub fn with_server(file: Option<&[u8]>) -> Result<Vec<u8>, Diagnostic> {
    let (mut editor, path) = (open(file)?, ["mcpServers", "baton"]);
    if editor.get(&path).is_none() {
        editor.set_value(&path, json!({ "type": "stdio", "command": "baton", "args": ["mcp"] }));
    }
    editor
        .get(&path)
        .map(|_| editor.into_bytes())
        .ok_or_else(|| wrong_type("mcpServers", "an object"))
}

/// `.claude/settings.json`, with a hook that prints the brief whenever a session starts afresh.
pub fn with_hook(file: Option<&[u8]>) -> Result<Vec<u8>, Diagnostic> {
    with_session_hook(file, None)
}

/// A hook that Baton wrote is brought up to date. One that somebody has changed is theirs.
pub(crate) fn with_session_hook(
    file: Option<&[u8]>,
    name: Option<&str>,
) -> Result<Vec<u8>, Diagnostic> {
    let (mut editor, path) = (open(file)?, ["hooks", "SessionStart"]);
    let command = name.map_or(HOOK.to_owned(), |name| format!("{HOOK} --as {name}"));
    let groups = editor.get(&path).unwrap_or_default();
    for (at, group) in groups.as_array().into_iter().flatten().enumerate() {
        if [HOOK, EARLIER_HOOK].iter().any(|own| group["hooks"][0]["command"] == *own) {
            let at = at.to_string();
            editor.set(&["hooks", "SessionStart", &at, "hooks", "0", "command"], Some(&command));
        }
    }
    let has_it = |editor: &Editor| {
        let groups = editor.get(&path).unwrap_or_default();
        let hooks =
            groups.as_array().into_iter().flatten().filter_map(|group| group["hooks"].as_array());
        let is_brief = |command: &str| command.contains("baton") && command.contains(" brief");
        hooks.flatten().filter_map(|hook| hook["command"].as_str()).any(is_brief)
    };
    if !has_it(&editor) {
        let hooks: Value = json!([{ "type": "command", "command": command }]);
        editor.push(&path, json!({ "matcher": "startup|resume|clear|compact", "hooks": hooks }));
    }
    match has_it(&editor) {
        true => Ok(editor.into_bytes()),
        false => Err(wrong_type("hooks", "an object whose SessionStart is a list")),
    }
}

pub(crate) fn open(file: Option<&[u8]>) -> Result<Editor, Diagnostic> {
    let text = Text::decode(file.unwrap_or_default())?;
    // The line break in the new file makes its members spread over lines.
    Editor::open(if text.content.trim().is_empty() { Text::from("{\n  }\n") } else { text })
}

pub(crate) fn wrong_type(key: &str, expected: &str) -> Diagnostic {
    Diagnostic::new(
        1,
        format!("“{key}” is not {expected}"),
        "Correct that setting, then try again.",
    )
}
