//! Questions for people, and notes for the next agent.

use baton_formats::id::Id;
use baton_formats::markdown::{escape, escape_lines, verbatim};
use baton_formats::words::slug;
use baton_store::change::Edit;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::base::paths;
use crate::model::role::Role;
use crate::workspace::file::{Facts, File};
use crate::workspace::project::Project;
use crate::workspace::saving::edited;
use crate::workspace::snapshot::{Files, Snapshot};

/// New ones go to the first, unless that would add a folder to another tool's project.
pub(crate) const FOLDERS: [&str; 2] = ["workspace/blockers", ".baton/blockers"];
pub(crate) const FOR_PEOPLE: &str = "domain";
pub(crate) const FOR_AGENTS: &str = "agent-inbox";

#[derive(Serialize, Deserialize)]
pub(crate) struct Question {
    pub blocker: baton_formats::blocker::Blocker,
    /// What its `Blocks` field lists, as written.
    pub blocks: Vec<String>,
}

impl Facts for Question {
    const NAME: &'static str = "question";
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Blocker {
    pub path: String,
    pub title: String,
    pub is_for_agents: bool,
    pub is_open: bool,
    pub addressee: Option<String>,
    pub blocks: Vec<Id>,
    #[specta(type = Option<String>)]
    pub raised_at: Option<Date>,
    pub answer: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewBlocker {
    pub title: String,
    pub text: Option<String>,
    pub addressee: Option<String>,
    /// The items that cannot go on without an answer.
    pub blocks: Vec<String>,
    pub is_for_agents: bool,
}

/// The open ones first.
pub fn list(project: &Project) -> Vec<Blocker> {
    let mut blockers: Vec<_> =
        all(&project.snapshot()).filter_map(|(file, _)| Blocker::of(file)).collect();
    blockers.sort_by_key(|blocker| (!blocker.is_open, blocker.is_for_agents));
    blockers
}

/// The words below a blocker's title.
pub fn text_of(project: &Project, blocker: &Blocker) -> Option<String> {
    baton_formats::blocker::text_of(&project.document(&blocker.path))
}

pub(crate) fn all(
    files: &Files,
) -> impl Iterator<Item = (&File, &baton_formats::blocker::Blocker)> {
    let inside = FOLDERS.into_iter().flat_map(|folder| files.below(folder));
    inside.filter_map(|file| Some((file, facts_of(file)?)))
}

/// The questions that a person has yet to answer.
pub(crate) fn open(files: &Files) -> impl Iterator<Item = &File> {
    all(files).map(|(file, _)| file).filter(|file| is_open(file))
}

pub(crate) fn is_open(file: &File) -> bool {
    file.role() == Role::Question && facts_of(file).is_some_and(|blocker| blocker.is_open)
}

pub(crate) fn facts_of(file: &File) -> Option<&baton_formats::blocker::Blocker> {
    file.reading::<Question>().map(|question| &question.blocker)
}

pub(crate) fn role(path: &str) -> Option<Role> {
    let is_one = paths::is_markdown(path)
        && !paths::is_template(path)
        && !paths::stem(path).eq_ignore_ascii_case("readme");
    let folder = paths::parent(path);
    match paths::file_name(folder) {
        _ if !FOLDERS.contains(&paths::parent(folder)) || !is_one => None,
        FOR_PEOPLE => Some(Role::Question),
        FOR_AGENTS => Some(Role::AgentNote),
        _ => None,
    }
}

/// A new blocker's file, under a name that is still free.
pub(crate) fn file(project: &Project, new: &NewBlocker) -> Result<Edit> {
    let title = required("title", &new.title)?;
    let snapshot = project.snapshot();
    let is_foreign = |file: &File| {
        project.layout().claims(&file.path).any(|(reader, _)| reader.about().is_foreign)
    };
    let is_guest = !project.folder.exists(FOLDERS[0])
        && snapshot.files.iter().any(|file| file.entry.facts.is_state && is_foreign(file));
    let stem = format!(
        "{}/{}/{}",
        FOLDERS[usize::from(is_guest)],
        if new.is_for_agents { FOR_AGENTS } else { FOR_PEOPLE },
        slug(&title, "question")
    );
    let names = std::iter::once(format!("{stem}.md"))
        .chain((2..).map(|number| format!("{stem}-{number}.md")));
    // Two agents' questions with one name could be told apart neither in a list nor in a merge.
    let others = project.repo().map(|repo| repo.other_worktrees()).unwrap_or_default();
    let folders = || others.iter().map(|worktree| &worktree.folder).chain([&project.folder]);
    let is_taken =
        |path: &String| folders().any(|folder| folder.exists(path)) || role(path).is_none();
    let path = names.into_iter().find(|path| !is_taken(path)).unwrap_or_default();
    let fields = [
        ("Status", Some("open".to_owned())),
        ("From", Some(project.actor())),
        ("For", optional(&new.addressee).map(str::to_owned)),
        ("Blocks", Some(new.blocks.join(", ")).filter(|blocks| !blocks.is_empty())),
        ("Raised-at", Some(project.environment.today().to_string())),
    ];
    let header: String = fields
        .into_iter()
        .filter_map(|(label, value)| Some(format!("**{label}:** {}\n", escape(&value?))))
        .collect();
    let heading = if new.is_for_agents { "Note" } else { "Question" };
    let body = optional(&new.text)
        // A question is Markdown for a person to read, and a note is words for an agent to follow.
        .map(|text| if new.is_for_agents { verbatim(text) } else { escape_lines(text) })
        .map(|lines| format!("\n## {heading}\n\n{}\n", lines.join("\n")))
        .unwrap_or_default();
    let bytes = edited(&path, format!("# T\n\n{header}{body}").as_bytes(), |editor| {
        editor.set_title("", &title);
        Ok(())
    })?;
    Ok(Edit::new(path, None, Some(bytes)))
}

impl Blocker {
    pub(crate) fn of(file: &File) -> Option<Self> {
        let blocker = facts_of(file)?;
        Some(Self {
            path: file.path.clone(),
            title: file.title(),
            is_for_agents: file.role() == Role::AgentNote,
            is_open: blocker.is_open,
            addressee: blocker.addressee.clone(),
            blocks: blocker.blocks.clone(),
            raised_at: blocker.raised_on(),
            answer: blocker.answer.clone(),
        })
    }
}

/// By its path, or the end of it.
pub(crate) fn find(snapshot: &Snapshot, target: &str) -> Result<Blocker> {
    let target =
        format!("/{}", target.replace('\\', "/").trim_start_matches("./").trim_end_matches(".md"));
    let is_named = |file: &&File| {
        let path = format!("/{}", file.path.trim_end_matches(".md"));
        path.ends_with(&target) || target.ends_with(&path)
    };
    match all(snapshot)
        .map(|(file, _)| file)
        .filter(is_named)
        .filter_map(Blocker::of)
        .collect::<Vec<_>>()[..]
    {
        [ref one] => Ok(one.clone()),
        _ => Err(Error::failed(
            "not-found",
            format!("{} does not match exactly one question.", &target[1..]),
            "Look for the question under Inbox. On the command line, `baton blocker list` shows \
             the path of each question.",
        )),
    }
}
