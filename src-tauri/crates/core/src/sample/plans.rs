//! The sample's two plan versions.

use jiff::civil::Date;

pub(super) fn first(frozen: Date, deadline: Date) -> String {
    let due = deadline.strftime("%-d %B");
    format!(
        "\
# PLAN-v1 — Help centre move

**Version:** 1
**Frozen-at:** {frozen}

## Project goal

Move or retire 90% of our 420 help articles by {due}, when the old site's contract ends.

## Constraints

- Deadline: {deadline}
- Budget: 10 passes
- Nothing is deleted from the old site; retiring an article only marks it.
- Out of scope: the community forum

## Stages

### S-01 — Take stock of the old site
**Status:** not-started
**Goal:** Know what we have: each article, its section and how often it is read.
**Exit criteria:** One list holds every article once.
**Estimated sessions:** 2

### S-02 — Review each article
**Status:** not-started
**Goal:** Decide for each article whether to keep, rewrite or retire it.
**Exit criteria:** Every article has one verdict.
**Estimated sessions:** 5

### S-03 — Publish on the new site
**Status:** not-started
**Goal:** Load the kept and rewritten articles, one section at a time.
**Exit criteria:** Each section has as many live articles as its review says.
**Estimated sessions:** 3

## Risks

- Screenshots may show the old checkout, which a text search cannot find.
"
    )
}

/// The first version with the edits that its author made. The larger budget goes undeclared.
pub(super) fn second(first: &str, first_frozen: Date, frozen: Date) -> String {
    let header = format!(
        "**Version:** 2\n**Frozen-at:** {frozen}\n**Supersedes:** PLAN-v1\n\
         **Diff vs prev:** Goal raised to 98%. Support now reads each retirement in S-02.\n\
         Added S-03 for redirects, because old emails link to the articles."
    );
    let redirects = "\
### S-03 — Redirect retired articles
**Status:** not-started
**Goal:** Send each retired address to the nearest living answer.
**Exit criteria:** No link in last year's emails ends on an error page.
**Estimated sessions:** 1

### S-04 — Publish";
    [
        ("PLAN-v1 —", "PLAN-v2 —"),
        (&format!("**Version:** 1\n**Frozen-at:** {first_frozen}"), &header),
        ("90%", "98%"),
        ("10 passes", "13 passes"),
        ("**Status:** not-started", "**Status:** done"),
        ("has one verdict.", "has one verdict, and someone from Support has read each “retire”."),
        ("**Estimated sessions:** 5", "**Estimated sessions:** 7"),
        ("### S-03 — Publish", redirects),
    ]
    .iter()
    .fold(first.to_owned(), |text, (old, new)| text.replacen(old, new, 1))
}

pub(super) fn pointer(version: u32) -> String {
    format!("Current plan: [PLAN-v{version}.md](PLAN-v{version}.md)\n")
}
