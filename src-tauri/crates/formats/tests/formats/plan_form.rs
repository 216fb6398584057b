use baton_formats::plan::{Plan, numbering_faults};
use baton_formats::plan_form::{PlanForm, StageForm};
use proptest::prelude::*;
use proptest::sample::select;

use crate::parse;
use crate::properties::seeded;

const PLAN: &str = "# PLAN-v2\n\n## Project goal\n\nMove *all* 9 books.\n\n## Constraints\n\n- Deadline: 30 June 2026\n- Cheap\n\n\
    ## Stages\n\n### S-01 — Sort\n**Goal:** Know **them**.\n\nA  note.\n\n### S-02: Pack\n**Exit criteria:** After S-01.\n\n\
    ### S-03 — Ship\n**Estimated sessions:** 2\n\n## Risks\n\n- S-02 and S-03 need a van.\n";

fn edited(text: &str, edit: impl FnOnce(&mut PlanForm, &mut Vec<StageForm>)) -> String {
    let mut form = PlanForm::read(text);
    let mut stages = form.stages.take().unwrap();
    edit(&mut form, &mut stages);
    PlanForm { stages: Some(stages), ..form }.applied_to(text)
}

#[test]
fn a_field_changes_only_its_own_line() {
    assert_eq!(edited(PLAN, |_, _| {}), PLAN);
    assert_eq!(
        edited(PLAN, |form, _| form.goal = "Move 8 <books>".into()),
        PLAN.replace("Move *all* 9 books.", "Move 8 &lt;books>")
    );
    assert_eq!(
        edited(PLAN, |form, _| form.deadline = "2026-07-01".parse().ok()),
        PLAN.replace("30 June 2026", "2026-07-01")
    );
    assert_eq!(
        edited(PLAN, |form, _| form.deadline = None),
        PLAN.replace("- Deadline: 30 June 2026\n", "")
    );
    assert_eq!(
        edited(PLAN, |_, stages| stages[0].estimate = "3".into()),
        PLAN.replace("**them**.\n", "**them**.\n**Estimated sessions:** 3\n")
    );
}

#[test]
fn stages_are_numbered_in_order_and_their_mentions_follow() {
    let text = edited(PLAN, |_, stages| {
        stages.swap(0, 1);
        stages[2] =
            StageForm { title: "Post".into(), goal: "Stamps".into(), ..StageForm::default() };
    });
    let expected = "## Stages\n\n### S-01: Pack\n**Exit criteria:** After S-02.\n\n### S-02 — Sort\n**Goal:** Know **them**.\n\nA  note.\n\n\
        ### S-03 — Post\n**Goal:** Stamps\n\n## Risks\n\n- S-01 and “Ship” need a van.\n";
    assert_eq!(&text[text.find("## Stages").unwrap()..], expected);
}

#[test]
fn a_renamed_stage_keeps_its_former_title_and_typed_bullets_stay_bullets() {
    let text = edited(PLAN, |_, stages| {
        stages.remove(1);
        stages[1].title = "Go live".into();
        stages[1].exit_criteria = "- all trained\n- quiz passed".into();
    });
    let former = baton_formats::plan::former_titles(&parse(&text));
    assert_eq!(
        Vec::from_iter(former.iter().map(|(id, title)| format!("{id} {title}"))),
        ["S-02 Ship"]
    );
    assert!(text.contains("**Exit criteria:**\n- all trained\n- quiz passed\n"), "{text}");
}

#[test]
fn stages_in_a_table_are_left_to_the_text() {
    let text = "# PLAN-v1\n\n## Stages\n\n| ID | Stage |\n|---|---|\n| S-01 | Sort |\n";
    assert_eq!(PlanForm::read(text).stages, None);
}

fn words() -> impl Strategy<Value = String> {
    let words =
        select(&["tea", "*a*", "#", "<b>", "a|b", "é:", "`", "1.", "&amp;", "\\", "TBD"][..]);
    prop::collection::vec(words, 1..4).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_typed_reads_back(
        text in select(&[PLAN, "# PLAN-v1\n", "# PLAN-v1\n\n**Goal:** One\n\n## Constraints\n\n## Stages\n\n## Risks\n"][..]),
        goal in words(),
        stages in prop::collection::vec((0..6u32, words(), words(), prop::collection::vec(words(), 0..3)), 0..5),
    ) {
        let mut used = std::collections::BTreeSet::new();
        let count = PlanForm::read(text).stages.unwrap().len() as u32;
        let stages = stages.into_iter().map(|(origin, title, goal, criteria)| StageForm {
            origin: Some(origin).filter(|at| *at < count && used.insert(*at)),
            title: format!("A {title}"),
            goal,
            exit_criteria: criteria.join("\n"),
            estimate: "2".into(),
        });
        let form = PlanForm { goal: format!("Do {goal}"), deadline: "2027-01-02".parse().ok(), stages: Some(stages.collect()) };
        let written = form.applied_to(text);
        let without_origins = |mut form: PlanForm| {
            form.stages.iter_mut().flatten().for_each(|stage| stage.origin = None);
            form
        };
        prop_assert_eq!(without_origins(PlanForm::read(&written)), without_origins(form), "{}", written);
        prop_assert_eq!(numbering_faults(&parse(&written), &parse(text)), []);
        prop_assert!(Plan::of(&parse(&written)).stages.iter().zip(1..).all(|(stage, at)| stage.id.number == at));
    }
}
