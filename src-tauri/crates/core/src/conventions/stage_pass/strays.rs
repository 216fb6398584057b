//! Files that would be passed over in silence: named almost like a plan or a stage-plan, or behind a link.

use baton_store::Folder;

use super::layout::{self, ARTIFACTS, PLANS, STAGE_PLANS};
use crate::base::paths;
use crate::model::problem::Problem;
use crate::model::role::Role;
use crate::workspace::snapshot::Files;

pub(super) fn find(files: &Files) -> Vec<Problem> {
    let kinds = [
        (
            PLANS,
            "planv",
            "a version of the plan",
            "A version's number must be a whole number, as in PLAN-v2.md.",
        ),
        (
            STAGE_PLANS,
            "sp",
            "a stage-plan",
            "Give it a whole number of its own, as in SP-012-title.md.",
        ),
    ];
    let unread = files.matching(|file| {
        file.role() != Role::StagePlan && [PLANS, STAGE_PLANS].contains(&paths::parent(&file.path))
    });
    let unread = &Vec::from_iter(unread);
    let strays = kinds.into_iter().flat_map(|(folder, start, what, remedy)| {
        let others = unread.iter().map(|file| file.path.as_str());
        let others = others.filter(move |path| {
            paths::parent(path) == folder
                && paths::is_markdown(path)
                && !paths::is_template(path)
                && layout::role(path) == Role::Other
        });
        let is_near = move |path: &&str| {
            let name = baton_formats::words::key(paths::stem(path));
            name.strip_prefix(start)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        others.filter(is_near).map(move |path| {
            Problem::of_file(
                "file-unlisted",
                path,
                1,
                format!("{} is not recognised as {what}", paths::file_name(path)),
                remedy,
            )
        })
    });
    strays.collect()
}

/// A link to a folder is never walked, so everything behind it would seem to be missing.
pub(super) fn linked_folders(folder: &Folder) -> Vec<Problem> {
    let linked = [PLANS, STAGE_PLANS, ARTIFACTS]
        .into_iter()
        .filter(|name| folder.link_target(name).is_some());
    let problem = |name: &str| {
        let message = format!("{name} is a link, so Baton does not read the files in it");
        Problem::of_file(
            "file-unlisted",
            name,
            1,
            message,
            "Replace the link with the folder itself.",
        )
    };
    linked.map(problem).collect()
}
