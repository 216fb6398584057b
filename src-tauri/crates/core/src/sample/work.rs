//! What each of the sample's passes set out to do, and what it found.

use super::articles::{self, Article};
use super::passes::{Artifact, StagePlan};

const REVIEW_CONTEXT: &str = "\
The old help site closes when its contract ends, and only good articles should move.
The list of all articles, with their visits, is in SP-001.
SP-003 set the rules: retire under 20 visits a year, rewrite if a step, price or picture is out of date,
and otherwise keep. Judge each article on its own, and do not rewrite any text in this pass.
If a rule does not fit, ask in `workspace/blockers/domain/` and do not guess.";

const STOCK_CONTEXT: &str = "\
Nobody knows how many help articles we have; guesses run from 300 to 600.
The old site can export its articles, but leaves out drafts, which is what we want.
Visits come from the analytics export and cover the last twelve months.
Change nothing on the old site.";

pub(super) fn stage_plans() -> [StagePlan; 12] {
    let articles = articles::all();
    let (all, trial): (Vec<_>, Vec<_>) =
        (articles.iter().collect(), articles.iter().step_by(14).collect());
    let other = |number, (plan, stage), title: &str, scope, goal: &str| StagePlan {
        number,
        title: title.to_owned(),
        plan,
        stage,
        scope,
        context: if stage == 1 { STOCK_CONTEXT } else { REVIEW_CONTEXT },
        goal: goal.to_owned(),
        artifacts: Vec::new(),
        handoff: "",
    };
    let review = |number, plan, section, lost: usize, handoff| {
        let mut own: Vec<_> =
            articles.iter().filter(|article| article.section == section).collect();
        own.truncate(own.len() - lost);
        let artifacts = vec![
            Artifact { lost, ..verdicts(format!("Verdicts on the {section} articles"), &own) },
            verdict_log(&own),
        ];
        let goal = format!("Give each {section} article one verdict: keep, rewrite or retire.");
        StagePlan {
            artifacts,
            handoff,
            ..other(number, (plan, 2), &format!("Review the {section} articles"), section, &goal)
        }
    };
    [
        StagePlan {
            artifacts: vec![
                inventory(&all),
                log("Each article got its new ID as a private tag.", &all, |_| "tagged"),
            ],
            handoff: "There are 420 articles in five sections. `articles.csv` has the same list for spreadsheets.",
            ..other(
                1,
                (1, 1),
                "List every article",
                "whole site",
                "Make one list of all published articles.",
            )
        },
        StagePlan {
            artifacts: vec![log("Visits were matched to articles by address.", &all, |article| {
                if article.visits < 20 { "flagged as unread" } else { "visits added" }
            })],
            handoff: "About one article in seven is hardly read. Those are the candidates for retiring.",
            ..other(
                2,
                (1, 1),
                "Add a year of visits to the list",
                "whole site",
                "Know how often each article is read.",
            )
        },
        StagePlan {
            artifacts: vec![
                verdicts("Trial of the rules on 30 articles".to_owned(), &trial),
                verdict_log(&trial),
            ],
            handoff: "The three rules decided all 30 trial articles. Use them unchanged.",
            ..other(
                3,
                (1, 2),
                "Agree the review rules",
                "trial",
                "Try the rules on every fourteenth article.",
            )
        },
        other(
            4,
            (1, 2),
            "Review all articles in one pass",
            "whole site",
            "Give all 420 articles a verdict.",
        ),
        review(
            5,
            1,
            "billing",
            0,
            "Old invoices link to articles that we are retiring. The plan needs a stage for redirects.",
        ),
        review(
            6,
            2,
            "account",
            0,
            "- Most rewrites are small: a price, or a picture of the old checkout. The writers have a ticket for each.\n\
             - The shipping section is next. Its courier names changed in spring, so read those closely.",
        ),
        review(
            7,
            2,
            "shipping",
            0,
            "- Courier names are right in all kept articles.\n- Support has read every “retire” and agrees.",
        ),
        review(8, 2, "returns", 6, "The export timed out once and was restarted."),
        review(9, 2, "translated", 0, ""),
        other(
            10,
            (2, 3),
            "Redirect the retired articles",
            "redirects",
            "Point each retired address at the nearest kept article.",
        ),
        other(
            11,
            (2, 4),
            "Publish the billing section",
            "billing",
            "Load the kept billing articles into the new site.",
        ),
        other(
            12,
            (2, 2),
            "Check the screenshots",
            "pictures",
            "Find the pictures that still show the old checkout.",
        ),
    ]
}

pub(super) fn articles_csv() -> String {
    let rows = articles::all().into_iter().map(|article| {
        format!("{},{},{},{}\n", article.id, article.title, article.section, article.visits)
    });
    rows.fold("id,title,section,visits\n".to_owned(), |csv, row| csv + &row)
}

fn inventory(articles: &[&Article]) -> Artifact {
    Artifact {
        lens: "inventory",
        title: "All published articles".to_owned(),
        method: "The site's export was compared with its sitemap. Both hold the same articles.",
        head: ["ID", "Article", "Section", "Visits a year"],
        rows: rows(articles, |article| [article.section.to_owned(), article.visits.to_string()]),
        lost: 0,
    }
}

fn verdicts(title: String, articles: &[&Article]) -> Artifact {
    Artifact {
        lens: "review",
        title,
        method: "Each article was read in full, beside the live shop, against the rules agreed in SP-003.",
        head: ["ID", "Article", "Verdict", "Why"],
        rows: rows(articles, |article| [article.verdict.to_owned(), article.reason.to_owned()]),
        lost: 0,
    }
}

fn verdict_log(articles: &[&Article]) -> Artifact {
    let changed: Vec<_> =
        articles.iter().copied().filter(|article| article.verdict != "keep").collect();
    let action = |article: &Article| {
        if article.verdict == "retire" { "marked as retired" } else { "ticket opened" }
    };
    log("Kept articles were left alone. These are all the others.", &changed, action)
}

fn log(
    method: &'static str,
    articles: &[&Article],
    action: impl Fn(&Article) -> &'static str,
) -> Artifact {
    Artifact {
        lens: "apply-log",
        title: "What this stage-plan changed".to_owned(),
        method,
        head: ["ID", "Article", "Action", "Section"],
        rows: rows(articles, |article| [action(article).to_owned(), article.section.to_owned()]),
        lost: 0,
    }
}

fn rows(articles: &[&Article], rest: impl Fn(&Article) -> [String; 2]) -> Vec<[String; 4]> {
    let row = |article: &&Article| {
        let [bucket, note] = rest(article);
        [article.id.clone(), article.title.clone(), bucket, note]
    };
    articles.iter().map(row).collect()
}
