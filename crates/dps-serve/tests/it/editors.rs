//! What an editor relies on.

use serde_json::{Value, json};

use crate::client::{Client, assert_has};

#[test]
fn a_plain_sandbox_checks_and_completes_test_commands_but_does_not_run_them() {
    for version in ["1.21.4", "26.2"] {
        let mut client = Client::open(json!({"version": version}));
        let commands =
            ["assert entity @e", "execute as @a run await delay 1t", "assert entiti @e", "function a:b"];
        let checks = client.result("checkCommands", json!({"commands": commands}));
        let invalid = |code| json!({"valid": false, "code": code});
        let valid = json!({"valid": true});
        assert_has(
            &checks["checks"],
            &json!([valid, valid, invalid("INPUT_FORMAT"), invalid("RESOURCE_NOT_FOUND")]),
        );
        assert!(checks["checks"][2]["message"].as_str().unwrap().contains("entiti"));
        assert_has(&client.result("checkCommand", json!({"command": "/succeed"})), &valid);
        assert_has(
            &client.result("completions", json!({"buffer": "asse"}))["suggestions"],
            &json!([{"value": "assert"}]),
        );
        assert_has(
            &client.error("runCommand", json!({"command": "assert entity @e"})),
            &json!({"code": "INPUT_FORMAT"}),
        );
    }
}

#[test]
fn the_inline_hint_does_not_repeat_the_word_at_the_cursor() {
    let mut client = Client::open(Value::Null);
    for (buffer, cursor, hint) in [
        ("say", 3, "<message>"),
        ("/say hi", 2, "<message>"),
        ("say ", 4, "<message>"),
        ("execute run say", 12, "<message>"),
        ("seed", 4, ""),
        ("sa", 2, "save-all [flush]"),
    ] {
        let found = client.result("completions", json!({"buffer": buffer, "cursor": cursor}));
        assert_eq!(found["inlineHint"], hint, "{buffer}");
    }
}

#[test]
fn a_key_that_is_ignored_gives_a_warning() {
    let mut client = Client::open(Value::Null);
    let unknown_key = json!({"warnings": [{"code": "unknown-key", "severity": "warning"}]});
    assert_has(&client.result("applyWorldFixture", json!({"world": {"sed": 1}})), &unknown_key);
    assert_has(
        &client.result("event", json!({"event": {"player": "Al", "type": "tick", "itme": 1}})),
        &unknown_key,
    );
}
