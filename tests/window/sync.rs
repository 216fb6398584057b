use baton_testkit::files::PLANNED;
use baton_testkit::servers::{self, Fault, Http, PASSWORD, Ssh, USER};
use baton_testkit::{Sandbox, eventually};

use crate::driver::{Theme, Window};
use crate::{CONFIRM, DIALOG, TOASTS, agent, ask};

const SYNC: &str = "[data-action=sync]";

/// A project on a bare remote, with team sync.
fn shared_project() -> Sandbox {
    let project = Sandbox::project();
    let connect = format!("connect {}", servers::bare(&project).display());
    for line in [&connect, "config set coordination remote", "sync"] {
        assert_eq!(ask(&project, line)["error"], serde_json::Value::Null);
    }
    project
}

fn clone_of(project: &Sandbox) -> Sandbox {
    let other = Sandbox::empty();
    ask(&other, &format!("clone {} project", project.beside("remote.git").display()));
    other.git(&["config", "user.name", "Lena"]);
    other.git(&["config", "user.email", "lena@example.org"]);
    other
}

/// Both have changed SP-003's title, and the first has sent that.
pub fn in_conflict() -> (Sandbox, Sandbox) {
    let theirs = shared_project();
    let mine = clone_of(&theirs);
    for (clone, word) in [(&theirs, "Fill"), (&mine, "Tape")] {
        clone.replace(PLANNED, "Pack", word);
        clone.commit_all("Retitle");
    }
    ask(&theirs, "sync");
    (theirs, mine)
}

impl Window {
    fn sign_in(&self, password: &str) {
        for (field, text) in [("name", USER), ("password", password)] {
            let field = format!("[name=sign-in-{field}]");
            self.type_into(&field, text);
            self.press(fantoccini::key::Key::Enter);
            self.see_no(&field);
        }
    }
}

#[test]
fn a_person_joins_in_the_window_and_approves_what_an_agent_in_another_clone_waits_for() {
    let agents = shared_project();
    let server = Http::serve(&agents.beside("remote.git"));
    let person = Sandbox::empty();
    let window = Window::start(&person, None, Theme::Light);
    window.click("[data-action=clone]");
    window.type_into("[name=address]", &server.address);
    server.set(Fault::Silent);
    window.click(CONFIRM);
    window.click("[data-action=stop]");
    window.see_no("[data-git-progress]");
    assert!(!person.beside("home/Baton/remote").exists());
    server.set(Fault::None);
    window.click(CONFIRM);
    window.sign_in("wrong");
    window.see(DIALOG, "did not accept your sign-in");
    window.click(CONFIRM);
    window.sign_in(PASSWORD);
    window.see("h1", "Move 95% of the books");

    let id = ask(&agents, "propose --action 'Sell the shelf' --reason Empty")["id"].take();
    let waiting = agent(&agents, &format!("approval wait {id} --timeout 120s")).spawn().unwrap();
    window.see(".banner", "Automatic sync needs your name");
    window.click("[data-action=consent]");
    window.submit(&[("git-name", "Lena"), ("git-email", "lena@example.org")]);
    window.see_no(".banner .notice");
    window.click(SYNC);
    window.go_to("approvals");
    window.click("[data-action=grant]");
    window.submit(&[("note", "Get a good price")]);
    let answer: serde_json::Value =
        serde_json::from_slice(&waiting.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(
        (answer["state"].as_str(), answer["note"].as_str()),
        (Some("valid"), Some("Get a good price"))
    );
    assert_eq!(
        ask(&agents, &format!("action run sell --proposal {id} -- true"))["outcome"],
        "succeeded"
    );

    // Automatic sync sends the decision's commit, with the password that is only in memory.
    eventually("the decision is sent", || {
        ask(&agents, "sync");
        agents.git(&["log", "--format=%s"]).contains("[approval] grant")
    });
    window.click(SYNC);
    window.go_to("overview");
    window.see("main", "sell succeeded");
    let found = std::process::Command::new("grep")
        .args(["-rl", PASSWORD])
        .arg(person.beside(""))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&found.stdout), "");
    server.set(Fault::Down);
    window.click(SYNC);
    window.see("[data-sync=offline]", "Offline");
    window.see("main", "cannot be reached");
}

#[test]
fn a_conflict_is_settled_side_by_side() {
    let (theirs, mine) = in_conflict();
    let window = Window::open(&mine);
    window.see("[data-sync=ahead]", "1 change to send");
    window.click(SYNC);
    window.see("[data-side=mine] [data-line='1'] mark", "Tape");
    window.see("[data-side=theirs] mark", "Fill");
    window.click_on(".segmented button", "Edit");
    window.click("[data-action=merge]");
    window.see(TOASTS, "still has one of the marks");
    window.click_on(".segmented button", "Keep mine");
    window.click("[data-action=merge]");
    window.see("main", "Retitle");
    assert_eq!(ask(&theirs, "sync")["received"], 0);
    window.click("[data-action=send-all]");
    window.see("[data-sync=up-to-date]", "Up to date");
    ask(&theirs, "sync");
    assert!(theirs.read(PLANNED).contains("Tape the boxes"));
}

#[test]
fn a_project_is_connected_over_ssh_once_the_host_is_confirmed() {
    let project = Sandbox::project();
    let server = Ssh::serve(&project, &servers::bare(&project));
    let window = Window::open(&project);
    window.click("[data-sync=not-connected]");
    window.click("[data-action=connect]");
    window.type_into("[name=address]", &server.address);
    window.click(CONFIRM);
    window.see(DIALOG, "SHA256:");
    window.click_on(CONFIRM, "Yes, connect");
    window.click("[data-action=send-all]");
    window.see("[data-sync=up-to-date]", "Up to date");
    assert_eq!(ask(&clone_of(&project), "config show")["coordination"], "remote");
}

#[test]
fn a_security_key_asks_for_a_touch_and_not_for_a_password() {
    let project = shared_project();
    let (ssh, touched) = (project.beside("ssh"), project.beside("touched"));
    // As OpenSSH announces it. The last argument is the command that the server would run.
    let script = format!(
        r#"SSH_ASKPASS_PROMPT=none "$SSH_ASKPASS" "Confirm user presence for key ED25519-SK" >/dev/null </dev/null
        until [ -e {} ]; do sleep 0.1; done
        for command; do :; done; exec sh -c "$command""#,
        touched.display()
    );
    baton_testkit::write_script(&ssh, &script);
    let address = format!("ssh://localhost{}", project.beside("remote.git").display());
    project.git(&["remote", "set-url", "origin", &address]);
    project.git(&["config", "core.sshCommand", ssh.to_str().unwrap()]);
    project.git(&["config", "ssh.variant", "simple"]);
    let window = Window::open(&project);
    window.click(SYNC);
    window.click_on(CONFIRM, "Trust");
    window.see(TOASTS, "Touch your security key");
    window.see_no("input[type=password]");
    std::fs::write(touched, "").unwrap();
    window.see(TOASTS, "You are up to date");
}

#[test]
fn on_a_strict_host_the_window_shares_by_branches_and_offers_the_pull_request() {
    let project = shared_project();
    let refusal = "case $1 in refs/heads/main) exit 1;; esac";
    baton_testkit::write_script(&project.beside("remote.git/hooks/update"), refusal);
    let link = "https://git.example.org/acme/shop/compare/main...baton-state/main";
    baton_testkit::write_script(
        &project.beside("remote.git/hooks/post-receive"),
        &format!("echo '  {link}'"),
    );
    project.write("src/main.js", "code\n");
    project.commit_all("Add some code");
    ask(&project, "sp close SP-002");
    let window = Window::open(&project);
    window.click(SYNC);
    window.click("[data-action=send-all]");
    window.see("h1", "Shared, not merged");
    window.see(&format!("a[href='{link}']"), "Open the pull request");
    window.see("[data-kept-back]", "src/main.js");
    assert_eq!(ask(&clone_of(&project), "sp show SP-002")["column"], "done");

    window.click("[data-action=claims-on-branch]");
    window.click(CONFIRM);
    window.see("[data-claims=branch]", "baton-claims");
    assert!(project.git(&["ls-remote", "origin"]).contains("refs/heads/baton-claims"));
}
