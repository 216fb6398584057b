//! The fields that a person has set, where the item's own format has no place for them.

use baton_store::change::Edit;

use crate::ledger::review_notes::{self, Note, NoteKind};
use crate::model::field::Field;
use crate::model::item::Item;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Files;

/// A value gives way once the item's own file says something new.
pub(super) fn apply(files: &Files, items: &mut [Item]) {
    let has_notes = !files.below(review_notes::FOLDER).is_empty();
    for item in items.iter_mut().filter(|_| has_notes) {
        for field in Field::ALL {
            if let Some((value, _)) =
                last_set(files, item, field).filter(|(_, replaced)| *replaced == field.of(item))
            {
                field.set(item, value);
            }
        }
    }
}

pub(crate) fn note(project: &Project, item: &Item, field: Field, value: String) -> Edit {
    let (snapshot, shown) = (project.snapshot(), field.of(item));
    let in_force = last_set(&snapshot, item, field).filter(|(earlier, _)| *earlier == shown);
    let quote = Some(in_force.map_or(shown, |(_, replaced)| replaced.to_owned()));
    let note = Note {
        what: NoteKind::Set,
        about: Some(field.name().to_owned()),
        text: Some(value),
        quote,
        ..Note::default()
    };
    review_notes::file(project, &item.key, note)
}

/// The value, and the file's own that it replaced.
fn last_set<'a>(files: &'a Files, item: &Item, field: Field) -> Option<(&'a str, &'a str)> {
    let mut notes = review_notes::on(files, &item.key).into_iter().map(|(_, note)| note);
    let last = notes
        .rfind(|note| note.what == NoteKind::Set && note.about.as_deref() == Some(field.name()))?;
    last.text.as_deref().zip(last.quote.as_deref())
}
