use baton_formats::agents::{Agent, Entry, HookInput, fold_entries, shell};
use proptest::prelude::*;
use serde_json::json;

use crate::properties::seeded;

fn written(line: &str) -> String {
    Vec::from_iter(shell::targets(&shell::commands(line)).into_iter().map(|one| one.path))
        .join(" | ")
}

#[test]
fn a_line_tells_the_files_that_it_plainly_writes() {
    for (line, paths) in [
        ("echo 'a > b' 2>&1 >>\"my log\" # > no", "my log"),
        ("make &> out; cat <in | tee -a one two", "out | one | two"),
        ("cd a && cd b; FOO=1 env -i /bin/rm -f c /d", "a/b/c | /d"),
        ("mv a b; cp -r c d; sed -i.bak 's/x/y/' e; sed s/x/y/ f", "b | a | d | e"),
        ("bash -lc \"touch a\"; echo \"$(rm b)\" `rm c`", "a | b | c"),
        ("(cd a && ls); touch b; cd c; cd -; pushd d; popd; touch e", "b | e"),
        ("cd a; cd \"$(git rev-parse --show-toplevel)\" && rm b $TMP/c", "~top/b"),
        ("git -C a rm b; git rm --cached c; sudo -u bob cp -t d e", "a/b | d"),
        ("perl -Ilib -ne print a; touch -r b c; perl -pi -e x d", "c | d"),
        ("bash <<E\nrm a\nE\ngit commit -m \"$(cat <<'E'\nrm b (not really)\nE\n)\"", "a"),
        ("cat <<-END > a\nrm b\n\tEND\nrm c", "a | c"),
    ] {
        assert_eq!(written(line), paths, "{line}");
    }
}

#[test]
fn a_command_fits_a_pattern_by_its_program_and_its_words_in_order() {
    for (pattern, line, fits) in [
        ("git push", "cd x && sudo /usr/bin/git -C y push -f", true),
        ("git push*", "git pull", false),
        ("git push", "git stash push; git log --grep push", false),
        ("git push --force", "git push origin --force", true),
        ("rm -rf", "rm a -rf", true),
        ("git push", "echo git push", false),
        ("./deploy.sh *", "./deploy.sh", true),
        ("*", "ls", true),
    ] {
        assert_eq!(
            shell::commands(line).iter().any(|one| one.fits(pattern)),
            fits,
            "{pattern}: {line}"
        );
    }
}

#[test]
fn an_edit_has_a_patch_only_where_its_result_is_certain() {
    let patch = |old: &str, all: bool| {
        let input =
            json!({ "file_path": "a", "old_string": old, "new_string": "z", "replace_all": all });
        let input = HookInput::read(
            json!({ "tool_name": "Edit", "tool_input": input }).to_string().as_bytes(),
        );
        input.unwrap().call().unwrap().writes[0].change.as_patch("a", Some("x\nx\n"))
    };
    assert_eq!(patch("x", true).unwrap(), "--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n-x\n-x\n+z\n+z\n");
    assert_eq!([patch("x", false), patch("y", true)], [None, None]);
}

#[test]
fn the_pieces_of_a_run_become_whole_entries() {
    let chunk =
        |text| json!({ "sessionUpdate": "agent_message_chunk", "content": { "text": text } });
    let updates = [
        json!({ "sessionUpdate": "tool_call", "toolCallId": "1", "title": "ls", "kind": "execute" }),
        chunk("Al"),
        chunk("most"),
        json!({ "sessionUpdate": "tool_call_update", "toolCallId": "1", "status": "failed" }),
    ];
    let tool =
        Entry::Tool { id: "1".into(), title: Some("Run ls".into()), status: Some("failed".into()) };
    assert_eq!(
        fold_entries(updates.iter().filter_map(Entry::of_update)),
        [tool, Entry::Message { text: "Almost".into() }]
    );
}

#[test]
fn comments_in_the_settings_of_gemini_stay() {
    let before = "{\n  // Ours\n  \"url\": \"http://a/*\", /* why */\n  \"hooks\": {\n    // None yet\n  },\n  \"mcpServers\": { \"a\": {} // last\n  }\n}\n";
    let add = |bytes: Vec<u8>| {
        let files = Agent::Gemini.settings_files().into_iter();
        files.fold(bytes, |bytes, file| {
            file.with_baton(Agent::Gemini, "gemini", Some(&bytes)).unwrap()
        })
    };
    let after = String::from_utf8(add(before.into())).unwrap();
    for part in
        ["// Ours", "http://a/*", "/* why */", "// None yet", "// last", "hook stop", "\"mcp\""]
    {
        assert!(after.contains(part), "{part}: {after}");
    }
    assert_eq!(add(after.clone().into()), after.as_bytes());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_quoted_name_is_found_behind_any_commands(noise in "[a-z ;&|()<>$=\\-]{0,30}", name in "[^-$\\x00][^\\x00]{0,12}") {
        let (noise, quoted) = (noise.replace('<', "< ").replace("$(", "(").replace("cd", "ls"), name.replace('\'', r"'\''"));
        let line = format!("{noise}\ntouch '{quoted}'");
        prop_assert!(shell::targets(&shell::commands(&line)).iter().any(|one| one.path == name), "{line}");
    }

    #[test]
    fn setting_up_keeps_any_other_value_and_twice_changes_nothing(value in ".{0,20}", at in 0..5usize) {
        let (agent, before) = (Agent::ALL[at], json!({ "own": value, "hooks": { "Other": [value] } }));
        let add = |bytes: &[u8]| agent.settings_files()[1].with_baton(agent, agent.name(), Some(bytes)).unwrap();
        let once = add(before.to_string().as_bytes());
        let after: serde_json::Value = serde_json::from_slice(&once).unwrap();
        prop_assert_eq!((&after["own"], &after["hooks"]["Other"]), (&before["own"], &before["hooks"]["Other"]));
        prop_assert_eq!(add(&once), once);
    }
}
