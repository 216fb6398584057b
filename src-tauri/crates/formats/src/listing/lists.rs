//! A list's entries as items, and the entries below them if those are only groups.

use regex::regex;

use super::tables::{is_ellipsis, is_total_word};
use super::{Column, Holds, Layout, Listed, Listing, OPEN, TICKED, ids_in, shape_of};
use crate::markdown::{Content, Item, Run, text_of};

pub(super) fn of(items: &[Item]) -> Vec<Listing> {
    let own = of_items(items.iter().map(|item| (item, None)).collect());
    let below: Vec<_> = items
        .iter()
        .flat_map(|parent| children(parent).map(move |child| (child, Some(parent))))
        .collect();
    let inner = of_items(below);
    // Below an item stand its fields, which have the same few names each time.
    let are_fields = inner.by_id().len() * 2 <= inner.items.len();
    match (own.shape().is_some(), inner.shape().is_some()) {
        _ if inner.items.is_empty() || are_fields => vec![own],
        (false, true) => vec![inner],
        (true, false) => vec![own],
        _ => vec![own, Listing { layout: Layout::Table, ..inner }],
    }
}

fn children(item: &Item) -> impl Iterator<Item = &Item> {
    item.blocks.iter().flat_map(|block| match &block.content {
        Content::List { items, .. } => items.as_slice(),
        _ => &[],
    })
}

fn first_words(item: &Item) -> &[Run] {
    match item.blocks.first().map(|block| &block.content) {
        Some(Content::Paragraph { text }) => text,
        _ => &[],
    }
}

/// Each with its parent.
fn of_items(mut entries: Vec<(&Item, Option<&Item>)>) -> Listing {
    let count = entries.len();
    entries.retain(|(item, _)| !is_ellipsis(&text_of(first_words(item))));
    let is_abridged = entries.len() < count;
    let is_item = |text: &str| {
        !(regex!(
            r"(?i)^\W*(?:none|n/a|nothing|keine?|aucune?|ningun[oa]|nenhuma?|нет|无|なし)?\W*$"
        )
        .is_match(text)
            || (is_total_word(text) && text.contains(':')))
    };
    entries.retain(|(item, _)| is_item(&text_of(first_words(item))));
    let line = |(item, _): &(&Item, _)| {
        let marked = first_words(item)
            .iter()
            .find(|run| run.text.contains(char::is_alphanumeric))
            .filter(|run| run.style.code || run.style.bold);
        (item.line, text_of(first_words(item)), marked.map(|run| run.text.clone()))
    };
    let mut listing = Listing { is_abridged, ..of_lines(entries.iter().map(line).collect()) };
    for (at, (item, parent)) in entries.iter().enumerate() {
        listing.set(
            at,
            ("Box", Holds::Box),
            item.checked.map_or("", |is_ticked| if is_ticked { TICKED } else { OPEN }),
        );
        listing.set(
            at,
            ("Part", Holds::Group),
            &parent.map(|parent| text_of(first_words(parent))).unwrap_or_default(),
        );
        let own = text_of(first_words(item));
        let below = children(item).map(|child| text_of(first_words(child)));
        for text in own.lines().skip(1).map(str::to_owned).chain(below).take(20) {
            match text.split_once([':', '：']).filter(|(label, _)| label.len() < 40) {
                Some((label, value)) => listing.set(at, (label.trim(), Holds::Value), value.trim()),
                None => listing.set(at, ("Body", Holds::Words), &text),
            }
        }
    }
    listing
}

/// Each with its line, its words, and the code or bold words that it begins with.
pub(super) fn of_lines(lines: Vec<(u32, String, Option<String>)>) -> Listing {
    type Line = (u32, String, Option<String>);
    let leading_code = |(_, text, _): &Line| {
        let found =
            ids_in(text).next().filter(|id| text[..id.start].split_whitespace().count() <= 2)?;
        Some(text[found].to_owned())
    };
    let marked = |(_, _, marked): &Line| marked.clone();
    let phrase = |nth: usize, text: &str| {
        let text =
            regex!(r"^(?:[0-9]{1,3}[.)、] ?)?(?:[\[【][^\]】]{1,24}[\]】] ?)?").replace(text, "");
        let mut phrases = regex!(r"[;(（：，\n→|]|[,:](?:\s|$)| [-–—=]+>? |——")
            .split(&text)
            .map(str::trim)
            .filter(|part| part.contains(char::is_alphanumeric));
        phrases.nth(nth).map(str::to_owned)
    };
    let first_word = |line: &Line| {
        leading_code(line).filter(|id| {
            line.1
                .trim_start_matches(|c: char| !c.is_alphanumeric() && !"#/".contains(c))
                .starts_with(id.as_str())
        })
    };
    let not_a_year = |line: &Line| {
        leading_code(line)
            .filter(|id| shape_of(id).is_some_and(|shape| shape != "9") || id.starts_with('#'))
    };
    let tried = &lines[..lines.len().min(50)];
    let codes = |text: &str| Vec::from_iter(ids_in(text).map(|id| text[id].to_owned()));
    let has_shape = |id: &str, shape: &str| shape_of(id).is_some_and(|own| own == shape);
    let is_in_all = |shape: &String| {
        !matches!(shape.as_str(), "9" | "/" | "v9")
            && tried.len() > 2
            && tried.iter().all(|line| codes(&line.1).iter().any(|id| has_shape(id, shape)))
    };
    let shared = tried
        .iter()
        .take(1)
        .flat_map(|line| codes(&line.1))
        .filter_map(|id| shape_of(&id))
        .find(is_in_all);
    let anywhere = |line: &Line| {
        let shape = shared.as_ref()?;
        codes(&line.1).into_iter().find(|id| has_shape(id, shape))
    };
    type Way<'a> = &'a dyn Fn(&Line) -> Option<String>;
    let ways: [Way; 6] =
        [&first_word, &marked, &not_a_year, &anywhere, &|line| phrase(0, &line.1), &|line| {
            phrase(1, &line.1)
        }];
    let names_most = |way: &&Way| {
        let ids: std::collections::HashSet<_> = tried.iter().filter_map(way).collect();
        ids.len() * 2 > tried.len()
    };
    let way = ways.iter().find(names_most).unwrap_or(&ways[4]);
    let item = |line: &Line| {
        let id = way(line).or_else(|| phrase(0, &line.1)).unwrap_or_default();
        let words = line
            .1
            .replacen(&id, "", 1)
            .trim_start_matches([' ', ':', '：', '—', '–', '-', ',', '.'])
            .to_owned();
        Listed { line: line.0, cells: vec![id.trim_end_matches([':', ' ']).to_owned(), words] }
    };
    Listing {
        columns: vec![Column::new("ID", Holds::Value), Column::new("Text", Holds::Words)],
        items: lines.iter().map(item).collect(),
        layout: Layout::List,
        ..Listing::default()
    }
}
