//! The memory of the sample's night agent, which checks links on the new site.

use baton_formats::date::iso;
use serde_json::json;

use super::chronicle::Story;
use crate::conventions::memory::layout::{CURRENT_TASKS, DECISIONS, MEMORY, SOUL};

const AGENT: &str = "night-agent";

const VALUES: &str = "\
# Soul

You look after the new help centre at night. Mend what is clearly broken, and write down the rest.
Never change what an article says.
";

const CURATED: &str = "\
# Memory

## The two sites

- The old site is slow after 16:00, and refuses more than five requests a second.
- The new site clears its cache at 02:00. A change shows only after that.

## People

- Maya decides what is retired. Ask in the morning, with three examples.
- The writers want one ticket for each article, not one for each link.

## The first export

- It came as one zip file of 1.2 GB, which had to be split before it could be read.
- Pictures in it were named by number. That list is no longer needed.
";

pub(super) fn begin(story: &mut Story, ago: i64) {
    let log = format!(
        "# Decision log\n\n\
         ## [{}] No changes to the old site during the export\n\n**FORBIDDEN:** Editing any article on the old site\n**Expires:** {}\n\n\
         ## [{}] Keep every old address\n\n**Decision:** A retired article redirects to its section's page.\n**Why:** Old emails link to them.\n**FORBIDDEN:** Letting an old address end in an error\n\n\
         ## [{}] No new screenshots\n\n**Decision:** Leave outdated pictures as they are, and list them.\n**Expires:** When the new checkout is live\n",
        story.day(22),
        story.day(18),
        story.day(16),
        story.day(ago)
    );
    let files = [(SOUL, VALUES), (MEMORY, CURATED), (DECISIONS, &log)]
        .map(|(path, text)| (path.to_owned(), text.to_owned()));
    story.commit(ago, AGENT, "[decision] add: No new screenshots", files.into());
}

pub(super) fn go_on(story: &mut Story, ago: i64) {
    let note = |before: i64, text: &str| {
        (
            format!("memory/{}.md", story.day(ago + before)),
            format!("# {}\n\n{text}", story.day(ago + before)),
        )
    };
    let task = json!({
        "task": "Check the links in the shipping articles",
        "status": "in_progress",
        "updatedAt": iso(story.time(ago)),
        "completed_this_loop": ["Billing: 90 articles, 3 links mended", "Account: 110 articles, none broken"],
    });
    let files = vec![
        note(
            2,
            "- Checked the billing articles twice, because I lost my place.\n- **Improvement:** Write down the last article after each ten.\n",
        ),
        note(
            0,
            "- The courier's tracking page has moved, and 31 articles link to the old address.\n- Links with a trailing slash count as broken on the new site.\n- **Improvement:** Check each outside address once, not once for each article.\n",
        ),
        (CURRENT_TASKS[0].to_owned(), format!("{task:#}\n")),
    ];
    story.commit(ago, AGENT, "[memory] note: The courier's tracking page has moved", files);
}
