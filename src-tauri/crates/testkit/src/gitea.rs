//! A real Gitea on loopback, over HTTPS and SSH, with the private repository `lena/shop`.

use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Sandbox, write_script};

const OWNER: &str = "lena";
const NOBODY: u32 = 65534;

pub struct Gitea {
    home: TempDir,
    ports: [u16; 2],
    server: Option<Child>,
    token: String,
}

impl Gitea {
    /// `GITEA` names the program.
    pub fn start() -> Self {
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let ports = listeners.map(|listener| listener.local_addr().unwrap().port());
        let mut host =
            Self { home: tempfile::tempdir().unwrap(), ports, server: None, token: String::new() };
        let [web, ssh] = ports;
        let settings = format!(
            "RUN_MODE = prod\n[server]\nPROTOCOL = https\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {web}\nDOMAIN = 127.0.0.1\n\
             ROOT_URL = {site}/\nLOCAL_ROOT_URL = {site}/\nCERT_FILE = {home}/cert.pem\nKEY_FILE = {home}/key.pem\nOFFLINE_MODE = true\n\
             START_SSH_SERVER = true\nSSH_LISTEN_HOST = 127.0.0.1\nSSH_PORT = {ssh}\nBUILTIN_SSH_SERVER_USER = git\n\
             [database]\nDB_TYPE = sqlite3\nSQLITE_JOURNAL_MODE = WAL\nSQLITE_TIMEOUT = 20000\n[security]\nINSTALL_LOCK = true\n\
             PASSWORD_HASH_ALGO = pbkdf2_v1\n[cron.update_checker]\nENABLED = false\n[repository]\nROOT = {home}/repositories\n",
            site = host.site(),
            home = host.home.path().display(),
        );
        std::fs::write(host.path("app.ini"), settings).unwrap();
        if is_root() {
            [host.path(""), host.path("app.ini")]
                .iter()
                .for_each(|path| std::os::unix::fs::chown(path, Some(NOBODY), None).unwrap());
        }
        output(host.gitea(&["cert", "--host", "127.0.0.1", "--ca"]));
        output(host.gitea(&["migrate"]));
        host.token = host.add_user(OWNER);
        host.resume();
        host.api(
            "POST",
            "user/repos",
            json!({ "name": "shop", "private": true, "default_branch": "main" }),
        );
        host
    }

    pub fn site(&self) -> String {
        format!("https://127.0.0.1:{}", self.ports[0])
    }

    /// Gives the computer this person's token, and returns the repository's address.
    pub fn sign_in(&self, computer: &Sandbox, name: &str, permission: &str) -> String {
        let token =
            if name == OWNER { self.token.clone() } else { self.add_member(name, permission) };
        let helper = format!("!f() {{ echo username={name}; echo password={token}; }}; f");
        configure(computer, "credential.helper", &helper);
        self.be_trusted_by(computer)
    }

    /// Returns the repository's address.
    pub fn be_trusted_by(&self, computer: &Sandbox) -> String {
        configure(computer, "http.sslCAInfo", self.path("cert.pem").to_str().unwrap());
        format!("{}/{OWNER}/shop.git", self.site())
    }

    /// Like `sign_in`, with an SSH key.
    pub fn add_key(&self, computer: &Sandbox, name: &str, permission: &str) -> String {
        let (token, key) = (self.add_member(name, permission), computer.beside("key"));
        let mut making = Command::new("ssh-keygen");
        making.args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(&key);
        output(making);
        let public = std::fs::read_to_string(key.with_extension("pub")).unwrap();
        self.call(&token, "POST", "user/keys", json!({ "title": name, "key": public })).unwrap();
        let (key, known) = (key.display(), computer.beside("known_hosts"));
        let options = format!(
            "-o IdentitiesOnly=yes -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile={}",
            known.display()
        );
        configure(computer, "core.sshCommand", &format!("ssh -F none -i {key} {options}"));
        format!("ssh://git@127.0.0.1:{}/{OWNER}/shop.git", self.ports[1])
    }

    pub fn protect(&self, branch: &str) {
        self.api("POST", "repos/lena/shop/branch_protections", json!({ "rule_name": branch }));
    }

    /// Opens a pull request into main, merges it in this way, and deletes its branch.
    pub fn merge(&self, branch: &str, way: &str) {
        let request = self.api(
            "POST",
            "repos/lena/shop/pulls",
            json!({ "head": branch, "base": "main", "title": "State" }),
        );
        let path = format!("repos/lena/shop/pulls/{}/merge", request["number"]);
        let merge = || {
            self.call(
                &self.token,
                "POST",
                &path,
                json!({ "Do": way, "delete_branch_after_merge": true }),
            )
        };
        within_a_minute(|| merge().map(drop));
    }

    /// The server is killed in the next push, when it comes to this git hook.
    pub fn die_at(&self, hook: &str) {
        let path = self.path(&format!("repositories/lena/shop.git/hooks/{hook}.d/a-last-breath"));
        write_script(
            &path,
            &format!("rm -f \"$0\"; kill -9 {}", self.server.as_ref().unwrap().id()),
        );
    }

    /// Starts the server again, or for the first time.
    pub fn resume(&mut self) {
        self.stop();
        self.server =
            Some(self.gitea(&["web"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        for port in self.ports {
            within_a_minute(|| {
                TcpStream::connect(("127.0.0.1", port)).map(drop).map_err(|error| error.to_string())
            });
        }
    }

    #[track_caller]
    pub fn api(&self, method: &str, path: &str, body: Value) -> Value {
        self.call(&self.token, method, path, body).unwrap()
    }

    fn call(&self, token: &str, method: &str, path: &str, body: Value) -> Result<Value, String> {
        let mut curl = Command::new("curl");
        curl.args(["-sS", "--fail-with-body", "--noproxy", "*", "--cacert"])
            .arg(self.path("cert.pem"));
        curl.args([
            "-X",
            method,
            "-H",
            &format!("Authorization: token {token}"),
            "--json",
            &body.to_string(),
        ]);
        let answer = curl.arg(format!("{}/api/v1/{path}", self.site())).output().unwrap();
        match answer.status.success() {
            true => Ok(serde_json::from_slice(&answer.stdout).unwrap_or_default()),
            false => Err(format!(
                "{path}: {}",
                String::from_utf8_lossy(&[answer.stderr, answer.stdout].concat())
            )),
        }
    }

    /// Returns their token.
    fn add_member(&self, name: &str, permission: &str) -> String {
        let token = self.add_user(name);
        self.api(
            "PUT",
            &format!("repos/lena/shop/collaborators/{name}"),
            json!({ "permission": permission }),
        );
        token
    }

    fn add_user(&self, name: &str) -> String {
        let mut create =
            self.gitea(&["admin", "user", "create", "--username", name, "--random-password"]);
        create.args(["--email", &format!("{name}@example.org"), "--must-change-password=false"]);
        create.args(["--access-token", "--access-token-scopes", "all"]);
        let said = output(create);
        let line = said.lines().find(|line| line.starts_with("Access token")).unwrap();
        line.rsplit(' ').next().unwrap().to_owned()
    }

    fn gitea(&self, args: &[&str]) -> Command {
        let mut command =
            Command::new(std::env::var("GITEA").expect("scripts/test-gitea sets GITEA"));
        command
            .arg("--config")
            .arg(self.path("app.ini"))
            .arg("--work-path")
            .arg(self.home.path())
            .args(args);
        command
            .env_clear()
            .env("PATH", "/usr/bin:/bin")
            .env("HOME", self.home.path())
            .current_dir(self.home.path());
        // It refuses to run as root.
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn stop(&mut self) {
        if let Some(mut server) = self.server.take() {
            let _ = (server.kill(), server.wait());
        }
    }
}

impl Drop for Gitea {
    fn drop(&mut self) {
        self.stop();
    }
}

fn is_root() -> bool {
    std::fs::metadata("/proc/self").is_ok_and(|own| own.uid() == 0)
}

fn configure(computer: &Sandbox, name: &str, value: &str) {
    std::fs::create_dir_all(computer.beside("home")).unwrap();
    computer.git(&["config", "--global", name, value]);
}

#[track_caller]
fn output(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[track_caller]
fn within_a_minute(attempt: impl Fn() -> Result<(), String>) {
    let start = Instant::now();
    while let Err(cause) = attempt() {
        assert!(start.elapsed() < Duration::from_secs(60), "{cause}");
        std::thread::sleep(Duration::from_millis(200));
    }
}
