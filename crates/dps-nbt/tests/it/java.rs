use dps_nbt::{Dialect, Tag, java, snbt};

#[test]
fn numbers_print_as_in_a_real_jdk() {
    for line in include_str!("../vectors/number_text.tsv").lines() {
        let [bits, double, float, decimal] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let number = f64::from_bits(u64::from_str_radix(bits, 16).unwrap());
        assert_eq!(java::double_text(number), double);
        assert_eq!(java::float_text(number as f32), float);
        if !decimal.is_empty() {
            assert_eq!(java::decimal_text(number), decimal, "{double}");
        }
    }
}

#[test]
fn strings_are_measured_and_sliced_in_utf16_units() {
    assert_eq!(java::utf16_len("é😀z"), 4);
    assert_eq!(java::substring("é😀z", 1, 3).unwrap(), "😀");
    assert_eq!(java::substring("datapack", 4, 8).unwrap(), "pack");
    for (text, start, end) in [("abc", 2, 1), ("abc", 0, 4), ("é", 0, 2), ("éé", 2, 1)] {
        assert_eq!(java::substring(text, start, end), None);
    }
}

#[test]
fn a_split_surrogate_pair_joins_again_through_a_macro() {
    let halves = [0, 1].map(|start| Tag::from(java::substring("😀", start, start + 1).unwrap()));
    assert_eq!(java::utf16_len(halves[0].as_str().unwrap()), 1);
    for dialect in [Dialect::Legacy, Dialect::Modern] {
        let line = format!("\"{}{}\"", halves[0].macro_text(dialect), halves[1].macro_text(dialect));
        assert_eq!(snbt::parse(&line, dialect).unwrap().as_str(), Some("😀"));
    }
}

#[test]
fn strings_hash_and_sort_as_in_java() {
    assert_eq!(java::hash_code("polygenelubricants"), i32::MIN);
    assert_eq!(java::hash_code("😀"), 1_772_899);
    assert!(java::compare("😀", "\u{ff21}").is_lt());
}

#[test]
fn uuids_may_have_short_groups() {
    assert_eq!(java::parse_uuid("1-2-3-4-5").unwrap().to_string(), "00000001-0002-0003-0004-000000000005");
    for text in ["1-2-3-4", "1-2-3-4-5-6", "1-2--4-5", "g-2-3-4-5"] {
        assert_eq!(java::parse_uuid(text), None);
    }
}

/// The shortest digits that read back, or else the number rounded to 15 decimals, by way of the standard library.
fn slow_decimal_text(number: f64) -> String {
    let shortest = format!("{}", number.abs());
    let is_short = shortest.split_once('.').is_none_or(|(_, decimals)| decimals.len() <= 15);
    let plain = if is_short { shortest } else { format!("{:.15}", number.abs()) };
    let plain = if plain.contains('.') { plain.trim_end_matches('0').trim_end_matches('.') } else { &plain };
    let digits = Some(plain.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0");
    [if number.is_sign_negative() { "-" } else { "" }, digits].concat()
}

#[test]
fn a_macro_writes_a_stored_score_with_its_shortest_digits_or_fifteen_decimals() {
    let scores = (-300..300).flat_map(|step: i32| [step, step.wrapping_mul(7_654_321)]).map(f64::from);
    for score in scores {
        for scale in [1.0, 0.1, 0.001, 1e-6, 1e-13, 1e-17, 1e-300, 1.0 / 65536.0, 1e9] {
            for number in [score * scale, f64::from((score * scale) as f32)] {
                let [ours, theirs] = [java::decimal_text(number), slow_decimal_text(number)];
                // Of two shortest forms that are equally near, Java takes the even one and Rust need not.
                assert_eq!((ours.len(), ours.parse::<f64>()), (theirs.len(), theirs.parse()), "{number:e}");
            }
        }
    }
}
