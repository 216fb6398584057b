//! One way of keeping work in files. Views reach every convention through this, and name none.
//!
//! `Reader` turns its files into items. With that and `plan`, it has a board, a gated close, search,
//! a timeline, a brief and an export. Every other method refines one of those.

use baton_formats::diff::PairBy;
use baton_formats::markdown::{Block, Document};
use baton_formats::requirements::{self, Requirement};
use baton_formats::text::Text;
use baton_store::change::Edit;
use baton_store::git::Repo;
use baton_store::git::history::Commit;
use baton_store::git::merge::Settled;

use crate::base::error::{Error, Result};
use crate::base::finding::Fix;
use crate::contract::merging::{Clashing, Reconciliation};
use crate::contract::moves::Step;
use crate::contract::{usual, usual_account};
use crate::ledger::elsewhere;
use crate::ledger::keys::Signer;
use crate::ledger::records::Ledger;
use crate::ledger::sign_offs;
use crate::ledger::transaction::Recorded;
use crate::model::check::{Badge, ItemCheck, PersonCheck, TaskBox};
use crate::model::column::{Column, Effect};
use crate::model::event::{Subject, Told};
use crate::model::evidence::Evidence;
use crate::model::field::Values;
use crate::model::goal::{Goal, Group};
use crate::model::item::{Item, ItemDocument, ItemKey};
use crate::model::problem::Problem;
use crate::model::request::{Notice, Request};
use crate::model::requirement::{Cited, SpecDelta};
use crate::model::spec::Spec;
use crate::model::text::EditableText;
use crate::report::contribution::Contribution;
use crate::report::model::Section;
use crate::report::period::Landmark;
use crate::report::sources::Sources;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;
use crate::workspace::saving::{Draft, Mode, Written};

pub(crate) trait Convention: Reader {
    /// What a project does not use takes no room.
    fn is_used(&self, project: &Project) -> bool {
        elsewhere::all_items(project).of_convention(self.about()).next().is_some()
    }

    // The overview and the board.

    fn goal(&self, _project: &Project) -> Option<Goal> {
        None
    }

    /// Those that it plans, in order. Any other that an item names comes after them.
    fn groups(&self, _project: &Project) -> Vec<Group> {
        Vec::new()
    }

    fn requests(&self, _project: &Project) -> Vec<Request> {
        Vec::new()
    }

    fn notices(&self, _project: &Project) -> Vec<Notice> {
        Vec::new()
    }

    /// What holds for all of its cards, and is said above the board.
    fn caveat(&self) -> Option<String> {
        None
    }

    /// What its card says of the evidence. Leases, questions and reviews are added to these.
    fn badges(&self, _project: &Project, item: &Item) -> Vec<Badge> {
        usual::badges(self.about(), item)
    }

    /// What dropping its card on another column does.
    fn effect(&self, item: &Item, to: Column) -> Effect {
        usual::effect(item, to)
    }

    // An item's page.

    /// The main one first.
    fn documents(&self, _project: &Project, item: &Item) -> Vec<ItemDocument> {
        vec![ItemDocument::file("Details", &item.file)]
    }

    /// The text of an item that is no Markdown file of its own. A box's line is what `Step::Tick` gets.
    fn text_of(&self, _project: &Project, _item: &Item) -> Option<Vec<Block>> {
        None
    }

    /// The boxes that `Item::tasks` counts.
    fn boxes(&self, _project: &Project, _item: &Item) -> Vec<TaskBox> {
        Vec::new()
    }

    /// Those that `Item::open_checks` counts, and those that have passed.
    fn person_checks(&self, _project: &Project, _item: &Item) -> Vec<PersonCheck> {
        Vec::new()
    }

    /// What its close would do to the project's specs.
    fn deltas(&self, _project: &Project, _item: &Item) -> Vec<SpecDelta> {
        Vec::new()
    }

    /// The requirements that it is to meet, with the `boxes` that cite them.
    fn cited(&self, _project: &Project, _item: &Item) -> Vec<Cited> {
        Vec::new()
    }

    /// The verify blocks of one of its documents.
    fn evidence(&self, _project: &Project, _path: &str, _document: &Document) -> Vec<Evidence> {
        Vec::new()
    }

    /// For a file of many items, the text in which search looks for each.
    fn passages(&self, _project: &Project, _path: &str) -> Vec<(ItemKey, String)> {
        Vec::new()
    }

    // Plans.

    /// The documents whose versions are worth comparing, in order.
    fn specs(&self, _project: &Project) -> Vec<Spec> {
        Vec::new()
    }

    /// The `Spec::kind` at a path that it claims, by the name alone, so that history can be asked too.
    fn spec_kind(&self, _path: &str) -> Option<&'static str> {
        None
    }

    /// A version of one of its `specs` as it is compared, or with the reason why it cannot be.
    fn spec_document(&self, _path: &str, text: &Text) -> Document {
        Document::parse(text.clone())
    }

    /// Those that a version of one of its `specs` defines, and what makes two of them the same.
    fn requirements(&self, _path: &str, text: &Text) -> (Vec<Requirement>, PairBy) {
        (requirements::find(text), PairBy::Id)
    }

    // Findings.

    /// A file that cannot be read, and an ID that is used twice, are reported without this.
    fn check(&self, _project: &Project) -> Checked {
        Checked::default()
    }

    /// What is worth a word on the item's own page, and nowhere else.
    fn hints(&self, _project: &Project, _item: &Item) -> Vec<Problem> {
        Vec::new()
    }

    /// Carries out a remedy of one of its own findings.
    fn fix(
        &self,
        _project: &Project,
        _path: &str,
        _fix: Fix,
        _mode: Mode,
    ) -> Option<Result<Written>> {
        None
    }

    // Moves.

    /// What a close looks at. A check that fails with a finding stops it.
    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        usual::close_checks(project, self.about(), item)
    }

    /// Why it cannot be closed, whatever reason is given.
    fn refusal(&self, _project: &Project, _item: &Item) -> Option<Problem> {
        None
    }

    /// Differs whenever the item does, so that nothing closes that the person has not seen.
    fn version(&self, _project: &Project, item: &Item) -> String {
        format!("{}{:?}{}", item.version, item.status, item.title)
    }

    /// The edits of its own files that make a step, or the reason why it cannot be made. A subject is
    /// added if the draft has none, and the item's log if the convention `is_foreign`.
    fn plan(&self, _project: &Project, item: &Item, _step: &Step) -> Result<Draft> {
        let message = format!("Baton cannot change {}.", item.id);
        Err(Error::refused("read-only", message, format!("Change it with {}.", self.about().title)))
    }

    /// Takes out of `values` those that its own files have a place for, and gives the edits that set them.
    fn set_fields(
        &self,
        _project: &Project,
        _item: &Item,
        _values: &mut Values,
    ) -> Result<Vec<Edit>> {
        Ok(Vec::new())
    }

    // Editing text.

    /// Why nobody may edit one of its files.
    fn protection(&self, _project: &Project, _path: &str) -> Option<Error> {
        None
    }

    /// What its tool expects of one of an item's Markdown files, once a person has edited that.
    fn tidy(
        &self,
        _project: &Project,
        _path: &str,
        _before: &[u8],
        edited: Vec<u8>,
    ) -> Result<Vec<u8>> {
        Ok(edited)
    }

    /// For an item that has a `text_of`, the values that a person may rewrite, or why they may not.
    fn texts(&self, _project: &Project, _item: &Item) -> Option<Result<Vec<EditableText>>> {
        None
    }

    /// Gives some of its `texts` new values.
    fn set_texts(&self, _project: &Project, item: &Item, _texts: &[EditableText]) -> Result<Draft> {
        Err(usual::unknown_step(item))
    }

    // Undoing, signing and questions.

    /// Adds what restoring the files does not do, when an undo makes this edit of the item's log.
    fn follow_undo(
        &self,
        _project: &Project,
        _item: &Item,
        _log: &Edit,
        _draft: &mut Draft,
    ) -> Result<()> {
        Ok(())
    }

    fn sign_off(
        &self,
        project: &Project,
        item: &Item,
        note: Option<String>,
        signer: &Signer,
        mode: Mode,
    ) -> Result<Recorded> {
        sign_offs::sign(project, item, note, signer, mode)
    }

    fn signed_off_by(&self, project: &Project, ledger: &Ledger, item: &Item) -> Option<String> {
        sign_offs::signed_by(project, ledger, item)
    }

    /// Keeps its own files true in the commit that raises or settles a question.
    fn follow_question(&self, _project: &Project, _draft: &mut Draft, _path: &str, _is_open: bool) {
    }

    // The timeline.

    /// What a commit is about, where the convention can tell that without an item.
    fn subject_of(&self, _commit: &Commit) -> Option<String> {
        None
    }

    /// Its own words for a commit that one of its operations made.
    fn tell<'a>(&self, _subject: &Subject<'a>) -> Option<Told<'a>> {
        None
    }

    // Reports and briefs.

    /// Its part of a summary of the whole project, for `sources.audience`.
    fn contribute(&self, _sources: &Sources, _summary: &mut Contribution) {}

    /// The sections about one item, in a brief or in that item's handoff.
    fn account_for(&self, sources: &Sources, item: &Item, summary: &mut Contribution) {
        let material = usual_account::Material {
            documents: self.documents(sources.project, item),
            text: self.text_of(sources.project, item),
            checks: self.close_checks(sources.project, item),
            boxes: self.boxes(sources.project, item),
        };
        usual_account::add(sources, self.about(), item, material, summary);
    }

    /// What a finished item came to, in a few words.
    fn result_of(&self, _sources: &Sources, item: &Item) -> String {
        usual_account::result_of(self.about(), item)
    }

    /// The oldest first.
    fn landmarks(&self, _project: &Project) -> Vec<Landmark> {
        Vec::new()
    }

    /// The name of the landmark that somebody may mean.
    fn landmark_for(&self, _typed: &str) -> Option<String> {
        None
    }

    /// Two of its plan's versions compared, with the summary's title.
    fn compare_plans(
        &self,
        _project: &Project,
        _from: Option<&str>,
        _to: Option<&str>,
    ) -> Option<Result<(String, Vec<Section>)>> {
        None
    }

    // Sync.

    /// Settles a file that both sides have changed, if that takes no judgement.
    fn settle(&self, _project: &Project, _clash: &Clashing) -> Option<Settled> {
        None
    }

    /// What two people did without knowing of each other, and that does not fit together. Each of them
    /// is told in the sync that brings it, and it stays a finding.
    fn crossings(&self, _project: &Project) -> Vec<Problem> {
        Vec::new()
    }

    /// What it has to do around a merge of `theirs`. Only with `may_write` may it claim anything.
    fn reconcile(
        &self,
        _repo: &Repo,
        _base: Option<&str>,
        _theirs: Option<&str>,
        _may_write: bool,
    ) -> Result<Option<Box<dyn Reconciliation>>> {
        Ok(None)
    }
}

#[derive(Default)]
pub(crate) struct Checked {
    pub problems: Vec<Problem>,
    /// What could not be checked, and why.
    pub unchecked: Vec<String>,
}

impl<P: Into<Problem>> FromIterator<P> for Checked {
    fn from_iter<T: IntoIterator<Item = P>>(problems: T) -> Self {
        Self { problems: problems.into_iter().map(Into::into).collect(), unchecked: Vec::new() }
    }
}
