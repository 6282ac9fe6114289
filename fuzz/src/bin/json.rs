//! JSON in every dialect. The standard one must agree with `serde_json`.
#![no_main]

use dps_nbt::{JsonTag, java};
use dps_source::Lines;
use dps_source::json::{Dialect, Grammar, Node, parse};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    // As deep as `serde_json` goes.
    let standard = parse::<Value>(&text, &Dialect { max_depth: 127, ..Dialect::STANDARD }).ok();
    // It also gives a meaning to some keys of its own.
    if !text.contains("$serde_json") {
        assert_eq!(standard, serde_json::from_str::<Value>(&text).ok());
    }

    let lines = Lines::new(&text);
    let of_game =
        [Grammar::Standard, Grammar::Tolerant, Grammar::Unquoted, Grammar::Lenient].map(|grammar| Dialect {
            grammar,
            is_extra_space: java::is_whitespace,
            lone_surrogate: Some(java::char_from_unit),
            refuses_bare_null: grammar == Grammar::Unquoted,
            ..Dialect::STANDARD
        });
    for dialect in of_game.iter().chain([&Dialect::RELAXED]) {
        let node = parse::<Node>(&text, dialect);
        assert_eq!(parse::<JsonTag>(&text, dialect).is_ok(), node.is_ok());
        let spans = [
            node.map_or_else(|error| error.span(), |node| node.span),
            parse::<Value>(&text, dialect).err().map(|error| error.span()).unwrap_or_default(),
        ];
        assert!(spans.iter().all(|span| text.get(span.range()).is_some() && lines.place(*span).is_some()));
    }
});
