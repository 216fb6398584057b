//! Which stage of the old plan each stage of the new plan is.

use super::Vocabulary;
use super::pairs::Pairs;
use crate::id::Id;
use crate::plan::FORMERLY;
use crate::words::key;

/// Stages at least this alike are one stage, whatever their IDs.
const SAME_STAGE: f32 = 0.6;

pub(super) struct Candidate {
    pub id: Option<Id>,
    pub title: String,
    pub text: String,
}

/// Title and content decide before the ID does, so that an inserted stage is one addition
/// and not a change to every stage after it.
pub(super) fn pair(old: &[Candidate], new: &[Candidate]) -> Pairs {
    let mut pairs = Pairs::new(old.len(), new.len());
    let (old_words, new_words): (Vec<_>, Vec<_>) =
        (old.iter().map(Words::of).collect(), new.iter().map(Words::of).collect());
    let both = || (0..new.len()).flat_map(|to| (0..old.len()).map(move |from| (to, from)));
    let mut by_title: Vec<_> =
        both().filter(|(to, from)| new_words[*to].has_title_of(&old_words[*from])).collect();
    by_title
        .sort_by_key(|(to, from)| (new[*to].text != old[*from].text, new[*to].id != old[*from].id));
    by_title.into_iter().for_each(|(to, from)| pairs.join(from, to));

    let mut renamed: Vec<_> = both()
        .filter(|(to, from)| {
            let title = &old[*from].title;
            !title.is_empty() && new[*to].text.contains(&format!("{FORMERLY}: {title}"))
        })
        .collect();
    renamed.sort_by_key(|(_, from)| std::cmp::Reverse(old[*from].title.len()));
    renamed.into_iter().for_each(|(to, from)| pairs.join(from, to));

    let is_open = |(to, from): &(usize, usize)| {
        pairs.old_of[*to].is_none() && new[*to].id.is_some() == old[*from].id.is_some()
    };
    let mut ranked: Vec<_> = both()
        .filter(is_open)
        .filter_map(|(to, from)| {
            let likeness = new_words[to].likeness(&old_words[from]);
            let has_same_id = new[to].id.is_some() && new[to].id == old[from].id;
            (likeness >= SAME_STAGE || has_same_id).then_some((likeness, has_same_id, to, from))
        })
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    ranked.into_iter().for_each(|(_, _, to, from)| pairs.join(from, to));
    pairs
}

struct Words {
    is_stage: bool,
    title_key: String,
    title: Vocabulary,
    body: Vocabulary,
}

impl Words {
    fn of(candidate: &Candidate) -> Self {
        // Every stage has these labels, so they say nothing about which one it is.
        let body = regex::regex!(r"(?i)goal:|exit criteria:|estimated sessions:")
            .replace_all(&candidate.text, "");
        Self {
            is_stage: candidate.id.is_some(),
            title_key: key(&candidate.title),
            title: Vocabulary::of(&candidate.title),
            body: Vocabulary::of(&body),
        }
    }

    fn has_title_of(&self, other: &Self) -> bool {
        self.is_stage == other.is_stage
            && self.title_key == other.title_key
            && !(self.is_stage && self.title_key.is_empty())
    }

    fn likeness(&self, other: &Self) -> f32 {
        let (title, body) = (self.title.likeness(&other.title), self.body.likeness(&other.body));
        0.3 * title + 0.7 * body
    }
}
