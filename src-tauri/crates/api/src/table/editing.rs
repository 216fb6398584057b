//! The editor of documents and of a card's text.

use baton_core::Mode::Save;
use baton_core::Written;
use baton_core::editing::{self, Editable, TextEdit, Writer};
use baton_core::formats::markdown::Block;
use baton_core::formats::rewriting::Stretch;

use crate::operation::rows;

rows! {
    /// `target` is a Markdown file's path, or an item's key.
    Read[Project] editable(target: String) -> Editable, for Reviewer = at target |project| editing::open(project, &target);
    Read[Project] merge_text(target: String, edit: TextEdit) -> Vec<Stretch>, for Reviewer =
        at target |project| editing::merge(project, &target, &edit);
    Read[Project] preview_text(path: String, text: String) -> Vec<Block>, for Reviewer =
        at path |project| editing::preview(project, &path, &text);
    /// Takes a `data:` address, and gives the target for a link to the picture.
    Personal[] keep_picture(address: String) -> String, for Lead = |project| editing::keep_picture(project, &address);
    Write save_texts(target: String, edits: Vec<TextEdit>) -> Written, for Lead =
        at target |project| editing::save(project, &target, &edits, Writer::Person, Save);
}
