//! On standard JSON, and on what is nearly that, the reader agrees with `serde_json`.

use dps_source::json::{Content, Dialect, Grammar, Node, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

const NUMBER: &str = r"-?(0|[1-9][0-9]{0,21})(\.[0-9]{1,20})?([eE][+-]?[0-9]{1,3})?";
const STRING: &str = r#""([a-c é😀]|\\["\\/bfnrt]|\\u[0-9a-c][0-9a-fA-F]{3}|\\ud83d\\ude00){0,4}""#;

fn text() -> impl Strategy<Value = String> {
    prop_oneof![NUMBER, STRING, "true|false|null"].prop_recursive(4, 24, 4, |value| {
        let member = (STRING, "[ \t\r\n]?", value.clone());
        let member = member.prop_map(|(key, space, value)| format!("{space}{key}{space}:{value}{space}"));
        prop_oneof![
            prop::collection::vec(value, 0..4).prop_map(|elements| format!("[{}]", elements.join(", "))),
            prop::collection::vec(member, 0..4).prop_map(|members| format!("{{{}}}", members.join(","))),
        ]
    })
}

/// Written out, so that the order of keys and the sign of zero count.
fn read(text: &str, dialect: &Dialect) -> Option<String> {
    parse::<Value>(text, dialect).ok().map(|value| value.to_string())
}

fn expected(text: &str) -> Option<String> {
    serde_json::from_str::<Value>(text).ok().map(|value| value.to_string())
}

/// Each span holds just its own value.
fn check_spans(text: &str, node: &Node) {
    let written = &text[node.span.range()];
    assert!(expected(written).is_some() && written.trim() == written, "{written}");
    match &node.content {
        Content::Array(elements) => elements.iter().for_each(|element| check_spans(text, element)),
        Content::Object(members) => members.iter().for_each(|member| {
            assert_eq!(
                serde_json::from_str::<String>(&text[member.key_span.range()]).expect("a string"),
                member.key
            );
            check_spans(text, &member.value);
        }),
        _ => assert_eq!(parse::<Node>(written, &Dialect::STANDARD).expect("a scalar").content, node.content),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_grammar_reads_standard_json_alike(text in text()) {
        prop_assert_eq!(read(&text, &Dialect::STANDARD), expected(&text));
        if expected(&text).is_some() {
            for grammar in [Grammar::Tolerant, Grammar::Unquoted, Grammar::Lenient, Grammar::Json5] {
                prop_assert_eq!(read(&text, &Dialect { grammar, ..Dialect::STANDARD }), expected(&text));
            }
            check_spans(&text, &parse(&text, &Dialect::STANDARD).unwrap());
        }
    }

    #[test]
    fn damaged_json_is_refused_alike(
        text in text(),
        at: prop::sample::Index,
        lost in 0..3_usize,
        added in r#"[\]\[{},:"'\\/0-9eE.+\-a-fu \n\x0c]{0,2}"#,
    ) {
        let start = text.floor_char_boundary(at.index(text.len()));
        let text = format!("{}{added}{}", &text[..start], &text[text.ceil_char_boundary(start + lost)..]);
        prop_assert_eq!(read(&text, &Dialect::STANDARD), expected(&text), "{}", text);
        if let Err(error) = parse::<Value>(&text, &Dialect::STANDARD) {
            prop_assert!(text.get(error.span().range()).is_some());
        }
    }
}
