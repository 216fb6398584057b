//! Every reader of Markdown and plain text returns, whatever the bytes.
#![no_main]

use baton_formats::markdown::Document;
use baton_formats::text::Text;
use baton_formats::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (document, text) = (Document::read(bytes), Text::preview(bytes));
    let _ =
        (plan::Plan::of(&document), plan::read_pointer(&document), plan::essence(&document, false));
    let _ = (
        stage_plan::StagePlan::of(&document),
        artifact::Artifact::of(&document),
        blocker::Blocker::of(&document),
    );
    let _ = (
        step::Step::of(&document),
        gate::in_skill(&document),
        families::frozen_families(&document),
    );
    let _ = (
        decisions::read(&document),
        note::Note::of(&document),
        document.passages(),
        document.body(),
    );
    let _ = (
        data::read_delimited(&text),
        diff::read_patch(&text),
        secrets::find(&text),
        version::of_stage_plan(bytes),
    );
    let _ = (date::When::find(&text, None), date::Time::read(&text), date::seconds_in(&text));
    let lines = text.matches(['\n', '\r']).count() as u32 + 1;
    assert!(verify::blocks(&document).iter().all(|block| block.last_line <= lines));
    let half = Document::read(&bytes[..bytes.len() / 2]);
    let _ =
        (diff::diff_plans(&half, &document, ""), diff::diff_blocks(&document.blocks, &half.blocks));
    let _ = diff::diff_documents(&half, &document);
    let whole = &document.text;
    let _ =
        (kiro::tasks(whole), kiro::criteria(whole), decisions::records::read("1.md", &document));
    let _ = (gsd::Roadmap::read(whole).current(None), gsd::truths(&document), gsd::results(whole));
    let target =
        openspec::Target { capability: "a", spec: Some(&half.text), change: "b", may_retire: true };
    let _ = (openspec::merge(whole, &target), openspec::compare(whole, target.spec));
    let (before, after) = (requirements::find(&half.text), requirements::find(&document.text));
    let _ = requirements::cited(&text, &after);
    for pair_by in [diff::PairBy::Id, diff::PairBy::Text] {
        let _ = diff::diff_requirements(&before, &after, pair_by);
    }
    assert!(checklist::read(&document.text).boxes.iter().all(|found| found.line <= lines));
    let _ = (yaml::Yaml::parse(&document.text), yaml::Yaml::front_matter(&document.text));
});
