//! An item's ID in a commit's message or a branch's name.

use baton_formats::words::find_word;

use crate::model::item::ItemKey;
use crate::workspace::snapshot::Files;

/// How people write an item's ID, in lower case.
pub(super) struct Names {
    own: Vec<String>,
    /// Where its convention finds IDs itself, `own` is just the ID.
    ids_in: Option<fn(&str) -> Vec<String>>,
    /// What comes before the number in the IDs of its like.
    prefixes: Vec<String>,
}

impl Names {
    pub fn of(files: &Files, key: &ItemKey) -> Self {
        let id = key.parts().1.to_lowercase();
        if let ids_in @ Some(_) = files.paths.about(key).and_then(|about| about.ids_in) {
            return Self { own: vec![id], prefixes: Vec::new(), ids_in };
        }
        let last = id.rsplit('/').next().unwrap_or(&id);
        let (prefix, number) = last.split_at(last.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        // A number alone could be anything.
        let prefixes = match prefix {
            "" if number.chars().all(|c| c.is_ascii_digit() || c == '.') => {
                ["task ", "task-", "task #", "task/"].map(str::to_owned).into()
            }
            "" => Vec::new(),
            _ => vec![prefix.to_owned()],
        };
        let numbers = [number, number.trim_start_matches('0')]
            .into_iter()
            .filter(|number| !number.is_empty());
        let spelt = numbers
            .flat_map(|number| prefixes.iter().map(move |prefix| format!("{prefix}{number}")));
        let own = spelt.chain(id.contains(char::is_alphabetic).then(|| id.clone())).collect();
        Self { own, prefixes, ids_in: None }
    }

    pub fn are_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        match self.ids_in {
            Some(ids_in) => ids_in(&text).iter().any(|id| id.eq_ignore_ascii_case(&self.own[0])),
            None => self.own.iter().any(|name| find_word(&text, name).is_some()),
        }
    }

    pub fn has_other_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.ids_in.is_some_and(|ids_in| !ids_in(&text).is_empty())
            || self.prefixes.iter().any(|prefix| {
                text.split(prefix.as_str())
                    .skip(1)
                    .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            })
    }
}
