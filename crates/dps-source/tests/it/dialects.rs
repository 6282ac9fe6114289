use dps_source::Place;
use dps_source::json::{Dialect, Document, Grammar, Path, parse, parse_prefix};
use serde_json::Value;

/// The value, or the culprit and what is wrong with it.
fn read(text: &str, dialect: &Dialect) -> String {
    match parse::<Value>(text, dialect) {
        Ok(value) => value.to_string(),
        Err(error) => format!("{} <- {error}", &text[error.span().range()]),
    }
}

#[test]
fn each_grammar_takes_its_own_forms() {
    use Grammar::*;
    let cases = [
        (Standard, r#"{"a": 1, "b": 2, "a": 3}"#, r#"{"a":3,"b":2}"#),
        (Standard, "[1, 2,]", ", <- trailing comma"),
        (Standard, "[1 // one\n]", "// <- comments are not allowed"),
        (Standard, r#"{"a": [1"#, "[1 <- this array is not closed"),
        (Standard, "[TRUE]", "TRUE <- expected a JSON value"),
        (Standard, r#""it\'s""#, r"\' <- invalid escape sequence"),
        (Standard, r#""\ud800""#, r"\ud800 <- this is half of a surrogate pair"),
        (Standard, "1e999", "1e999 <- 1e999 is not a finite number"),
        (Tolerant, "[TRUE, \"it\\'s\n\\\n\"]", r#"[true,"it's\n\n"]"#),
        (Tolerant, "{a: 1}", "a <- expected a key in double quotes"),
        (Unquoted, "{a: b, 'c': '\"', 1: 01}", r#"{"a":"b","c":"\"","1":"01"}"#),
        (Unquoted, "{a = 1}", "= <- expected `:`"),
        (Lenient, "{a = 1; # x\n b: /* y */ 2} /* z", r#"{"a":1,"b":2}"#),
        (Lenient, "[a,]", ", <- trailing comma"),
        (Json5, "{$é: +1, b: -0x1F, c: .5, d: 5., /* x */}", r#"{"$é":1,"b":-31,"c":0.5,"d":5.0}"#),
        (Json5, "'\\x41\\q\\\r\n\\0'", r#""Aq\u0000""#),
        (Json5, "[word]", "word <- expected a JSON value"),
        (Json5, "[01]", "01 <- expected a JSON value"),
        (Json5, "[-Infinity]", "-Infinity <- -Infinity is not a finite number"),
    ];
    for (grammar, text, expected) in cases {
        assert_eq!(read(text, &Dialect { grammar, ..Dialect::STANDARD }), expected, "{grammar:?}");
    }
}

#[test]
fn each_option_has_its_effect() {
    let standard = Dialect::STANDARD;
    assert_eq!(read("{a: 1,\u{a0}'a': 2}", &Dialect::RELAXED), "'a' <- the key `a` is given a second time");
    assert_eq!(read("{} }", &Dialect { ignores_trailing_text: true, ..standard }), "{}");
    let no_null = Dialect { refuses_bare_null: true, ..standard };
    assert_eq!(read(r#"[{"a": null}, null]"#, &no_null), "null <- `null` is not allowed here");
    let halves = Dialect { lone_surrogate: Some(|_| '?'), ..standard };
    assert_eq!(read(r#""\ud83d\ud83d\ude00\ude00""#, &halves), r#""?😀?""#);
    let shallow = Dialect { max_depth: 2, ..standard };
    assert_eq!(read("[[1], [{}]]", &shallow), "{ <- the JSON is nested more than 2 deep");
    assert_eq!(parse_prefix("[1] and more", &standard), Ok(((), 3)));
}

#[test]
fn a_path_leads_to_a_line_and_a_column() {
    let text = "\u{feff}{\"a\": 0,\n \"é\": 1, \"a\": [5, {\"b/c\": 6}]}";
    let document = Document::new(text.to_owned(), Dialect::STANDARD);
    let at = |column| Some(Place { line: 2, column });
    assert_eq!(document.place_of(&Path::from_pointer("/a/1/b~1c")), at(27));
    assert_eq!(document.place_of_key(&Path::default().key("a").index(1).key("b/c")), at(20));
    assert_eq!(document.place_of(&Path::from_pointer("/a/7/absent")), at(15));
    assert_eq!(document.place_of(&Path::default()), Some(Place { line: 1, column: 1 }));
}
