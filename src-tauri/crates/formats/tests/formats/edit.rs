use baton_formats::markdown::{Document, Editor};
use baton_formats::stage_plan::HANDOFF_SECTION;

use crate::SAVED_AS;

/// The edit must give `after`, however the file was saved.
fn check(edit: impl Fn(&mut Editor), before: &str, after: &str) {
    for (name, save) in
        SAVED_AS.iter().filter(|(name, _)| *name != "Windows-1252" || !before.contains('🚧'))
    {
        let mut editor = Editor::open(&save(before)).unwrap();
        edit(&mut editor);
        let edited = editor.into_bytes();
        assert!(
            edited == save(after),
            "as {name}:\n{}\nis not\n{after}",
            String::from_utf8_lossy(&edited)
        );
    }
}

fn close(editor: &mut Editor) {
    editor.set_status("done").unwrap();
    editor.set_field("Closed-at", "2026-05-04", &["openedat", "status"]).unwrap();
}

#[test]
fn a_close_changes_only_its_two_fields() {
    for (before, after) in [
        (
            "# SP-001 — Café\n\n**Status:** open <!-- keep -->\n**Owner:** ana\n**Opened-at:** 2026-05-01\n\n## Extra\n\nStatus: open",
            "# SP-001 — Café\n\n**Status:** done <!-- keep -->\n**Owner:** ana\n**Opened-at:** 2026-05-01\n**Closed-at:** 2026-05-04\n\n## Extra\n\nStatus: open",
        ),
        (
            "# T\n- **Status**: In Progress (day 2)",
            "# T\n- **Status**: Done (day 2)\n- **Closed-at**: 2026-05-04",
        ),
        (
            "# T\n\nStatus: 🚧 `wip`  \nClosed-at: —\n",
            "# T\n\nStatus: `done`  \nClosed-at: 2026-05-04\n",
        ),
        (
            "# T\n\n**Status:** a | b | c\n**Closed-at:**\n---\n",
            "# T\n\n**Status:** done\n**Closed-at:** 2026-05-04\n---\n",
        ),
        (
            "# T\n\n**Status:** open  \n**Closed-at:** <!-- later -->\n",
            "# T\n\n**Status:** done  \n**Closed-at:** 2026-05-04<!-- later -->\n",
        ),
        (
            "---\nstatus: \"open\" # why\nopened_at: 2026-05-01\ntags:\n  - a\n---\n# T\n",
            "---\nstatus: \"done\" # why\nopened_at: 2026-05-01\nclosed_at: 2026-05-04\ntags:\n  - a\n---\n# T\n",
        ),
        (
            "---\nstatus: open\nclosed-at: null\n---\n# T\n\n**Status:** open\n",
            "---\nstatus: done\nclosed-at: 2026-05-04\n---\n# T\n\n**Status:** done\n",
        ),
        (
            "# T\n\n| Key | Value |\n|---|---|\n| Status | open |\n",
            "# T\n\n| Key | Value |\n|---|---|\n| Status | done |\n| Closed-at | 2026-05-04 |\n",
        ),
        (
            "# T\n\n**Status:** open · **Stage:** S-01\n",
            "# T\n\n**Status:** done · **Stage:** S-01\n**Closed-at:** 2026-05-04\n",
        ),
        ("# T\n\n## Steps\n", "# T\n\n**Status:** done\n**Closed-at:** 2026-05-04\n\n## Steps\n"),
        ("# T\nWords.\n", "# T\n\n**Status:** done\n**Closed-at:** 2026-05-04\n\nWords.\n"),
        ("Status: Ready for review (day 2)\n", "Status: Done (day 2)\nClosed-at: 2026-05-04\n"),
        (
            "Status: blocked (on Ana) <!-- ask -->\n",
            "Status: done <!-- ask -->\nClosed-at: 2026-05-04\n",
        ),
        ("Words.\n", "**Status:** done\n**Closed-at:** 2026-05-04\n\nWords.\n"),
        (
            "# T\n\nStatus: open <!-- one\ntwo -->\n",
            "# T\n\nClosed-at: 2026-05-04\nStatus: done <!-- one\ntwo -->\n",
        ),
    ] {
        check(close, before, after);
    }
}

#[test]
fn a_note_joins_the_handoff_section_or_makes_one() {
    let note =
        |editor: &mut Editor| editor.add_bullet(HANDOFF_SECTION, "Handoff", "Mind\n# the <gap>");
    check(
        note,
        "# T\n\n## Handoff notes\n\n- One\n\n## End\n",
        "# T\n\n## Handoff notes\n\n- One\n- Mind # the &lt;gap>\n\n## End\n",
    );
    check(
        note,
        "# T\n\n## Handoff\n\nText.\n\n---\n",
        "# T\n\n## Handoff\n\nText.\n\n- Mind # the &lt;gap>\n\n---\n",
    );
    check(note, "# T\n\nText.", "# T\n\nText.\n\n## Handoff\n\n- Mind # the &lt;gap>");
}

#[test]
fn words_that_the_encoding_lacks_still_read_back() {
    let mut editor = Editor::open(b"# Caf\xE9\n\nStatus: open\n").unwrap();
    editor.set_field("Scope", "склад", &[]).unwrap();
    let bytes = editor.into_bytes();
    assert!(bytes.starts_with(b"# Caf\xE9\n"));
    assert_eq!(Document::read(&bytes).value("scope"), Some("склад"));
}

#[test]
fn a_file_with_conflict_markers_is_not_edited() {
    assert_eq!(
        Editor::open(b"<<<<<<< a\nStatus: open\n=======\n>>>>>>> b\n")
            .err()
            .map(|fault| fault.line),
        Some(1)
    );
}
