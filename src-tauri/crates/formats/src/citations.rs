//! The files and artifacts that a text names, and what it says they are.

use regex::regex;
use serde::{Deserialize, Serialize};

use crate::id::{Id, Kind};
use crate::markdown::Document;
use crate::text::lines_in;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Citations {
    pub files: Vec<CitedFile>,
    pub artifacts: Vec<Id>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CitedFile {
    pub path: String,
    pub line: u32,
    pub cited_as: CitedAs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CitedAs {
    Input,
    Output,
    Mention,
    /// It is yet to be written, or said to be gone.
    Absent,
}

pub fn of(document: &Document) -> Citations {
    const MOST: usize = 60;
    let text = &document.visible;
    let file = regex!(
        r"(?i-u)[\w./-]*\w\.(?:md|csv|tsv|jsonl?|ndjson|txt|log|xlsx|pdf|png|svg|ya?ml|sql|patch|diff)\b"
    );
    let mut files: Vec<CitedFile> = Vec::new();
    // The items of a long list may all be paths.
    for (start, line) in lines_in(text, 0..text.len()).filter(|(_, line)| {
        line.contains('.') && (!line.starts_with('|') || line.contains("artifacts/"))
    }) {
        for found in file.find_iter(line).filter(|found| {
            !line[..found.start()].ends_with([':', '*', '>', '}', '~', '\\'])
                || line[..found.start()].ends_with("**")
        }) {
            let path = found.as_str().trim_start_matches("./");
            if files.len() < MOST && files.iter().all(|known| known.path != path) {
                files.push(CitedFile {
                    path: path.to_owned(),
                    line: document.lines.number_at(start),
                    cited_as: role(&line[..found.start()], &line[found.end()..]),
                });
            }
        }
    }
    let named = lines_in(text, 0..text.len())
        .filter(|(_, line)| line.contains("A-") && !line.starts_with('|'))
        .flat_map(|(_, line)| Id::all_in(line));
    let mut artifacts: Vec<_> =
        named.map(|(id, _)| id).filter(|id| id.kind == Kind::Artifact).take(MOST).collect();
    artifacts.sort();
    artifacts.dedup();
    Citations { files, artifacts }
}

/// By the words of its own sentence, the nearest first.
fn role(before: &str, after: &str) -> CitedAs {
    let (before, after) = (
        before.rsplit(". ").next().unwrap_or(before).to_lowercase(),
        after.split(". ").next().unwrap_or(after).to_lowercase(),
    );
    let words = |text: &str| {
        Vec::from_iter(
            text.split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty())
                .map(str::to_owned),
        )
    };
    let is_among = |word: &String, list: &str| list.split(' ').any(|own| own == word);
    let (before, after) = (words(&before), words(&after));
    const ABSENT: &str = "will next should would must planned todo not no missing deleted removed renamed never formerly eg example optional later будет wird sera será";
    const INPUT: &str = "input inputs source sources from against read based вход источник eingabe quelle entrada fuente entrée fonte 输入 入力";
    const OUTPUT: &str = "output outputs wrote written saved exported produced generated full details see attached results result evidence kept stored выход результат ausgabe ergebnis salida sortie saída 输出 出力";
    if before.iter().chain(after.iter().take(4)).any(|word| is_among(word, ABSENT)) {
        return CitedAs::Absent;
    }
    let nearest = before.iter().rev().find_map(|word| {
        is_among(word, INPUT)
            .then_some(CitedAs::Input)
            .or(is_among(word, OUTPUT).then_some(CitedAs::Output))
    });
    nearest.unwrap_or(CitedAs::Mention)
}
