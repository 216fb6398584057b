//! A new sprint, and handing one to an agent.

use baton_formats::sprint::Sprint;
use baton_store::change::{Change, Edit};
use serde_json::json;

use super::{NewItem, NewSprint, SprintSaved, find, find_readable, id_of};
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::conventions::sprints::SPRINTS;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// Who gets the `plan_ready` message, and who gets the answers.
#[derive(Debug, Clone)]
pub struct Handing {
    pub to: String,
    /// Without one, it is whoever acts.
    pub from: Option<String>,
}

/// Writes a message from one agent to another, and returns its ID and its file.
pub(crate) type Post =
    fn(&Project, &str, &str, baton_formats::json::Object) -> Result<(String, Edit)>;

/// Without an ID, it is named after its title.
pub(crate) fn create(
    project: &Project,
    new: &NewSprint,
    handing: Option<&Handing>,
    post: Post,
    mode: Mode,
) -> Result<SprintSaved> {
    let (is_named_after_title, new) = (new.id.trim().is_empty(), checked(new)?);
    let path = format!("{SPRINTS}/sprint_{}.json", new.id);
    let (saved, message) = project.save(mode, |snapshot| {
        if find(snapshot, &new.id).map_or_else(|error| error.code != "not-found", |_| true) {
            return Err(Error::conflict(
                "exists",
                format!("There is already a sprint called {}.", new.id),
                if is_named_after_title {
                    "A sprint is named after the first words of its title. Change those words, or \
                     give the sprint an ID of its own."
                } else {
                    "Choose another ID."
                },
            ));
        }
        let bytes = new.to_bytes(project.environment.now());
        let sprint = Sprint::read(&bytes).map_err(|fault| Error::unreadable(&path, &fault))?;
        let (message, letter) = handing
            .map(|handing| plan_ready(project, &new.id, &path, &sprint, handing, post))
            .transpose()?
            .unzip();
        let edits = [Edit::new(&path, None, Some(bytes))].into_iter().chain(letter).collect();
        let subject =
            format!("[sprint] open: {} {}", new.id, new.title.as_deref().unwrap_or_default());
        Ok((
            Change { subject: subject.trim_end().to_owned(), edits, ..Change::default() }.into(),
            message,
        ))
    })?;
    Ok(SprintSaved { id: new.id, path, message, saved })
}

pub(crate) fn hand(
    project: &Project,
    target: &str,
    handing: &Handing,
    post: Post,
    mode: Mode,
) -> Result<SprintSaved> {
    let (saved, (id, path, message)) = project.save(mode, |snapshot| {
        let (file, sprint) = find_readable(snapshot, target)?;
        let id = id_of(file);
        let (message, letter) = plan_ready(project, &id, &file.path, sprint, handing, post)?;
        let subject = format!("[sprint] hand over: {id} to {}", handing.to);
        Ok((
            Change { subject, edits: vec![letter], ..Change::default() }.into(),
            (id, file.path.clone(), Some(message)),
        ))
    })?;
    Ok(SprintSaved { id, path, message, saved })
}

fn plan_ready(
    project: &Project,
    id: &str,
    path: &str,
    sprint: &Sprint,
    handing: &Handing,
    post: Post,
) -> Result<(String, Edit)> {
    let milestones = sprint.items.iter().map(|item| json!({ "id": item.id, "name": item.title }));
    let fields = [
        ("type", json!("plan_ready")),
        ("correlation_id", json!(format!("sprint_{id}"))),
        ("sprint_id", json!(id)),
        ("plan_path", json!(sprint.plan)),
        ("progress_path", json!(path)),
        ("milestones", milestones.collect()),
    ];
    let payload = fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(key, value)| (key.to_owned(), value));
    let from = handing.from.clone().unwrap_or_else(|| project.actor());
    post(project, &from, &handing.to, payload.collect())
}

fn checked(new: &NewSprint) -> Result<NewSprint> {
    let bad = |code, message: String, hint| Err(Error::failed(code, message, hint));
    let title = optional(&new.title).map(|title| required("title", title)).transpose()?;
    let id = match (new.id.trim(), &title) {
        ("", Some(title)) => {
            format!("M-{}", baton_formats::words::slug(title, "sprint").to_uppercase())
        }
        (id, _) => required("sprint's ID", id)?,
    };
    if id.len() > 200
        || !id.chars().all(|c| c.is_alphanumeric() || !c.is_ascii() || "-_.".contains(c))
    {
        return bad(
            "bad-name",
            format!("“{id}” cannot be a sprint's ID."),
            "Use letters, digits, dots and dashes, as in M-SEARCH.",
        );
    }
    if new.items.is_empty() {
        return bad(
            "text-needed",
            "A sprint needs a milestone.".to_owned(),
            "Add at least one milestone.",
        );
    }
    let item = |item: &NewItem| {
        let criteria =
            item.criteria.iter().map(|text| required("criterion", text)).collect::<Result<_>>()?;
        Ok(NewItem {
            description: required("milestone", &item.description)?,
            criteria,
            ..item.clone()
        })
    };
    Ok(NewSprint {
        id,
        title,
        plan: optional(&new.plan).map(str::to_owned),
        estimated_days: new.estimated_days.filter(|days| days.is_finite() && *days > 0.0),
        items: new.items.iter().map(item).collect::<Result<_>>()?,
    })
}
