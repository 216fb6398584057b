//! What one call of an agent's tool would write or run, whichever agent makes it.

use serde::Serialize;
use serde_json::Value;

use super::codex_patch;
use crate::version::digest;
use crate::words::{command_line, key};

const SHELLS: &[&str] = &[
    "bash",
    "shell",
    "powershell",
    "runshellcommand",
    "execcommand",
    "shellcommand",
    "localshell",
    "runinterminal",
    "runterminalcmd",
];
const WRITERS: &[&str] = &[
    "write",
    "writefile",
    "create",
    "createfile",
    "edit",
    "multiedit",
    "replace",
    "strreplace",
    "editfile",
    "editfiles",
    "replacestringinfile",
    "multireplacestringinfile",
    "inserteditintofile",
    "strreplaceeditor",
    "notebookedit",
    "editnotebook",
    "editnotebookfile",
];
const PATHS: &[&str] = &["filepath", "path", "notebookpath", "targetfile", "targetnotebook"];

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ToolCall {
    pub writes: Vec<FileWrite>,
    /// A line for a shell.
    pub command: Option<String>,
    /// Where that runs, from the agent's own folder.
    pub folder: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FileWrite {
    pub path: String,
    pub change: FileChange,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub enum FileChange {
    Whole(String),
    Replace(Vec<Replacement>),
    Delete,
    /// Only the tool knows what comes of this input.
    Other(String),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replacement {
    pub old: String,
    pub new: String,
    pub is_everywhere: bool,
}

impl ToolCall {
    /// A tool that is known neither to write nor to run anything gives an empty call.
    pub(super) fn of_tool(tool: &str, input: &Value) -> Result<Self, String> {
        let name = key(tool);
        let lacks = |what: &str| format!("the call of {tool} names no {what}");
        if name == "applypatch" {
            let patch = input.as_str().or(text(input, &["command", "input", "patch"]));
            let writes = patch.and_then(codex_patch::writes).ok_or_else(|| lacks("file"))?;
            return Ok(Self { writes, ..Self::default() });
        }
        if SHELLS.contains(&name.as_str()) {
            return Self::of_command(input).ok_or_else(|| lacks("command"));
        }
        let is_deleting = ["delete", "deletefile"].contains(&name.as_str());
        if !(is_deleting || WRITERS.contains(&name.as_str())) || input["command"] == "view" {
            return Ok(Self::default());
        }
        let several = field(input, &["replacements", "files"]).and_then(Value::as_array);
        let write = |one: &Value| {
            let path = one.as_str().or(text(one, PATHS)).filter(|path| !path.is_empty())?;
            let change = if is_deleting { FileChange::Delete } else { FileChange::of(one) };
            Some(FileWrite { path: path.to_owned(), change })
        };
        let writes: Option<_> =
            several.map_or(std::slice::from_ref(input), Vec::as_slice).iter().map(write).collect();
        Ok(Self { writes: writes.ok_or_else(|| lacks("file"))?, ..Self::default() })
    }

    /// A tool call as the Agent Client Protocol describes it.
    pub fn of_protocol(call: &Value) -> Result<Self, String> {
        let (kind, input) = (call["kind"].as_str().unwrap_or_default(), &call["rawInput"]);
        let listed = |key: &str| call[key].as_array().into_iter().flatten();
        let diffs = listed("content").filter(|part| part["type"] == "diff").filter_map(|diff| {
            let (old, new) =
                (diff["oldText"].as_str().unwrap_or_default(), diff["newText"].as_str()?);
            let change = match (kind, old) {
                ("delete", _) => FileChange::Delete,
                (_, "") => FileChange::Whole(new.to_owned()),
                _ => FileChange::Replace(vec![Replacement::once(old, new)]),
            };
            Some(FileWrite { path: diff["path"].as_str()?.to_owned(), change })
        });
        let mut writes = Vec::from_iter(diffs);
        match kind {
            "execute" => {
                let titled =
                    || call["title"].as_str().map(|title| serde_json::json!({ "command": title }));
                let own = Self::of_command(input).or_else(|| Self::of_command(&titled()?));
                Ok(Self { writes, ..own.ok_or("the call names no command")? })
            }
            "edit" | "delete" | "move" => {
                let places = listed("locations").filter_map(|place| place["path"].as_str());
                for path in places.chain(text(input, PATHS)) {
                    let change =
                        if kind == "delete" { FileChange::Delete } else { FileChange::of(input) };
                    if writes.iter().all(|known| !known.path.ends_with(path)) {
                        writes.push(FileWrite { path: path.to_owned(), change });
                    }
                }
                (!writes.is_empty())
                    .then(|| Self { writes, ..Self::default() })
                    .ok_or("the call names no file".to_owned())
            }
            _ => Ok(Self { writes, ..Self::default() }),
        }
    }

    fn of_command(input: &Value) -> Option<Self> {
        let command = match field(input, &["command", "cmd"])? {
            Value::String(line) => line.clone(),
            words => command_line(&serde_json::from_value::<Vec<String>>(words.clone()).ok()?),
        };
        let folder =
            text(input, &["dirpath", "workdir", "workingdirectory", "cwd"]).map(str::to_owned);
        Some(Self { writes: Vec::new(), command: Some(command), folder })
    }

    /// It is the same before and after the call has run.
    pub fn fingerprint(&self) -> String {
        format!("{:.12}", digest(serde_json::json!(self).to_string().as_bytes()))
    }
}

impl FileChange {
    fn of(input: &Value) -> Self {
        let replacement = |edit: &Value| {
            let (old, new) =
                (text(edit, &["oldstring", "oldstr"])?, text(edit, &["newstring", "newstr"])?);
            let is_everywhere =
                field(edit, &["replaceall", "allowmultiple"]).is_some_and(|all| all == true);
            Some(Replacement { is_everywhere, ..Replacement::once(old, new) })
        };
        let edits = input["edits"].as_array().map_or(std::slice::from_ref(input), Vec::as_slice);
        let whole = text(input, &["content", "contents", "filetext"])
            .map(|text| Self::Whole(text.to_owned()));
        (edits.iter().map(replacement).collect::<Option<_>>().map(Self::Replace))
            .or(whole)
            .unwrap_or_else(|| Self::Other(format!("{input:#}")))
    }

    /// The file afterwards, where that is certain. `None` inside means that there is no file.
    pub fn applied_to(&self, before: Option<&str>) -> Option<Option<String>> {
        let replaced = |text: String, Replacement { old, new, is_everywhere }: &Replacement| {
            let count = if old.is_empty() {
                usize::from(text.is_empty())
            } else {
                text.matches(old).count()
            };
            (count == 1 || (count > 1 && *is_everywhere)).then(|| text.replace(old, new))
        };
        match self {
            Self::Whole(text) => Some(Some(text.clone())),
            Self::Replace(all) => {
                all.iter().try_fold(before.unwrap_or_default().to_owned(), replaced).map(Some)
            }
            Self::Delete => Some(None),
            Self::Other(_) => None,
        }
    }

    /// As git would write it, where the file afterwards is certain.
    pub fn as_patch(&self, path: &str, before: Option<&str>) -> Option<String> {
        let after = self.applied_to(before)?;
        let side = |prefix, text: Option<&str>| {
            text.map_or("/dev/null".to_owned(), |_| format!("{prefix}/{path}"))
        };
        let (from, to) = (side("a", before), side("b", after.as_deref()));
        let mut options = diffy::DiffOptions::new();
        options.set_original_filename(from).set_modified_filename(to);
        let patch =
            options.create_patch(before.unwrap_or_default(), after.as_deref().unwrap_or_default());
        (!patch.hunks().is_empty()).then(|| patch.to_string())
    }

    /// For a person, where there is no patch.
    pub fn in_words(&self, path: &str) -> String {
        match self {
            Self::Whole(text) => format!("The new content of {path}:\n{text}"),
            Self::Replace(all) => {
                Vec::from_iter(all.iter().map(|Replacement { old, new, is_everywhere }| {
                    let which = if *is_everywhere { "every occurrence of this" } else { "this" };
                    format!("In {path}, replace {which}:\n{old}\nwith this:\n{new}")
                }))
                .join("\n\n")
            }
            Self::Delete => format!("Delete {path}."),
            Self::Other(input) => format!("What the agent gave its tool for {path}:\n{input}"),
        }
    }
}

impl Replacement {
    pub(super) fn once(old: &str, new: &str) -> Self {
        Self { old: old.to_owned(), new: new.to_owned(), is_everywhere: false }
    }
}

/// Agents spell one name as `file_path` or as `filePath`.
pub(super) fn field<'a>(object: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let members = object.as_object()?;
    names.iter().find_map(|name| {
        members
            .iter()
            .find(|(own, value)| key(own) == *name && !value.is_null())
            .map(|(_, value)| value)
    })
}

pub(super) fn text<'a>(object: &'a Value, names: &[&str]) -> Option<&'a str> {
    field(object, names)?.as_str()
}
