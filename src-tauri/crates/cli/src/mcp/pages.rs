//! Keeping a reply within what a model's client accepts, and saying how to get the rest.

use serde_json::{Value, json};

/// In bytes of JSON. Clients refuse more than 25,000 tokens, and a reply holds its answer twice.
const BUDGET: usize = 45_000;
/// Left for the words about what was cut.
const RESERVE: usize = 600;
const MOST_CUTS: usize = 8;

/// Where the caller has got to in an answer's longest list or text.
#[derive(Clone, Copy)]
pub struct Position {
    pub offset: usize,
    /// The command has an offset of its own, and has skipped that much already.
    pub is_applied: bool,
    /// A write must not be made again just to see more of its answer.
    pub can_go_on: bool,
}

/// Cuts `answer` down to the budget. Whatever it cuts, it lists under `more`.
pub fn fit(answer: &mut Value, position: Position) {
    let mut cuts = Vec::new();
    let mut skip = if position.is_applied { 0 } else { position.offset };
    while cuts.len() < MOST_CUTS && (skip > 0 || size(answer) > BUDGET) {
        let (pointer, whole) = (longest(answer), size(answer));
        let Some(part) = answer.pointer_mut(&pointer).filter(|_| !pointer.is_empty()) else {
            break;
        };
        let room = (BUDGET - RESERVE).saturating_sub(whole - size(part)).max(BUDGET / MOST_CUTS);
        let (shown, left, unit) = cut(part, std::mem::take(&mut skip), room);
        let name = pointer[1..].replace('/', ".");
        let next = (position.can_go_on && cuts.is_empty()).then_some(position.offset + shown);
        let step = next
            .map_or("Use the command line to get the whole answer.".to_owned(), |next| {
                format!("Call again with “offset”: {next}, or narrow the request.")
            });
        let hint = format!("“{name}” has {left} more {unit} than fit into one reply. {step}");
        cuts.push(
            (left > 0)
                .then(|| json!({ "of": name, "left": left, "next_offset": next, "hint": hint })),
        );
    }
    if cuts.iter().any(Option::is_some) {
        answer["more"] = cuts.into_iter().flatten().collect();
    }
}

/// The hints of `fit`, for an answer that is sent as text.
pub fn hints(answer: &Value) -> String {
    let cuts = answer["more"].as_array().into_iter().flatten();
    cuts.filter_map(|cut| Some(format!("\n\n[{}]", cut["hint"].as_str()?))).collect()
}

fn size(value: &Value) -> usize {
    value.to_string().len()
}

/// The JSON pointer of the list or text that takes the most room.
fn longest(value: &Value) -> String {
    let child = match value {
        Value::Object(members) => members
            .iter()
            .max_by_key(|(_, member)| size(member))
            .map(|(key, member)| (key.replace('~', "~0").replace('/', "~1"), member)),
        Value::Array(entries) if entries.len() == 1 && size(value) > BUDGET / MOST_CUTS => {
            Some(("0".to_owned(), &entries[0]))
        }
        _ => None,
    };
    child.map(|(key, member)| format!("/{key}{}", longest(member))).unwrap_or_default()
}

/// Keeps at least one piece. Returns how many it kept, how many come after those, and what they are.
fn cut(part: &mut Value, skip: usize, room: usize) -> (usize, usize, &'static str) {
    let fitting = |sizes: &mut dyn Iterator<Item = usize>| {
        let sums = sizes.skip(skip).scan(0, |sum, size| {
            *sum += size;
            Some(*sum)
        });
        sums.take_while(|sum| *sum <= room).count().max(1)
    };
    match part {
        Value::Array(entries) => {
            let shown = fitting(&mut entries.iter().map(|entry| size(entry) + 1));
            let left = entries.len().saturating_sub(skip.saturating_add(shown));
            *entries = entries.drain(..).skip(skip).take(shown).collect();
            (shown, left, "entries")
        }
        Value::String(text) => {
            let shown = fitting(&mut text.chars().map(|one| {
                if one.is_control() {
                    6
                } else {
                    one.len_utf8() + usize::from(matches!(one, '"' | '\\'))
                }
            }));
            let left = text.chars().count().saturating_sub(skip.saturating_add(shown));
            *text = text.chars().skip(skip).take(shown).collect();
            (shown, left, "characters")
        }
        _ => (0, 0, "values"),
    }
}
