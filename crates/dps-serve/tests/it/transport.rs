//! Lines, envelopes, the queue and interrupts.

use std::io::{BufRead, Write};

use dps_serve::{MAX_LINE_CHARACTERS, MAX_PENDING_REQUESTS};
use serde_json::{Value, json};

use crate::client::{Client, assert_has};

fn refusal(id: Value) -> Value {
    json!({"id": id, "ok": false, "error": {"code": "INPUT_FORMAT"}})
}

fn without_limits() -> Value {
    json!({"limits": {"maxTicksPerRun": u64::MAX}})
}

fn endless(id: &str) -> Value {
    json!({"id": id, "method": "tick", "params": {"count": u64::MAX}})
}

#[test]
fn the_greeting_comes_unasked_with_flat_capabilities() {
    let hello = Client::start().hello;
    assert_has(&hello, &json!({"id": null, "ok": true, "result": {"protocol": "dps-jsonl"}}));
    assert_eq!(hello["result"]["versions"].as_array().unwrap().len(), datapack_sandbox::Version::all().len());
    let capabilities = hello["result"]["capabilities"].as_object().unwrap();
    assert!(capabilities.values().all(|value| value.is_boolean() || value.is_string()));
}

#[test]
fn an_id_is_echoed_as_it_was_written() {
    let mut client = Client::start();
    client
        .requests
        .write_all(b"\n \r\n{\"id\":[123456789012345678901234567890,1.0],\"method\":\"hello\"}\r\n")
        .unwrap();
    let answer = client.answers.lines().next().unwrap().unwrap();
    assert!(answer.starts_with(r#"{"id":[123456789012345678901234567890,1.0],"ok":true"#), "{answer}");
}

#[test]
fn each_malformed_line_gets_one_refusal() {
    let deep =
        format!(r#"{{"id":5,"method":"hello","params":{{"a":{}{}}}}}"#, "[".repeat(9999), "]".repeat(9999));
    let mut client = Client::start();
    for (line, id) in [
        (&b"{\"id\": 1,"[..], Value::Null),
        (b"[1, \"hello\", {}]", Value::Null),
        (b"\xff\xfe", Value::Null),
        (b"{\"id\":2,\"method\":\"hello\",\"params\":{\"a\":\"\xff\"}}", json!(2)),
        (br#"{"id":3,"method":7}"#, json!(3)),
        (br#"{"id":4,"method":"hello","params":[]}"#, json!(4)),
        (deep.as_bytes(), json!(5)),
        (br#"{"id":6,"method":"interrupt"}"#, json!(6)),
    ] {
        client.requests.write_all(&[line, b"\n"].concat()).unwrap();
        assert_has(&client.receive(), &refusal(id));
    }
    client.result("hello", Value::Null);
}

#[test]
fn the_line_limit_counts_characters() {
    let request =
        |padding: usize| json!({"id": 1, "method": "hello", "padding": "é".repeat(padding)}).to_string();
    let longest = MAX_LINE_CHARACTERS - request(0).len();
    let mut client = Client::start();
    for (padding, expected) in [
        (longest, json!({"id": 1, "ok": true})),
        (longest + 1, refusal(Value::Null)),
        (longest * 3, refusal(Value::Null)),
        (0, json!({"id": 1, "ok": true})),
    ] {
        client.requests.write_all((request(padding) + "\n").as_bytes()).unwrap();
        assert_has(&client.receive(), &expected);
    }
}

#[test]
fn queued_requests_are_answered_in_order_after_the_input_ends() {
    let Client { mut requests, answers, server, .. } = Client::open(Value::Null);
    (0..20).for_each(|id| write!(requests, "\n{}", json!({"id": id, "method": "tick"})).unwrap());
    drop(requests);
    let answers: Vec<Value> = answers.lines().map(|line| line.unwrap().parse().unwrap()).collect();
    assert!(answers.iter().map(|answer| answer["result"]["state"]["gameTime"].as_i64().unwrap()).eq(1..=20));
    server.join().unwrap().unwrap();
}

#[test]
fn a_client_that_stops_reading_ends_the_server_quietly() {
    let Client { mut requests, answers, server, .. } = Client::start();
    drop(answers);
    requests.write_all(b"{\"method\":\"hello\"}\n").unwrap();
    server.join().unwrap().unwrap();
}

#[test]
fn a_full_queue_refuses_requests_but_not_an_interrupt() {
    let mut client = Client::open(without_limits());
    client.send(&endless("long"));
    (0..=MAX_PENDING_REQUESTS).for_each(|id| client.send(&json!({"id": id, "method": "checkpoints"})));
    assert_has(&client.receive(), &refusal(MAX_PENDING_REQUESTS.into()));

    client.send(&json!({"id": "stop", "method": "interrupt"}));
    let answers = (0..MAX_PENDING_REQUESTS + 2).map(|_| client.receive());
    let (stop, queued): (Vec<_>, Vec<_>) = answers.partition(|answer| answer["id"] == "stop");
    assert_has(&stop[0], &json!({"result": {"requested": true, "boundary": "command"}}));
    assert_has(&queued[0], &json!({"id": "long", "error": {"code": "EXECUTION_INTERRUPTED", "partial": {}}}));
    queued[1..].iter().zip(0..).for_each(|(answer, id)| assert_has(answer, &json!({"id": id, "ok": true})));
}

#[test]
fn an_interrupt_stops_one_earlier_request_even_if_it_has_not_started() {
    let mut client = Client::start();
    client.send(&json!({"id": "open", "method": "open", "params": without_limits()}));
    client.send(&endless("long"));
    client.send(&json!({"id": "next", "method": "tick"}));
    client.send(&json!({"id": "stop", "method": "interrupt"}));
    let answers: Vec<_> = (0..4).map(|_| client.receive()).filter(|answer| answer["id"] != "stop").collect();
    assert_has(
        &answers.into(),
        &json!([{"ok": true}, {"error": {"code": "EXECUTION_INTERRUPTED"}}, {"ok": true}]),
    );
}

#[test]
fn an_interrupt_while_idle_stops_nothing() {
    let mut client = Client::open(Value::Null);
    client.result("interrupt", Value::Null);
    assert_eq!(client.result("command", json!({"command": "say hi"}))["commands"], 1);
}
