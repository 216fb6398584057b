//! The findings of the rules that the first release knew.

use baton_formats::id::{Id, Kind};

use crate::base::finding::Finding;
use crate::conventions::stage_pass::StagePass;
use crate::conventions::stage_pass::rules::Report;
use crate::model::item::ItemKey;
use crate::model::problem::Problem;
use crate::views::check;
use crate::views::check::Findings;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;

pub fn check(project: &Project) -> Report {
    let Findings { findings, unchecked } = check::all(project);
    Report { findings: findings.iter().filter_map(Problem::as_finding).collect(), unchecked }
}

impl Problem {
    /// `None` if `Rule` has no name for it.
    pub fn as_finding(&self) -> Option<Finding> {
        let Self { level, path, line, message, remedy, about, fix, .. } = self.clone();
        let rule = serde_json::from_value(self.rule.as_str().into()).ok()?;
        Some(Finding {
            level,
            path,
            line,
            rule,
            message,
            remedy,
            stage_plan: self.stage_plan(),
            about,
            fix,
        })
    }

    /// Its item, if that is a stage-plan.
    pub fn stage_plan(&self) -> Option<Id> {
        let (_, id) = self
            .item
            .as_ref()
            .map(ItemKey::parts)
            .filter(|(name, _)| *name == StagePass.about().name)?;
        Some(Id::leading(Kind::StagePlan, id)?.0)
    }
}
