//! The rows of a CSV, JSON or JSONL file, or of such text in a code block.

use regex::regex;
use serde_json::Value;

use super::{Holds, Listed, Listing, tables};
use crate::data::{read_delimited, read_json_lines};
use crate::text::{Lines, is_too_dense};
use crate::yaml::{self, Map, Node, Yaml};

pub(super) fn of_file(path: &str, text: &str) -> Vec<Listing> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let parts = match ending.to_ascii_lowercase().as_str() {
        "csv" | "tsv" => vec![tables::of(&read_delimited(text))],
        "json" => of_json(text),
        // A line that cannot be read would seem to be a lost item.
        _ => match read_json_lines(text) {
            (table, None) if !text.starts_with('[') => vec![tables::of(&table)],
            _ => of_json(text),
        },
    };
    let placed = |mut part: Listing| {
        (0..part.items.len()).for_each(|item| part.set(item, ("File", Holds::Group), stem));
        Listing { path: Some(path.to_owned()), ..part }
    };
    parts.into_iter().map(placed).collect()
}

/// `line` is that of the fence.
pub(super) fn in_code(text: &str, line: u32) -> Vec<Listing> {
    let separators =
        |sign: char| Vec::from_iter(text.lines().take(3).map(|line| line.matches(sign).count()));
    let is_delimited = [',', ';', '\t']
        .map(separators)
        .iter()
        .any(|counts| counts.len() > 2 && !counts.contains(&0));
    let nested = from_yaml(text).map_or_else(|| of_json(text), |value| of_value(&value, text));
    let mut parts = match (nested, aligned(text)) {
        (parts, _) if !parts.is_empty() => parts,
        (_, Some(table)) => vec![table],
        _ if text.starts_with('{') => vec![tables::of(&read_json_lines(text).0)],
        _ if is_delimited && !text.lines().take(1).any(|head| head.contains(char::is_numeric)) => {
            vec![tables::of(&read_delimited(text))]
        }
        _ => Vec::new(),
    };
    parts.iter_mut().flat_map(|part| &mut part.items).for_each(|item| item.line += line);
    parts
}

fn of_json(text: &str) -> Vec<Listing> {
    let value = (!is_too_dense(text)).then(|| serde_json::from_str(text).ok()).flatten();
    value.map(|value| of_value(&value, text)).unwrap_or_default()
}

/// `None` unless it has a list or a map within.
fn from_yaml(text: &str) -> Option<Value> {
    fn as_json(node: &Node) -> Value {
        match &node.value {
            yaml::Value::Text(text) => text.as_str().into(),
            yaml::Value::List(nodes) => nodes.iter().map(as_json).collect(),
            yaml::Value::Map(map) => of_map(map),
            yaml::Value::Null => Value::Null,
        }
    }
    fn of_map(map: &Map) -> Value {
        map.entries.iter().map(|entry| (entry.key.clone(), as_json(&entry.node))).collect()
    }
    let source = if text.starts_with("- ") { format!("items:\n{text}") } else { text.to_owned() };
    let is_nested = regex!(r"(?m)^[^\s#{\[][^\n]*:(?: *\r?\n[ -]| [\[{])").is_match(&source);
    let yaml =
        (is_nested && !is_too_dense(text)).then(|| Yaml::within(&source, 0..source.len()))?;
    yaml.diagnostics.is_empty().then(|| of_map(&yaml.root))
}

/// Columns that are set apart by spaces, under a line of heads.
fn aligned(text: &str) -> Option<Listing> {
    let cells =
        |line: &str| Vec::from_iter(regex!(r" {2,}|\t+").split(line.trim()).map(str::to_owned));
    let lines = text.lines().zip(1..).filter(|(line, _)| line.contains(char::is_alphanumeric));
    let mut rows = lines.map(|(text, line)| Listed { line, cells: cells(text) });
    let heads = rows.next()?.cells;
    let is_head = heads.len() > 1
        && !heads.concat().contains(char::is_numeric)
        && heads
            .iter()
            .all(|head| head.starts_with(char::is_uppercase) || *head == "#" || *head == "id");
    let is_even = rows.clone().take(3).filter(|row| row.cells.len() == heads.len()).count() > 1;
    (is_head && is_even).then(|| tables::of_rows(heads, rows))
}

/// `text` is what `value` was read from.
fn of_value(value: &Value, text: &str) -> Vec<Listing> {
    let mut parts = Vec::new();
    collect(value, "", 3, &mut parts);
    let lines = Lines::of(text);
    for part in &mut parts {
        let mut from = 0;
        for item in &mut part.items {
            let id = item.cells.get(part.id_column).map_or("", String::as_str);
            let Some(at) = text[from..].find(id) else { break };
            (item.line, from) = (lines.number_at(from + at), from + at + id.len());
        }
    }
    parts
}

/// A list of objects or of IDs, or an object with a member for each item.
fn collect(value: &Value, group: &str, depth: u8, parts: &mut Vec<Listing>) {
    let rows: Vec<(Option<&str>, &Value)> = match value {
        Value::Array(entries) => entries.iter().map(|entry| (None, entry)).collect(),
        Value::Object(members)
            if members.len() > 1
                && members
                    .keys()
                    .all(|key| super::shape_of(key).is_some_and(|shape| shape != "/")) =>
        {
            members.iter().map(|(key, entry)| (Some(key.as_str()), entry)).collect()
        }
        Value::Object(members) if depth > 0 => {
            return members.iter().for_each(|(key, member)| collect(member, key, depth - 1, parts));
        }
        _ => return,
    };
    let mut heads = Vec::from_iter(
        rows.first()
            .filter(|(key, entry)| key.is_some() || !entry.is_object())
            .map(|_| "ID".to_owned()),
    );
    let own_head = heads.len();
    for (key, entry) in rows.iter().take(200) {
        let names =
            entry.as_object().into_iter().flat_map(|members| members.keys().map(String::as_str));
        for name in names.chain((key.is_some() && !entry.is_object()).then_some("Value")) {
            if !heads[own_head..].iter().any(|head| head == name) && heads.len() < 60 {
                heads.push(name.to_owned());
            }
        }
    }
    let row = |(key, entry): &(Option<&str>, &Value)| {
        let id = (own_head == 1).then(|| key.map_or_else(|| cell(entry), str::to_owned));
        let cells = heads[own_head..]
            .iter()
            .map(|head| cell(if entry.is_object() { &entry[head] } else { entry }));
        Listed { line: 1, cells: id.into_iter().chain(cells).collect() }
    };
    let mut part = tables::of_rows(heads.clone(), rows.iter().map(row));
    (0..part.items.len()).for_each(|item| part.set(item, ("Group", Holds::Group), group));
    parts.push(part);
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(entries) => Vec::from_iter(entries.iter().map(cell)).join(", "),
        other => other.to_string(),
    }
}
