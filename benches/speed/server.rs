//! Two hundred people on one project of 10,000 stage-plans. Each has an event stream, and asks what the page would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use baton_core::sharing::GuestRole;
use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::host::{Browser, Host};
use crate::{Row, median, projects, time};

const ITEMS: u32 = 10_000;
const BROWSERS: u64 = 200;
const LASTS: Duration = Duration::from_secs(40);
const BETWEEN_WRITES: Duration = Duration::from_secs(5);
const KILLS: u32 = 10;

pub fn measure() -> Vec<Row> {
    let (program, project) = (std::env::var("BENCH_SERVER").unwrap(), projects::for_baton(ITEMS));
    // The harness is not optimised, so it invites them while the project is still small.
    let first = project.git(&["rev-list", "--max-parents=0", "HEAD"]);
    project.git(&["switch", "--quiet", "--detach", &first]);
    let host = Host::start(&program, &project, json!({ "listen": "0" }));
    let browsers = Vec::from_iter(
        (0..BROWSERS).map(|number| host.browser(&format!("Person {number}"), GuestRole::Lead)),
    );
    let port = json!({ "listen": host.address.rsplit(':').next() });
    drop(host);
    project.git(&["switch", "--quiet", "main"]);
    let (host, writer) = (Host::start(&program, &project, port.clone()), browsers[0].clone());
    sidebar()
        .into_iter()
        .chain((0..SCREENS).flat_map(|screen| reads_of(screen, 1)))
        .for_each(|(name, input)| drop(writer.call(name, input)));

    let quiet = browse(&browsers, || std::thread::sleep(LASTS));
    let (memory, mut writes) = (peak_memory(&host), Vec::new());
    let busy = browse(&browsers, || {
        for number in 0..LASTS.as_secs() / BETWEEN_WRITES.as_secs() {
            let start = Instant::now();
            writer.call("raise", question(&format!("Question {number}?")));
            writes.push(start.elapsed().as_secs_f64());
            std::thread::sleep(BETWEEN_WRITES.saturating_sub(start.elapsed()));
        }
    });
    let memory = format!("{memory}; {} with the writes", peak_memory(&host));
    drop(host);
    vec![
        ("The server's reads for 200 browsers: usual, 95% within", quiet),
        (
            "The same with a write every 5 s",
            format!("{busy}; a write takes {}", time(median(writes))),
        ),
        ("The server's peak memory", memory),
        (
            "Acknowledged writes that were lost in 10 kills",
            kill_while_writing(&program, &project, &writer, port),
        ),
    ]
}

fn peak_memory(host: &Host) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", host.process.id())).unwrap();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    format!("{:.0} MB", peak.unwrap() * 1.024 / 1000.0)
}

type Call = (&'static str, Value);

const SCREENS: u32 = 5;

/// What every screen asks for.
fn sidebar() -> Vec<Call> {
    ["summary", "overview", "queue", "mailboxes", "access", "sync_status", "waiting_elsewhere"]
        .map(|name| (name, json!({})))
        .into()
}

fn reads_of(screen: u32, item: u32) -> Vec<Call> {
    let (filter, page, none) =
        (json!({ "text": "" }), json!({ "offset": 0, "limit": 100 }), json!({}));
    let cards =
        |column| ("item_cards", json!({ "filter": filter, "column": column, "page": page }));
    let (target, path) = (
        json!({ "target": format!("SP-{item:03}") }),
        json!({ "path": projects::stage_plan_path(item) }),
    );
    match screen {
        0 => ["stages", "last_handoff", "overdue_items", "blockers", "news"]
            .map(|name| (name, none.clone()))
            .into(),
        1 => vec![
            ("item_facets", none),
            ("item_lanes", json!({ "filter": filter })),
            cards("review"),
            cards("done"),
        ],
        2 => vec![
            ("stage_plan", target.clone()),
            ("item_card", target),
            ("document", path.clone()),
            ("file_findings", path),
        ],
        3 => vec![("roster", none.clone()), ("policy", none)],
        _ => vec![("search", json!({ "query": format!("shipment {item}") }))],
    }
}

/// Each browser goes to another screen every 5 to 15 seconds, and asks for all that it shows after each event.
fn browse(browsers: &[Browser], meanwhile: impl FnOnce()) -> String {
    let (is_over, took) = (AtomicBool::new(false), Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        for (seed, browser) in browsers.iter().enumerate() {
            let ((tell, changes), events) = (channel(), browser.events());
            std::thread::spawn(move || {
                events
                    .map_while(Result::ok)
                    .try_for_each(|line| tell.send(line.contains("changed")).ok())
            });
            let (is_over, took) = (&is_over, &took);
            scope.spawn(move || {
                let (mut random, mut line) = (fastrand::Rng::with_seed(seed as u64), None);
                let mut screen = reads_of(random.u32(..SCREENS), random.u32(1..ITEMS));
                let mut leaves = Instant::now() + Duration::from_millis(random.u64(..10_000));
                while !is_over.load(Ordering::Relaxed) {
                    let reads = match changes
                        .recv_timeout(leaves.saturating_duration_since(Instant::now()))
                    {
                        Ok(true) => [sidebar(), screen.clone()].concat(),
                        Ok(false) => continue,
                        Err(RecvTimeoutError::Disconnected) => panic!("an event stream has ended"),
                        Err(RecvTimeoutError::Timeout) => {
                            leaves =
                                Instant::now() + Duration::from_millis(random.u64(5_000..15_000));
                            screen = reads_of(random.u32(..SCREENS), random.u32(1..ITEMS));
                            screen.clone()
                        }
                    };
                    // A page asks for them all at once, so each is timed from the start of the first.
                    let start = Instant::now();
                    for call in reads.iter().filter(|_| !is_over.load(Ordering::Relaxed)) {
                        read(browser, &mut line, call);
                        took.lock().unwrap().push(start.elapsed().as_secs_f64());
                    }
                }
            });
        }
        meanwhile();
        is_over.store(true, Ordering::Relaxed);
    });
    let mut took = took.into_inner().unwrap();
    took.sort_by(f64::total_cmp);
    let within = |percent: usize| time(took[took.len() * percent / 100]);
    format!("{}, {}, of {} reads", within(50), within(95), took.len())
}

/// Written out, since the harness is not optimised and shares the server's two cores.
fn read(
    browser: &Browser,
    line: &mut Option<(BufReader<TcpStream>, Instant)>,
    (name, input): &Call,
) {
    let host = browser.address.trim_start_matches("http://");
    // The server closes a connection that has been idle for long.
    let kept = line.take().filter(|(_, used)| used.elapsed() < Duration::from_secs(10));
    let mut stream = kept
        .map_or_else(|| BufReader::new(TcpStream::connect(host).unwrap()), |(stream, _)| stream);
    let headers = String::from_iter(
        browser.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")),
    );
    let input = input.to_string();
    let request = format!(
        "POST /api/call/{name} HTTP/1.1\r\nHost: {host}\r\n{headers}Content-Length: {}\r\n\r\n{input}",
        input.len()
    );
    stream.get_mut().write_all(request.as_bytes()).unwrap();
    let mut head = String::new();
    while stream.read_line(&mut head).unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap()];
    stream.read_exact(&mut body).unwrap();
    assert!(head.starts_with("HTTP/1.1 200"), "{name}: {}", String::from_utf8_lossy(&body));
    *line = Some((stream, Instant::now()));
}

fn question(title: &str) -> Value {
    json!({ "blocker": { "title": title, "blocks": [], "is_for_agents": false } })
}

/// Three writers each send one question after another until the server is killed, at a random moment.
fn kill_while_writing(program: &str, project: &Sandbox, writer: &Browser, port: Value) -> String {
    let (acknowledged, mut random) = (Mutex::new(Vec::new()), fastrand::Rng::with_seed(1));
    for kill in 0..KILLS {
        let host = Host::start(program, project, port.clone());
        writer.call("raise", question(&format!("Back after {kill}?")));
        std::thread::scope(|scope| {
            for own in 0..3 {
                let acknowledged = &acknowledged;
                scope.spawn(move || {
                    for title in
                        (0..).map(|number| format!("Kill {kill} writer {own} number {number}?"))
                    {
                        let Ok(response) = writer.post("call/raise", &question(&title).to_string())
                        else {
                            break;
                        };
                        assert_eq!(response.status(), 200);
                        acknowledged.lock().unwrap().push(title);
                    }
                });
            }
            std::thread::sleep(Duration::from_millis(random.u64(1000..3000)));
            drop(host);
        });
    }
    let _host = Host::start(program, project, port);
    writer.call("raise", question("The last one?"));
    let committed = project.git(&["grep", "-h", "^# Kill ", "HEAD", "--", "workspace/blockers"]);
    let acknowledged = acknowledged.into_inner().unwrap();
    let lost = acknowledged.iter().filter(|title| !committed.contains(*title)).count();
    format!("{lost} of {}", acknowledged.len())
}
