//! The examples of `docs/reference/protocol.md`, played as one session.

use crate::client::{Client, assert_has};

const GUIDE: &str = include_str!("../../../../docs/reference/protocol.md");

#[test]
fn every_example_gets_the_answer_that_is_shown() {
    let mut client = Client::start();
    let mut answer = client.hello.clone();
    let mut checked = 0;
    for line in GUIDE.lines() {
        if let Some(request) = line.strip_prefix("> {") {
            client.send(&format!("{{{request}").parse().unwrap());
            answer = client.receive();
        } else if let Some(expected) = line.strip_prefix("< ") {
            assert_has(&answer, &expected.parse().unwrap());
            checked += 1;
        }
    }
    assert!(checked > 10, "the examples were not found");
}
