//! Rewriting a document or a card's text. An edit names the text that it began from, so whatever
//! somebody else has changed since then is merged with it.

use std::path::Path;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::markdown::{Block, Document, present};
use baton_formats::rewriting::{self, Stretch};
use baton_formats::words::one_line;
use baton_store::change::{Change, Edit};
use baton_store::named_files::read_named;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::input::readable;
use crate::base::paths;
use crate::ledger::item_writes::{self, ItemWrite};
use crate::ledger::items::Items;
use crate::model::item::Item;
use crate::model::role::Role;
use crate::model::text::EditableText;
use crate::registry;
use crate::workspace::links::resolve_links;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Written};
use crate::workspace::{pictures, places};

/// The name of a file's only text.
const WHOLE: &str = "text";

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Editable {
    pub path: String,
    pub texts: Vec<EditableText>,
}

#[derive(Debug, Clone, Deserialize, Type)]
pub struct TextEdit {
    /// That of an `EditableText`.
    pub name: String,
    /// What it was when the edit began.
    pub base: String,
    pub text: String,
}

/// Only an agent's edit has to get past a lease and the policy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    Person,
    Agent,
}

/// `target` is a Markdown file's path, or an item's key. It fails, with the reason, if that is protected.
pub fn open(project: &Project, target: &str) -> Result<Editable> {
    Subject::find(project, target).map(|subject| subject.editable)
}

/// How an edit and the text as it is now fit together.
pub fn merge(project: &Project, target: &str, edit: &TextEdit) -> Result<Vec<Stretch>> {
    Ok(edit.merged_with(open(project, target)?.text_named(Some(&edit.name))?))
}

/// A text as it would be shown in the file at `path`.
pub fn preview(project: &Project, path: &str, text: &str) -> Result<Vec<Block>> {
    let document = readable("The text", text.as_bytes())?;
    let mut blocks = document.blocks.clone();
    document.show_typed_as_prose(&mut blocks);
    resolve_links(project, path, &mut blocks);
    Ok(present(blocks))
}

pub fn save(
    project: &Project,
    target: &str,
    edits: &[TextEdit],
    writer: Writer,
    mode: Mode,
) -> Result<Written> {
    let path = open(project, target)?.path;
    let locks = if mode == Mode::Save { project.lock_out_tools(&[&path])? } else { Vec::new() };
    if !locks.is_empty() {
        project.refresh_paths(&[&path]);
    }
    let plan = || Subject::find(project, target)?.draft(project, edits);
    let (saved, ()) = match writer {
        Writer::Person => project.save(mode, |_| Ok((plan()?.0, ()))),
        Writer::Agent => item_writes::save(project, mode, |_| {
            plan().map(|(draft, name)| (draft, ItemWrite::Content(name), ()))
        }),
    }?;
    Ok(Written { id: None, path, saved })
}

/// A text that somebody has prepared in a file of their own.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_named(path, MAX_PARSED_BYTES + 1)?;
    rewriting::editable(&bytes)
        .map_err(|fault| Error::unreadable(&path.display().to_string(), &fault))
}

impl Editable {
    /// Without a name, it is the first.
    pub fn text_named(&self, name: Option<&str>) -> Result<&EditableText> {
        let Self { path, texts } = self;
        texts.iter().find(|text| name.is_none_or(|name| text.name == name)).ok_or_else(|| {
            let message = format!("{path} has no text called {}.", name.unwrap_or_default());
            let names = Vec::from_iter(texts.iter().map(|text| text.name.as_str())).join(", ");
            Error::failed("not-found", message, format!("Choose one of these: {names}."))
        })
    }
}

impl TextEdit {
    fn merged_with(&self, current: &EditableText) -> Vec<Stretch> {
        let [base, text] = [&self.base, &self.text].map(|text| rewriting::in_line_feeds(text));
        rewriting::merge(&base, &text, &current.text)
    }
}

struct Subject {
    editable: Editable,
    item: Option<Item>,
    /// The file's, unless the texts are values in a data file.
    bytes: Option<Vec<u8>>,
}

impl Subject {
    fn find(project: &Project, target: &str) -> Result<Self> {
        let items = Items::of(project);
        if project.folder.exists(target) && !project.folder.is_folder(target) {
            return Self::file(project, target, items.at(target));
        }
        let item = items.find(target)?;
        let convention = registry::of(item);
        let Some(texts) = convention.texts(project, item) else {
            let main = convention.documents(project, item).into_iter().next();
            return Self::file(
                project,
                &main.map_or(item.file.clone(), |main| main.path),
                Some(item),
            );
        };
        let editable = Editable { path: item.file.clone(), texts: texts? };
        Ok(Self { editable, item: Some(item.clone()), bytes: None })
    }

    fn file(project: &Project, path: &str, item: Option<&Item>) -> Result<Self> {
        let is_own = project.snapshot().file(path).is_some() || item.is_some();
        if !is_own
            || !paths::is_markdown(path)
            || places::is_never_shared(path)
            || project.folder.real_path(path)? != path
        {
            let message = format!("{path} is not one of the project's Markdown documents.");
            return Err(Error::refused("not-editable", message, "Edit it in another program."));
        }
        if let Some(refusal) = registry::ALL.iter().find_map(|one| one.protection(project, path)) {
            return Err(refusal);
        }
        let bytes = project.read(path)?;
        let text = rewriting::editable(&bytes).map_err(|fault| Error::unreadable(path, &fault))?;
        let editable = Editable {
            path: path.to_owned(),
            texts: vec![EditableText::new(WHOLE, "Text", &text)],
        };
        Ok(Self { editable, item: item.cloned(), bytes: Some(bytes) })
    }

    /// With the name under which it may be leased.
    fn draft(&self, project: &Project, edits: &[TextEdit]) -> Result<(Draft, String)> {
        let (path, mut changed) = (&self.editable.path, Vec::new());
        for edit in edits {
            let current = self.editable.text_named(Some(&edit.name))?;
            let text = rewriting::joined(edit.merged_with(current)).ok_or_else(|| {
                let message = format!(
                    "Somebody else has changed the same lines of {path} while you were editing."
                );
                Error::conflict(
                    "clash",
                    message,
                    "Nothing was saved. Compare both versions, and choose what to keep.",
                )
            })?;
            let text = if current.is_one_line { one_line(&text) } else { text };
            changed
                .extend((text != current.text).then(|| EditableText { text, ..current.clone() }));
        }
        let mut draft = match (&changed[..], &self.bytes, &self.item) {
            ([.., whole], Some(bytes), _) => self.rewrite(project, bytes, &whole.text)?,
            ([_, ..], None, Some(item)) => registry::of(item).set_texts(project, item, &changed)?,
            _ => {
                let message = format!("{path} already has that text.");
                return Err(Error::conflict("already-so", message, "Nothing was changed."));
            }
        };
        let all = String::from_iter(changed.iter().map(|text| text.text.as_str()));
        draft.change.edits.extend(pictures::added_by(project, &all));
        let own =
            self.item.as_ref().filter(|item| item.file == *path).map(|item| item.title.clone());
        let title =
            own.or_else(|| Some(project.snapshot().file(path)?.title())).unwrap_or(path.clone());
        let tag = self.item.as_ref().map_or("document", |item| &item.id);
        draft.change.subject = format!("[{tag}] edit: {title}");
        Ok((draft, self.item.as_ref().map_or(path, |item| &item.name).clone()))
    }

    fn rewrite(&self, project: &Project, before: &[u8], text: &str) -> Result<Draft> {
        let path = &self.editable.path;
        let mut after =
            rewriting::rewritten(before, text).map_err(|fault| Error::unreadable(path, &fault))?;
        if let Some(item) = &self.item {
            after = registry::of(item).tidy(project, path, before, after)?;
        }
        let status = readable("The text", &after)?.status().map(|status| status.word);
        let role = project.layout().role(path);
        let is_moved_by_it = matches!(role, Role::StagePlan | Role::Question | Role::AgentNote)
            || self.item.as_ref().is_some_and(|item| item.file == *path && item.has_own_status);
        if is_moved_by_it && status != Document::read(before).status().map(|status| status.word) {
            return Err(Error::refused(
                "status-edited",
                format!("This edit changes or removes the line of {path} that gives its status."),
                "Put that line back as it was. To change the status, move the card or answer the question.",
            ));
        }
        let edits = vec![Edit::new(path, Some(before.to_vec()), Some(after))];
        Ok(Change { edits, along_with: vec![path.clone()], ..Change::default() }.into())
    }
}
