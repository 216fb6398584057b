use baton_core::documents::{self, Body, RowsRequest, Segment};
use baton_core::formats::markdown::{Link, for_each_run, text_of, text_of_blocks};
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::open;

fn segments(sandbox: &Sandbox, path: &str) -> Vec<Segment> {
    match documents::view(&open(sandbox), path).unwrap().body {
        Body::Markdown { segments, .. } => segments,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_artifact_is_cut_around_its_verify_block_and_loses_no_text() {
    let sandbox = Sandbox::project();
    sandbox.replace(READY_ARTIFACT, "## Result", "An opening word.\n\n---\n\n## Result");
    sandbox.replace(READY_ARTIFACT, "B-24\n", "B-11\n\n## Notes\n\nThe end.\n");
    let segments = segments(&sandbox, READY_ARTIFACT);
    let starts: Vec<_> = segments
        .iter()
        .map(|segment| text_of_blocks(&segment.blocks).lines().next().unwrap().to_owned())
        .collect();
    assert_eq!(starts, ["An opening word.", "Total items: 4", "Notes"]);
    let places = segments[1]
        .evidence
        .as_ref()
        .unwrap()
        .samples
        .iter()
        .map(|sample| sample.at.as_ref().map(|at| format!("{}:{}", at.path, at.line)).unwrap());
    assert_eq!(
        places.collect::<Vec<_>>(),
        [
            format!("{READY_ARTIFACT}:15"),
            format!("{READY_ARTIFACT}:16"),
            "artifacts/SP-001/A-01-apply-log.md:11".into()
        ]
    );
}

#[test]
fn links_become_paths_in_the_project_or_nothing() {
    let sandbox = Sandbox::project();
    sandbox.write(
        "artifacts/SP-002/A-02.md",
        "[a](A-01-apply-log.md#x) [b](plans/PLAN-v1.md) [c](../../../secret.md)",
    );
    let mut links = Vec::new();
    for_each_run(&mut segments(&sandbox, "artifacts/SP-002/A-02.md")[0].blocks, &mut |run| {
        links.extend(run.link.clone())
    });
    assert_eq!(links, [Link::File(READY_ARTIFACT.into()), Link::File("plans/PLAN-v1.md".into())]);
    assert_eq!(
        documents::view(&open(&sandbox), "../secret.md").unwrap_err().code,
        "outside-project"
    );
}

#[test]
fn a_long_table_comes_in_pages() {
    let sandbox = Sandbox::project();
    let path = "artifacts/SP-002/rows.csv";
    sandbox.write(path, (1..=250).fold("id;n\n".to_owned(), |csv, n| csv + &format!("R-{n};1\n")));
    let project = open(&sandbox);
    let Body::Table { table, .. } = documents::view(&project, path).unwrap().body else { panic!() };
    assert_eq!((table.row_count, table.rows.len()), (250, 15));
    let page = |page, with_line| {
        let rows = documents::rows(
            &project,
            &RowsRequest { path: path.into(), table_line: 0, page_size: 100, page, with_line },
        )
        .unwrap();
        (rows.page, text_of(&rows.rows[0].cells[0]), rows.rows.len())
    };
    assert_eq!(
        [page(0, Some(102)), page(9, None)],
        [(1, "R-101".into(), 100), (2, "R-201".into(), 50)]
    );
}

#[test]
fn a_broken_file_is_shown_as_written_with_its_cause() {
    let sandbox = Sandbox::project();
    sandbox.write(READY_ARTIFACT, "# A\n<<<<<<< a\n=======\n>>>>>>> b\n");
    let view = documents::view(&open(&sandbox), READY_ARTIFACT).unwrap();
    assert!(matches!(view.body, Body::Source));
    assert_eq!(
        (view.findings[0].line, view.findings[0].message.as_str()),
        (
            2,
            "A-01-apply-log.md cannot be read: it contains conflict markers from an unfinished \
             merge"
        )
    );
}
