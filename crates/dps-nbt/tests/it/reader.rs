use dps_nbt::{Reader, Span, SyntaxError, closest};

#[test]
fn a_number_stops_at_the_first_character_that_is_no_digit_dot_or_minus() {
    let mut reader = Reader::new("-1.5e3");
    assert_eq!(reader.read_double(), Ok(-1.5));
    assert_eq!(reader.rest(), "e3");
}

#[test]
fn a_double_is_rounded_as_the_standard_library_rounds_it() {
    let digits = "9007199254740993172";
    let numbers = (0..=digits.len())
        .flat_map(|end| (0..=end).map(move |point| [&digits[..point], &digits[point..end]].join(".")));
    let odd = ["", "-", "-0", "0.3", "007", "1.2.3", "1-2", "--1", "999999999999999", "9999999999999999"];
    for text in numbers.flat_map(|number| [format!("-{number}"), number]).chain(odd.map(String::from)) {
        let read = Reader::new(&text).read_double().ok();
        assert_eq!(read.map(f64::to_bits), text.parse().ok().map(f64::to_bits), "{text}");
    }
}

#[test]
fn a_bad_number_leaves_the_cursor_at_its_start() {
    for (text, message) in [
        ("1.5", "expected an integer, but found `1.5`"),
        ("2147483648", "expected an integer, but found `2147483648`"),
        ("+1", "expected an integer"),
    ] {
        let mut reader = Reader::new(text);
        assert_eq!(reader.read_int().unwrap_err().message(), message);
        assert_eq!(reader.cursor(), 0);
    }
}

#[test]
fn a_backslash_escapes_only_itself_and_the_quote_in_use() {
    assert_eq!(Reader::new(r#"'a\'"\\' b"#).read_string().unwrap(), r#"a'"\"#);
    assert_eq!(Reader::new(r#""a\'""#).read_string().unwrap_err().span(), Span::new(3, 4));
    assert_eq!(Reader::new("'a").read_string().unwrap_err().message(), "the string has no closing quote");
}

#[test]
fn the_cursor_stays_on_character_boundaries() {
    let mut reader = Reader::new("aé");
    reader.set_cursor(2);
    assert_eq!(reader.peek(), Some('é'));
    reader.set_cursor(99);
    assert!(reader.at_end());
}

#[test]
fn only_near_misses_are_suggested() {
    let words = ["scoreboard", "say", "summon"];
    assert_eq!(closest("scorebaord", words), Some("scoreboard"));
    assert_eq!(closest("SAY", words), Some("say"));
    assert_eq!(closest("teleport", words), None);
}

#[test]
fn an_error_is_one_pointer_wide() {
    assert_eq!(size_of::<Option<SyntaxError>>(), size_of::<usize>());
}
