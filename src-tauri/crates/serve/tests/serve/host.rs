//! The real server on a sandbox's project, and browsers that call it as the page does.

use std::io::{BufRead, BufReader, Lines, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use baton_core::sharing::{self, Grant, GuestRole};
use baton_core::{Environment, Folders, Mode, standing};
use baton_testkit::Sandbox;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Response;

pub struct Host {
    pub environment: Environment,
    pub address: String,
    pub process: Child,
    root: PathBuf,
    log: PathBuf,
}

#[derive(Clone)]
pub struct Browser {
    pub address: String,
    /// It sends these with every request.
    pub headers: Vec<(&'static str, String)>,
    agent: Agent,
}

/// What the sandbox's commands have.
pub fn environment(sandbox: &Sandbox) -> Environment {
    let own = |name| Some(sandbox.beside(name).join("baton"));
    let folders = Folders {
        cache: own("cache"),
        config: own("config"),
        data: own("data"),
        home: Some(sandbox.beside("home")),
    };
    Environment { folders, ..Environment::default() }
}

impl Host {
    pub fn start(program: impl AsRef<Path>, sandbox: &Sandbox, serving: Value) -> Self {
        let (order, log) = (
            json!({ "serving": serving, "projects": [], "as_json": true }),
            sandbox.beside("server.log"),
        );
        let mut server = sandbox.command(program.as_ref());
        server
            .arg(order.to_string())
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(&log).unwrap());
        let mut process = server.spawn().unwrap();
        let said = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = serde_json::from_str::<Value>(&said).unwrap()["address"]
            .as_str()
            .expect(&said)
            .to_owned();
        Self {
            environment: environment(sandbox),
            address,
            process,
            root: sandbox.root.clone(),
            log,
        }
    }

    /// Gives the link's token.
    pub fn invite(&self, name: &str, role: GuestRole) -> String {
        let grant =
            Grant { name: name.to_owned(), role, projects: vec![self.root.clone()], client: None };
        let link = sharing::invite(&self.environment, &grant, 3600, Mode::Save).unwrap().link;
        link.strip_prefix(&format!("{}/join#", self.address)).unwrap().to_owned()
    }

    /// One that is not signed in, with the project open.
    pub fn stranger(&self) -> Browser {
        let agent =
            Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let headers =
            vec![("Origin", self.address.clone()), ("Baton-Project", standing::id_of(&self.root))];
        Browser { address: self.address.clone(), headers, agent }
    }

    pub fn browser(&self, name: &str, role: GuestRole) -> Browser {
        self.stranger().joined(&self.invite(name, role))
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

impl Browser {
    pub fn joined(&self, token: &str) -> Self {
        let response = self.post("join", &json!({ "token": token }).to_string()).unwrap();
        let cookie = response.headers()["set-cookie"].to_str().unwrap();
        self.with("Cookie", cookie.split(';').next().unwrap())
    }

    /// An empty value leaves the header out.
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut own = self.clone();
        own.headers.retain(|(other, _)| *other != name);
        own.headers.extend((!value.is_empty()).then(|| (name, value.to_owned())));
        own
    }

    pub fn get(&self, path: &str) -> Response<ureq::Body> {
        let request = self.agent.get(format!("{}{path}", self.address));
        self.headers
            .iter()
            .fold(request, |request, (name, value)| request.header(*name, value))
            .call()
            .unwrap()
    }

    /// Unless it has been given one, each request gets a name of its own.
    pub fn post(&self, path: &str, body: &str) -> Result<Response<ureq::Body>, ureq::Error> {
        let is_named = self.headers.iter().any(|(name, _)| *name == "Baton-Request");
        let own = if is_named {
            self.clone()
        } else {
            self.with("Baton-Request", &sharing::new_token().unwrap())
        };
        let request = self.agent.post(format!("{}/api/{path}", self.address));
        own.headers
            .iter()
            .fold(request, |request, (name, value)| request.header(*name, value))
            .send(body)
    }

    pub fn send(&self, path: &str, input: Value) -> (u16, Value) {
        let mut response = self.post(path, &input.to_string()).unwrap();
        (
            response.status().as_u16(),
            serde_json::from_reader(BufReader::new(response.body_mut().as_reader())).unwrap(),
        )
    }

    pub fn try_call(&self, name: &str, input: Value) -> (u16, Value) {
        self.send(&format!("call/{name}"), input)
    }

    #[track_caller]
    pub fn call(&self, name: &str, input: Value) -> Value {
        let (status, answer) = self.try_call(name, input);
        assert_eq!(status, 200, "{name}: {answer}");
        answer
    }

    /// The status and the error's code, as in `403 not-allowed`.
    pub fn failure(&self, name: &str, input: Value) -> String {
        let (status, answer) = self.try_call(name, input);
        format!("{status} {}", answer["code"].as_str().unwrap_or_default())
    }

    pub fn events(&self) -> Lines<BufReader<impl Read + use<>>> {
        let project = &self.headers.iter().find(|(name, _)| *name == "Baton-Project").unwrap().1;
        let response = self.get(&format!("/api/events?project={project}"));
        assert_eq!(response.status(), 200);
        BufReader::new(response.into_body().into_reader()).lines()
    }
}
