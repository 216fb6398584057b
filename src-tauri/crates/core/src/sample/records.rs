//! The sample's approvals and actions: an agent redirects the retired articles, one section at a time.

use baton_formats::policy::Policy;
use baton_formats::record::*;
use baton_formats::signing::{Signed, Statement};
use baton_formats::{config, version};

use super::articles::{self, Article};
use super::chronicle::{LEAD, Story};
use crate::base::environment::after;
use crate::base::error::Result;
use crate::ledger::keys::Signer;
use crate::workspace::places::CONFIG;

const AGENT: &str = "site-agent";
const REDIRECTS: &str = "site/redirects.csv";
const LIVE: &str = "live:help-centre";

/// The approvers, and what their records have made of the project so far.
pub(super) struct Records {
    /// The ID of the first approver's record.
    pub project: Option<String>,
    lead: Signer,
    task: Option<String>,
    redirects: String,
}

impl Records {
    /// `reviewer` is whoever tries the sample, with the public key that they will approve with.
    pub fn begin(story: &mut Story, ago: i64, (name, key): (&str, String)) -> Result<Self> {
        let redirects = "from,to\n/help/contact-old,/help/contact\n/faq,/help\n".to_owned();
        let mut records = Self { project: None, lead: Signer::generate()?, task: None, redirects };
        let first = Approver {
            change: ApproverChange::First,
            name: LEAD.to_owned(),
            key: records.lead.public(),
        };
        let first = records.signed(story, ago, &records.lead, first)?;
        records.project = Some(story.record(ago, LEAD, &format!("[approver] add: {LEAD}"), first));
        let second = Approver { change: ApproverChange::Add, name: name.to_owned(), key };
        let second = records.signed(story, ago, &records.lead, second)?;
        story.record(ago, LEAD, &format!("[approver] add: {name}"), second);

        let policy = Policy {
            needs_approval: vec!["site".to_owned(), "live:*".to_owned()],
            needs_sign_off: false,
        };
        let subject = format!("[policy] set: {}", crate::ledger::policy::in_words(&policy));
        let config =
            String::from_utf8_lossy(&config::with_policy(None, &policy).unwrap_or_default())
                .into_owned();
        story.record(
            ago,
            LEAD,
            &subject,
            PolicyChange::Tighten(PolicyTerms { policy, closed: Vec::new() }),
        );
        story.amend(CONFIG, config);

        let task = Assignment {
            objective: "Redirect each retired article as soon as its section is reviewed"
                .to_owned(),
            requester: LEAD.to_owned(),
            scope: vec!["site".to_owned(), LIVE.to_owned()],
            constraints: vec!["Never redirect to the home page.".to_owned()],
            deadline: Some(story.time(-12)),
            stop: Stop { most_actions: Some(12), on_failed_verification: false },
        };
        let subject = format!("[task] open: {}", task.objective);
        records.task = Some(story.record(ago, LEAD, &subject, Task::Open(task)));
        story.amend(REDIRECTS, records.redirects.clone());
        Ok(records)
    }

    /// Proposed, approved, carried out and checked. `broken` of the redirects turn out not to work.
    pub fn redirect(
        &mut self,
        story: &mut Story,
        ago: i64,
        (pass, section): (u32, &str),
        broken: usize,
    ) -> Result<()> {
        let rows = rows(section, |article| format!("/help/{}", article.section));
        let proposal = self.proposal(story, ago, (pass, section), &rows);
        let (action, resources) = (proposal.action.clone(), proposal.resources.clone());
        let id = story.record(ago, AGENT, &format!("[approval] propose: {action}"), proposal);
        let decision =
            self.decide(story, ago, Verdict::Grant, (&id, &action), "Go ahead, but after 18:00.")?;

        let key = format!("redirect-{section}");
        let begin = Begin {
            proposal: Some(id),
            allowed_by: Ground::Approval { decision },
            resources,
            ..self.begin_of(&key, &["scripts/apply-redirects"])
        };
        let begin =
            story.record(ago, AGENT, &format!("[action] begin: {key}"), Action::Begin(begin));
        let end = End {
            key: key.clone(),
            begin: begin.clone(),
            outcome: Outcome::Succeeded,
            outputs: vec![format!("{} redirects added", rows.len())],
            error: None,
            note: None,
            changed: vec![REDIRECTS.to_owned()],
            overstepped: Vec::new(),
        };
        story.record(ago, AGENT, &format!("[action] finish: {key} succeeded"), Action::Finish(end));
        self.redirects.extend(rows.iter().map(|row| format!("{row}\n")));
        story.amend(REDIRECTS, self.redirects.clone());

        let check = "Each old address leads to a page".to_owned();
        let evidence =
            format!("{} of {} addresses answered with a page.", rows.len() - broken, rows.len());
        let subject =
            format!("[verification] {}: {check}", if broken == 0 { "pass" } else { "fail" });
        story.record(
            ago,
            AGENT,
            &subject,
            Verification { key, begin, check, passed: broken == 0, evidence },
        );
        Ok(())
    }

    /// One action is denied, and another is cut off.
    pub fn go_wrong(&self, story: &mut Story, ago: i64) {
        let (key, path) = ("fix-checkout-link".to_owned(), "shop/checkout.html".to_owned());
        let reason = format!("The task may write only site, {LIVE}, and not {path}.");
        let denial = Denial {
            key: key.clone(),
            policy: Guard::Scope,
            reason,
            proposal: None,
            task: self.task.clone(),
            paths: vec![path],
        };
        story.record(ago, AGENT, &format!("[action] deny: {key}"), Action::Denial(denial));
        let key = "mail-the-writers";
        let begin = Begin {
            inputs: vec!["The account articles that need a rewrite".to_owned()],
            ..self.begin_of(key, &["scripts/send-tickets", "account"])
        };
        story.record(ago, AGENT, &format!("[action] begin: {key}"), Action::Begin(begin));
    }

    /// A proposal that has been through one round of changes, and a colleague's request to join.
    pub fn leave_waiting(
        &self,
        story: &mut Story,
        ago: i64,
        (pass, section): (u32, &str),
    ) -> Result<()> {
        let careless = rows(section, |_| "/help".to_owned());
        let first = self.proposal(story, ago, (pass, section), &careless);
        let (action, mut second) = (first.action.clone(), first.clone());
        let id = story.record(ago, AGENT, &format!("[approval] propose: {action}"), first);
        let note =
            "Send them to the shipping section's own page, not to the help centre's front page.";
        self.decide(story, ago, Verdict::RequestChanges, (&id, &action), note)?;
        second.patch =
            Some(self.patch(&rows(section, |article| format!("/help/{}", article.section))));
        second.reason += " Each now leads to the shipping section's own page.";
        story.record(
            ago,
            AGENT,
            &format!("[approval] propose: {action}"),
            Proposal { replaces: Some(id), ..second },
        );

        let (name, colleague) = ("Tomás Reyes", Signer::generate()?);
        let request = Approver {
            change: ApproverChange::Ask,
            name: name.to_owned(),
            key: colleague.public(),
        };
        let request = self.signed(story, ago, &colleague, request)?;
        story.record(ago, name, &format!("[approver] ask: {name}"), request);
        Ok(())
    }

    fn proposal(
        &self,
        story: &mut Story,
        ago: i64,
        (pass, section): (u32, &str),
        rows: &[String],
    ) -> Proposal {
        let source = format!("artifacts/SP-{pass:03}/A-01-review.md");
        let summary = format!("{} {section} articles have the verdict “retire”.", rows.len());
        let subject = format!("[observation] add: {summary}");
        let version = story.file(&source).map(|text| version::of_file(text.as_bytes()));
        let observation = story.record(
            ago,
            AGENT,
            &subject,
            Observation { source, version, summary, task: self.task.clone() },
        );
        let version = Some(version::of_file(self.redirects.as_bytes()));
        Proposal {
            action: format!("Redirect the {} retired {section} articles", rows.len()),
            reason: format!("SP-{pass:03} retired them, and old emails still link to them."),
            task: self.task.clone(),
            observations: vec![observation],
            resources: vec![
                Resource { name: REDIRECTS.to_owned(), version },
                Resource { name: LIVE.to_owned(), version: None },
            ],
            patch: Some(self.patch(rows)),
            ..Proposal::default()
        }
    }

    fn patch(&self, rows: &[String]) -> String {
        let (count, last) =
            (self.redirects.lines().count(), self.redirects.lines().last().unwrap_or_default());
        let added: String = rows.iter().map(|row| format!("+{row}\n")).collect();
        format!(
            "--- a/{REDIRECTS}\n+++ b/{REDIRECTS}\n@@ -{count} +{count},{} @@\n {last}\n{added}",
            rows.len() + 1
        )
    }

    fn decide(
        &self,
        story: &mut Story,
        ago: i64,
        verdict: Verdict,
        (proposal, action): (&str, &str),
        note: &str,
    ) -> Result<String> {
        let is_grant = verdict == Verdict::Grant;
        let expires = is_grant.then(|| after(story.time(ago), 86_400));
        let decision = Decision {
            verdict,
            proposal: proposal.to_owned(),
            note: Some(note.to_owned()),
            expires,
        };
        let signed = self.signed(story, ago, &self.lead, decision)?;
        Ok(story.record(
            ago,
            LEAD,
            &format!("[approval] {}: {action}", if is_grant { "grant" } else { "request changes" }),
            signed,
        ))
    }

    fn begin_of(&self, key: &str, command: &[&str]) -> Begin {
        Begin {
            key: key.to_owned(),
            attempt: 1,
            proposal: None,
            task: self.task.clone(),
            allowed_by: Ground::Policy {
                needs_approval: vec!["site".to_owned(), "live:*".to_owned()],
            },
            inputs: Vec::new(),
            resources: Vec::new(),
            lease: None,
            command: command.iter().map(|word| (*word).to_owned()).collect(),
        }
    }

    fn signed<B: Body>(
        &self,
        story: &Story,
        ago: i64,
        signer: &Signer,
        says: B,
    ) -> Result<Signed<B>> {
        signer.sign(&Statement {
            project: self.project.clone(),
            kind: B::KIND,
            at: story.time(ago),
            seen: Vec::new(),
            says,
        })
    }
}

/// The lines that a section adds to the list of redirects.
fn rows(section: &str, target: impl Fn(&Article) -> String) -> Vec<String> {
    let retired = articles::all()
        .into_iter()
        .filter(|article| article.section == section && article.verdict == "retire");
    retired
        .map(|article| {
            format!(
                "/help/{},{}",
                baton_formats::words::slug(&article.title, &article.id),
                target(&article)
            )
        })
        .collect()
}
