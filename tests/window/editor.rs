//! The editor, and Markdown as GitHub shows it.

use baton_testkit::{Sandbox, pdf_text};
use fantoccini::key::Key;
use serde_json::json;

use crate::driver::Window;
use crate::items::item;
use crate::other_tools::{TASKS_JSON, backlog_file, backlog_md, project, task_master};
use crate::{CONFIRM, DIALOG, TOASTS, ask};

pub const EDITOR: &str = ".cm-content";
pub const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/icons/128x128.png");

const GUIDE: &str = "Members **reserve** a book[^limit] on [the site](https://example.org).

> [!WARNING]
> The old kiosk cannot do this.

| Step | Who |
|---|---|
| Reserve | A member |
| Fetch | The desk |

```mermaid
flowchart LR
  Reserve --> Fetch --> Lend
```

<details><summary>The query</summary>

```sql
SELECT title FROM books WHERE is_free;
```

</details>

```mermaid
flowchart LR
  A -- ->> [
```

[^limit]: At most five.";

impl Window {
    /// Puts the cursor at the end of the editor's line that holds these words.
    #[track_caller]
    pub fn go_to_end_of(&self, words: &str) {
        self.click_on(".cm-line", words);
        self.press(Key::End);
    }

    pub fn type_keys(&self, text: &str) {
        text.chars().for_each(|letter| self.press(letter));
    }

    fn edit_task(&self, key: &str) {
        self.go_to("board");
        self.click(&item(key));
        self.click("[data-action=edit-text]");
        self.see(EDITOR, "");
    }

    pub fn save_text(&self) {
        self.click("[data-action=save-text]");
        self.see_no(EDITOR);
    }
}

pub fn illustrated() -> Sandbox {
    let library = project(&[backlog_md]);
    library.replace(&backlog_file(3), "Members have asked for this. It builds on task-1.", GUIDE);
    library.commit_all("Describe the task");
    library
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.go_to("board");
    window.click(&item("backlog-md:TASK-3"));
    window.see("[data-diagram=drawn]", "");
    window.see("[data-diagram=failed]", "line 2");
    window.click("details.prose > summary");
    window.see("[data-token=keyword]", "SELECT");
    at("markdown");
    window.click("[data-action=edit-text]");
    window.see(".editor-cell", "A member");
    at("editor");
}

#[test]
fn markdown_is_shown_as_on_github_in_the_window_and_in_a_pdf() {
    let library = illustrated();
    let huge = format!("```mermaid\nflowchart LR\n{}```\n\n[^limit]:", "  A --> B\n".repeat(3000));
    library.replace(&backlog_file(3), "[^limit]:", &huge);
    let window = Window::open(&library);
    let loaded = "return performance.getEntriesByType('resource').some(({ name }) => /worker|Editor|languages/.test(name))";
    assert_eq!(window.run(loaded, json!(null)), false);
    tour(&window, &|_| {});
    window.click_on(".editor .segmented button", "Preview");
    window.see(".editor [role=note]", "The old kiosk");
    window.see(".editor sup button[title='At most five.']", "[1]");
    window.see(".editor [data-diagram=failed]", "longer than 20,000 characters");
    window.click("[data-action=discard]");

    window.click_on("main button", "More");
    window.click_on("[role=menuitem]", "Export handoff");
    window.see("[data-preview] [data-diagram=drawn]", "");
    let file = library.beside("task.pdf");
    window.click("[data-action=save-pdf]");
    window.answer_system_dialog("Save the export", file.to_str().unwrap());
    window.see(TOASTS, "task.pdf");
    let text = pdf_text(&file);
    assert!(
        !text.contains("--> Fetch") && text.contains("cannot be drawn. Error at line 2"),
        "{text:.3000}"
    );
    let pictures = library.command("pdfimages").arg("-list").arg(&file).output().unwrap().stdout;
    assert!(String::from_utf8(pictures).unwrap().contains("image"));
    crate::leads_week::keep_for_looking(&file);
}

#[test]
fn a_lead_edits_a_task_with_the_toolbar_and_pastes_a_picture_and_all_else_keeps_its_bytes() {
    let library = project(&[backlog_md]);
    let path = backlog_file(2);
    library.write(&path, library.read(&path).replace('\n', "\r\n"));
    let before = library.read(&path);
    let window = Window::open(&library);
    window.edit_task("backlog-md:TASK-2");
    assert!(!window.texts(EDITOR)[0].contains(['#', '<', '[']), "{:?}", window.texts(EDITOR));

    window.go_to_end_of("Accents do not matter");
    // Neither key may join the line to the hidden marker below it.
    window.press(Key::Delete);
    window.press(Key::Enter);
    window.type_keys("It is ");
    window.click("[data-tool=bold]");
    window.type_keys("very quick");
    window.go_to_end_of("Members have asked");
    window.copy_picture(PICTURE.as_ref());
    window.press_with(Key::Control, 'v');
    window.see(".editor-picture[src]", "");
    window.save_text();

    let picture = library.git(&["ls-files", ".baton/pictures"]);
    let expected = before
        .replace("matter\r\n", "matter\r\n- [ ] #3 It is **very quick**\r\n")
        .replace("task-1.\r\n", &format!("task-1.\r\n\r\n![Picture](/{picture})\r\n\r\n"))
        .replace("09:00'\r\n", "09:00'\r\nupdated_date: '2026-06-11 11:00'\r\n");
    assert_eq!((library.read(&path), library.status()), (expected, String::new()));
    window.see("article img[src^='data:image/png']", "");
}

#[test]
fn an_agents_change_is_merged_or_shown_as_a_clash_and_a_draft_outlasts_a_reload() {
    let library = project(&[backlog_md]);
    let path = backlog_file(2);
    let window = Window::open(&library);
    window.edit_task("backlog-md:TASK-2");
    window.go_to_end_of("A title finds its book");
    window.type_keys(" fast");
    library.replace(&path, "Accents", "Umlauts");
    window.see(EDITOR, "Umlauts");
    window.type_keys("er");
    window.click("[data-tool=redo]");
    window.reload();
    window.see(EDITOR, "its book faster");

    library.replace(&path, "its book", "its author");
    window.see(".notice", "has changed lines that you are editing");
    window.click("[data-action=save-text]");
    window.see(TOASTS, "Nothing was saved");
    window.click("[data-action=show-clash]");
    window.see(&format!("{DIALOG} [data-clash]"), "its author");
    window.click(CONFIRM);
    window.see_no(DIALOG);
    window.save_text();
    let criteria =
        "#1 A title finds its book faster\n- [x] #2 A title finds its author\n- [x] #3 Umlauts do";
    assert!(library.read(&path).contains(criteria), "{}", library.read(&path));
}

#[test]
fn a_task_in_a_data_file_has_an_editor_for_each_of_its_texts() {
    let tasks = project(&[task_master]);
    let key = ask(&tasks, "item list")["items"][1]["key"].take();
    let window = Window::open(&tasks);
    window.edit_task(key.as_str().unwrap());
    window.click(&format!("[data-text=testStrategy] {EDITOR}"));
    window.press_with(Key::Control, 'a');
    window.type_keys("Say \"hi\"");
    window.retype("[name='1.title']", "A new name");
    window.save_text();
    window.see("article", "A new name");
    assert!(tasks.read(TASKS_JSON).contains(r#""testStrategy": "Say \"hi\"""#));
}
