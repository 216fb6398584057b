use baton_formats::record::Verification;

use super::find;
use crate::base::error::Result;
use crate::base::input::required;
use crate::ledger::transaction::Recorded;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

#[derive(Debug, Clone)]
pub struct NewVerification {
    pub check: String,
    pub passed: bool,
    pub evidence: String,
}

/// Records a check of what an action did. A later one with the same words takes its place in
/// the audit. A task that it stopped stays stopped.
pub fn verify(project: &Project, key: &str, new: &NewVerification, mode: Mode) -> Result<Recorded> {
    let check = required("check", &new.check)?;
    required("evidence", &new.evidence)?;
    project.record(mode, |transaction| {
        transaction.may_wait = true;
        let begin = find(project, transaction.ledger, key)?.begin;
        let key = begin.body.key.clone();
        let earlier = transaction
            .ledger
            .verifications
            .get(&key)
            .into_iter()
            .flatten()
            .filter(|earlier| earlier.body.check == check);
        let follows = earlier.map(|earlier| earlier.id.clone()).collect();
        transaction.subject(format!(
            "[verification] {}: {check}",
            if new.passed { "pass" } else { "fail" }
        ));
        let (begin, check, evidence) =
            (begin.id.clone(), check.clone(), new.evidence.trim().to_owned());
        Ok(transaction
            .add(follows, Verification { key, begin, check, passed: new.passed, evidence }))
    })
}
