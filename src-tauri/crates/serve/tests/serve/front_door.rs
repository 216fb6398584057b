use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use baton_core::sharing::{GuestRole, Running, Serving};
use baton_testkit::receivers::Certificate;
use baton_testkit::{Sandbox, eventually};
use serde_json::{Value, json};

use crate::host::{Host, environment};
use crate::{SERVER, serve};

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn status_of(host: &Host, request: &str) -> String {
    let mut stream = TcpStream::connect(host.address.trim_start_matches("http://")).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    BufReader::new(stream).lines().next().and_then(Result::ok).unwrap_or_default()
}

#[test]
fn only_loopback_is_served_without_encryption() {
    let check = |serving: Value, expected: &str| {
        let endpoint = serde_json::from_value::<Serving>(serving.clone()).unwrap().endpoint();
        assert_eq!(
            endpoint.map_or_else(|error| error.code.to_owned(), |own| own.listen.to_string()),
            expected,
            "{serving}"
        );
    };
    check(json!({}), "127.0.0.1:7420");
    check(json!({ "listen": "localhost:81" }), "127.0.0.1:81");
    check(json!({ "listen": "[::1]:81" }), "[::1]:81");
    check(json!({ "listen": "0.0.0.0:81" }), "tls-needed");
    check(json!({ "listen": "192.0.2.1" }), "tls-needed");
    check(json!({ "address": "https://baton.test" }), "tls-needed");
    check(json!({ "listen": "0.0.0.0:81", "is_behind_proxy": true }), "bad-serving");
    check(json!({ "address": "http://baton.test", "is_behind_proxy": true }), "bad-serving");
    check(json!({ "address": "https://baton.test/sub", "is_behind_proxy": true }), "bad-serving");
    check(json!({ "address": "https://baton.test/", "is_behind_proxy": true }), "127.0.0.1:7420");
    check(json!({ "address": "https://baton.test", "certificate": "a" }), "bad-serving");
    check(
        json!({ "address": "https://baton.test:8443", "certificate": "a", "key": "b", "listen": "0.0.0.0" }),
        "0.0.0.0:8443",
    );
    check(json!({ "listen": "70000" }), "bad-serving");
}

#[test]
fn another_host_or_origin_is_refused_even_with_a_good_cookie() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let lead = host.browser("Lee", GuestRole::Lead);
    for origin in ["https://evil.test", "http://localhost:1", "null", ""] {
        assert_eq!(
            lead.with("Origin", origin).failure("plans", json!({})),
            "403 wrong-origin",
            "{origin}"
        );
    }
    assert_eq!(lead.with("Origin", "https://evil.test").get("/api/events").status(), 403);
    for name in ["evil.test", "localhost.evil.test", "localhost@evil.test"] {
        let rebound = lead.with("Host", name).with("Origin", &format!("http://{name}"));
        assert_eq!(rebound.failure("plans", json!({})), "421 wrong-host", "{name}");
    }
}

#[test]
fn every_screens_address_gives_the_page_under_a_strict_policy_and_no_other_file_is_served() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let policy = |path| {
        host.stranger().get(path).headers()["content-security-policy"].to_str().unwrap().to_owned()
    };
    let (first, second) = (policy("/p/any/documents/a.json"), policy("/join"));
    assert!(
        first.starts_with("default-src 'none'; script-src 'self';")
            && first.contains("frame-ancestors 'none'")
    );
    assert!(!first.contains("unsafe") && first.contains("'nonce-") && first != second, "{first}");
    for path in
        ["/assets/../../package.json", "/assets/..%2F..%2Fpackage.json", "/.env", "/api/nothing"]
    {
        assert_eq!(
            status_of(&host, &format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n")),
            "HTTP/1.1 404 Not Found"
        );
    }
}

#[test]
fn a_request_that_is_too_large_is_refused_before_it_is_read() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let cookie = host.browser("Lee", GuestRole::Lead).headers.pop().unwrap().1;
    for (path, size) in [("call/search", (8 << 20) + 1), ("join", 4097)] {
        let head = format!(
            "Host: localhost\r\nOrigin: http://localhost\r\nCookie: {cookie}\r\nContent-Length: {size}"
        );
        assert_eq!(
            status_of(&host, &format!("POST /api/{path} HTTP/1.1\r\n{head}\r\n\r\n")),
            "HTTP/1.1 413 Payload Too Large"
        );
    }
}

#[test]
fn beyond_the_limits_on_connections_and_streams_a_caller_is_told_why() {
    let (sandbox, unserved) = (Sandbox::project(), Sandbox::empty());
    // This lets the test itself open enough files.
    Running::claim(&environment(&unserved)).unwrap();
    let host = serve(&sandbox);
    let lead = host.browser("Lee", GuestRole::Lead);
    let streams = Vec::from_iter((0..20).map(|_| lead.events()));
    assert_eq!(lead.get("/api/events").status(), 429);
    drop(streams);

    let page = || status_of(&host, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
    let address = host.address.replace("http://localhost", "127.0.0.1");
    let mut held = Vec::new();
    // An idle connection is closed after a while, so a slow machine may need more.
    eventually("the limit is reached", || {
        held.extend((0..40).map(|_| TcpStream::connect(&address).unwrap()));
        page() == "HTTP/1.1 429 Too Many Requests"
    });
    assert!(held.len() > 1900, "{}", held.len());
    drop(held);
    eventually("there is room again", || page() == "HTTP/1.1 200 OK");
}

#[test]
fn with_a_certificate_it_speaks_tls_and_takes_up_a_renewed_one() {
    let (sandbox, port) = (Sandbox::project(), free_port());
    let (Certificate { chain, key }, address) =
        (Certificate::new(&sandbox), format!("https://localhost:{port}"));
    let host = Host::start(
        SERVER,
        &sandbox,
        json!({ "address": address, "certificate": chain, "key": key }),
    );
    let join = || {
        let (mut curl, token) =
            (sandbox.command("curl"), json!({ "token": host.invite("Rui", GuestRole::Lead) }));
        curl.args([
            "--silent",
            "--include",
            "--noproxy",
            "*",
            "--header",
            &format!("Origin: {address}"),
            "--cacert",
        ])
        .arg(&chain);
        String::from_utf8(
            curl.args(["--data", &token.to_string(), &format!("{address}/api/join")])
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let answer = join();
    assert!(
        answer.contains("set-cookie: __Host-baton-") && answer.contains("SameSite=Strict; Secure"),
        "{answer}"
    );
    Certificate::new(&sandbox);
    assert!(join().starts_with("HTTP/1.1 200"));
}

#[test]
fn behind_a_proxy_only_the_stated_address_is_answered_and_each_caller_has_their_own_attempts() {
    let (sandbox, port) = (Sandbox::project(), free_port());
    let serving = json!({ "address": "https://Baton.test", "listen": port.to_string(), "is_behind_proxy": true });
    let host = Host::start(SERVER, &sandbox, serving);
    let mut direct = host.stranger();
    direct.address = format!("http://127.0.0.1:{port}");
    assert_eq!(direct.failure("caller", json!({})), "421 wrong-host");
    let from =
        |forwarded: &str| direct.with("Host", "baton.test").with("X-Forwarded-For", forwarded);
    let guess = |number| {
        from(&format!("198.51.100.{number}, 192.0.2.1")).send("join", json!({ "token": "guess" })).0
    };
    assert_eq!((0..11).map(guess).collect::<Vec<_>>()[9..], [401, 429]);
    let rui = from("192.0.2.2").joined(&host.invite("Rui", GuestRole::Client));
    assert_eq!(rui.call("caller", json!({})), json!({ "role": "client", "name": "Rui" }));
}

#[test]
fn a_second_server_and_a_bad_certificate_are_refused_with_their_causes() {
    let sandbox = Sandbox::project();
    let refusal = |serving: Value| {
        let order = json!({ "serving": serving, "projects": [], "as_json": false });
        let output = sandbox.command(SERVER).arg(order.to_string()).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (exit, said) = refusal(
        json!({ "address": "https://a.test", "certificate": "plans/PLAN-v1.md", "key": "plans/PLAN-v2.md" }),
    );
    assert!(exit == 2 && said.contains("plans/PLAN-v2.md cannot be used"), "{said}");
    let host = serve(&sandbox);
    let (exit, said) = refusal(json!({ "listen": "0" }));
    assert!(
        exit == 3 && said.contains(&format!("already sharing your projects at {}", host.address)),
        "{said}"
    );
}
