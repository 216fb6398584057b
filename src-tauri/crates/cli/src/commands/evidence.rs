use std::path::Path;

use baton_core::evidence::{self, Evidence};
use baton_core::formats::verify::State;
use baton_core::formats::words::number;
use baton_core::{Environment, Result};
use serde_json::json;

use crate::report::{Report, word};

const HINT: &str = "An evidence section (verify block) gives the total, counts by category that \
    add up to that total, and the IDs of three samples.";

pub fn run(file: &Path, environment: Environment) -> Result<Report> {
    let Some((Evidence { block, samples }, recount)) = evidence::recount_file(file, environment)?
    else {
        let message = "The file has no evidence section".to_owned();
        let json = json!({ "state": State::Missing, "message": message, "line": null, "total": null, "buckets": [], "samples": [], "notes": [], "checked": [], "faults": [] });
        return Ok(Report::new(json, vec![format!("missing: {message}"), HINT.to_owned()])
            .refused_if(true, "verify-missing", message, HINT));
    };
    let mut lines =
        vec![format!("{}: {} (line {})", word(block.state), block.headline, block.line)];
    lines.extend(block.groupings.iter().map(|grouping| {
        let terms: Vec<_> = grouping
            .buckets
            .iter()
            .map(|bucket| format!("{} {}", number(bucket.count), bucket.name))
            .collect();
        let stated = grouping
            .expected
            .map(|expected| format!(" of {} stated", number(expected)))
            .unwrap_or_default();
        format!("  {} = {}{stated}", terms.join(" + "), number(grouping.sum))
    }));
    let extent = match &recount.obstacle {
        Some(why) => block.total.map(|_| format!("The evidence was not recounted, because {why}.")),
        None => (recount.faults.is_empty() && block.state != State::Mismatch)
            .then(|| "Counting the items again gives the same numbers.".to_owned()),
    };
    let notes = Vec::from_iter(extent.into_iter().chain(block.notes));
    lines.extend(notes.iter().map(|note| format!("  {note}")));
    lines.extend(samples.iter().map(|sample| match (&sample.at, sample.found) {
        (Some(place), _) => format!("  {} found at {}:{}", sample.id, place.path, place.line),
        (None, Some(_)) => format!("  warning: the sample {} was not found", sample.id),
        (None, None) => format!("  {} was not found, but the search was incomplete", sample.id),
    }));
    let buckets = block.groupings.iter().flat_map(|grouping| {
        grouping.buckets.iter().map(
            |bucket| json!({ "group": grouping.label, "name": bucket.name, "count": bucket.count }),
        )
    });
    let json = json!({
        "state": block.state,
        "message": block.headline,
        "line": block.line,
        "total": block.total,
        "buckets": buckets.collect::<Vec<_>>(),
        "samples": samples,
        "notes": notes,
        "checked": recount.checked,
        "not_recounted_because": recount.obstacle,
        "items_in": recount.path,
        "faults": recount.faults,
    });
    let code = if block.state == State::Mismatch { "verify-mismatch" } else { "verify-incomplete" };
    Ok(Report::new(json, lines).refused_if(
        !matches!(block.state, State::Ok | State::Unchecked),
        code,
        block.headline,
        HINT,
    ))
}
