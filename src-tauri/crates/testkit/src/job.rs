//! An honest job whose passes go on with each other's items, written without Baton's templates.

use crate::Sandbox;

pub const INVENTORY: &str = "artifacts/SP-001/A-01-inventory.csv";
pub const NOTES: &str = "artifacts/SP-001/A-02-notes.md";
pub const TRIAGE: &str = "artifacts/SP-002/A-03-triage.md";
pub const APPLY_LOG: &str = "artifacts/SP-003/A-04-apply-log.md";
pub const FINAL: &str = "artifacts/SP-003/A-05-final.md";

impl Sandbox {
    /// Twelve maps are listed, sorted into keep and mend, and one is moved. SP-004 is not begun.
    pub fn job() -> Self {
        let job = Self::repository();
        job.write(
            "plans/PLAN-v1.md",
            "# Plan v1: the map room\n\nFrozen: 2026-05-01\n\n## Goal\n\nSort all 12 maps by 2026-06-30.\n\n\
             ## Stages\n\n| Stage | Name | Exit criteria |\n|---|---|---|\n\
             | S-01 | Sort | Each map has a verdict |\n| S-02 | Mend | No map is torn |\n",
        );
        job.write("plans/PLAN-current.md", "Current plan: PLAN-v1.md\n");
        for (number, title, status, input) in [
            (1, "List the maps", "done", "The shelf"),
            (2, "Sort the maps", "done", INVENTORY),
            (3, "Look again", "in-progress", TRIAGE),
            (4, "Order the paper", "open", FINAL),
        ] {
            let outcome =
                if number < 4 { "## Outcome\n\nThe drawer of pass sticks.\n" } else { "" };
            job.write(
                &format!("stage-plan/SP-00{number}-maps.md"),
                format!(
                    "# SP-00{number}: {title}\n\n**Stage:** S-01\n**Status:** {status}\n**Time-box:** 60 min\n\n## Inputs\n\n- {input}\n\n{}",
                    outcome.replace("pass", &format!("pass {number}"))
                ),
            );
        }
        let maps =
            |line: &dyn Fn(u32) -> Option<String>| String::from_iter((11..23).filter_map(line));
        let is_torn = |number: u32| number.is_multiple_of(3);
        let kind = |number: u32| if number < 16 { "sea" } else { "land" };
        job.write(
            INVENTORY,
            format!("id,kind\n{}", maps(&|at| Some(format!("M-{at},{}\n", kind(at))))),
        );
        job.write(
            NOTES,
            "# Notes on the inventory\n\nThe rows are in A-01-inventory.csv.\n\n\
             ## Self-check\n\n12 maps: 5 sea, 7 land. Samples: M-11, M-17, M-22.\n",
        );
        let verdict = |number| if is_torn(number) { "mend" } else { "keep" };
        job.write(
            TRIAGE,
            format!(
                "# Triage\n\n| Map | Verdict |\n|---|---|\n{}\n## Verify\n\n- Total: 12\n\
                 - By verdict: keep 8, mend 4\n- Samples: M-11, M-12, M-22\n",
                maps(&|at| Some(format!("| M-{at} | {} |\n", verdict(at))))
            ),
        );
        job.write(
            APPLY_LOG,
            "# Apply-log\n\n| ID | From | To |\n|---|---|---|\n| M-13 | keep | mend |\n\n\
             ## Verify\n\n- Total: 1\n- By new verdict: mend 1\n- Samples: M-13\n",
        );
        let listed = |is_mended: bool| {
            maps(&|at| ((is_torn(at) || at == 13) == is_mended).then(|| format!("- M-{at}\n")))
        };
        job.write(
            FINAL,
            format!(
                "# Final verdicts\n\n## keep\n\n{}\n## mend\n\n{}\n## Verify\n\n- Total: 12\n\
                 - By verdict: keep 7, mend 5\n- Samples: M-11, M-12, M-22\n",
                listed(false),
                listed(true)
            ),
        );
        job.commit_all("Sort the maps");
        job
    }
}
