use serde_json::json;

use crate::contract::assert_holds;
use crate::json_of;
use crate::team::{Team, one_winner};

#[test]
fn of_sixteen_racing_for_one_lease_one_holds_it() {
    let team = Team::new();
    assert_eq!(
        team.race(|number| format!("--as agent-{number} lease claim SP-002")),
        one_winner(3)
    );
    assert_holds(&team.ok("lease list"), &json!({ "leases": [{ "name": "SP-002", "fence": 1 }] }));
    let holder = team.ok("lease list")["leases"][0]["holder"].take();
    assert_holds(&team.run("lease claim sp-2").1, &json!({ "holder": holder, "fence": 1 }));
}

#[test]
fn a_holder_that_was_away_too_long_is_fenced_off() {
    let team = Team::new();
    let later = |line: &str| {
        let mut command = team.baton(line);
        command.env("BATON_NOW", "2026-05-04T11:30Z");
        json_of(command)
    };
    assert_holds(
        &team.ok("--as ada lease claim sp-2 --ttl 10m"),
        &json!({ "holder": "ada", "fence": 1 }),
    );
    assert_eq!(
        later("action begin load --lease SP-002 --fence 1").1["error"]["code"],
        "lease-expired"
    );
    assert_holds(&later("--as ada lease claim SP-002").1, &json!({ "holder": "ada", "fence": 2 }));
    for line in [
        "lease renew SP-002",
        "lease release SP-002",
        "action begin load --lease SP-002",
        "sp close SP-002",
    ] {
        assert_eq!(team.refusal(&format!("{line} --fence 1")), "3 stale-fence", "{line}");
    }
    assert_eq!(team.refusal("sp close SP-002 --force --reason Please"), "3 fence-needed");
    assert_eq!(team.refusal("sp supersede SP-002 --by SP-003"), "3 fence-needed");
    assert_eq!(team.denials("close SP-002"), json!(vec!["fence"; 3]));
    assert_eq!(
        team.refusal("action begin edit --resource artifacts/SP-002/new.md"),
        "3 fence-needed"
    );
    team.ok("action begin edit --resource SP-002 --fence 2");
    team.ok("lease renew 2 --fence 2");
    team.ok("sp close SP-002 --fence 2");
    assert_eq!(team.ok("lease list")["leases"], json!([]));
}

#[test]
fn a_person_takes_a_lease_over_and_the_number_never_goes_back() {
    let team = Team::new();
    team.ok("--as ada lease claim 'the/../db'");
    let taken = json!({ "holder": "Lena", "fence": 2, "taken_from": "ada" });
    assert_holds(&team.ok("lease take-over 'the/../db' --key ../lena"), &taken);
    team.ok("action run load --lease 'the/../db' --fence 2 -- true");
    assert_eq!(team.cloned().ok("lease claim 'the/../db'")["fence"], 3);
    team.ok("lease release 'the/../db' --fence 2");
    assert_eq!(team.ok("lease claim 'the/../db'")["fence"], 3);
}
