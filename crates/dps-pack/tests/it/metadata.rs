use dps_pack::ProblemCode::*;
use dps_pack::{Index, Pack, best_profile};
use dps_source::Place;

use crate::{codes, functions, pack, profile};

fn declaring(formats: &str) -> Pack {
    pack(&[("pack.mcmeta", &format!(r#"{{"pack": {{"description": "", {formats}}}}}"#))])
}

#[test]
fn every_way_to_declare_formats() {
    let cases = [
        (r#""pack_format": 48"#, "1.21 1.21.1"),
        (r#""pack_format": 61, "supported_formats": [61, 71]"#, "1.21.4 1.21.5"),
        (r#""pack_format": 26, "supported_formats": {"min_inclusive": 4, "max_inclusive": 40}"#, "1.20.4"),
        (r#""pack_format": 80, "supported_formats": 80"#, "1.21.6"),
        (r#""min_format": 94, "max_format": [94]"#, "1.21.11"),
        (r#""min_format": [94, 0], "max_format": [94, 0]"#, ""),
        (
            r#""pack_format": 80, "supported_formats": [80, 80], "min_format": 80, "max_format": 88"#,
            "1.21.6 1.21.9 1.21.10",
        ),
        (r#""pack_format": 107.1"#, "26.2"),
    ];
    for (formats, expected) in cases {
        let declared: Vec<_> = declaring(formats).profiles().map(|profile| profile.id()).collect();
        assert_eq!(declared.join(" "), expected, "for {formats}");
    }
}

#[test]
fn the_best_version_is_the_newest_that_most_packs_share() {
    let packs = [declaring(r#""min_format": 48, "max_format": 107"#), declaring(r#""pack_format": 57"#)];
    assert_eq!(best_profile(&packs), Some(profile("1.21.3")));
    assert_eq!(best_profile(&[declaring(r#""pack_format": 4"#)]), None);
}

#[test]
fn a_mismatched_or_fractional_format_loads_with_a_warning() {
    let index = Index::new(profile("1.21.5"), &[pack(&[("data/a/function/f.mcfunction", "x")])]);
    assert_eq!(functions(&index), ["a:f=x"]);
    assert_eq!(codes(index.problems()), [VersionMismatch]);
    assert_eq!(
        index.problems()[0].to_string(),
        "demo/pack.mcmeta:1:45: the pack is for format 61, but 1.21.5 reads format 71"
    );
    let fractional = Index::new(profile("26.2"), &[declaring(r#""min_format": 107.1, "max_format": 107.1"#)]);
    assert_eq!(codes(fractional.problems()), [FractionalFormat]);
}

#[test]
fn missing_or_invalid_metadata_is_an_error() {
    let open = |path: &str, text: &str| Pack::from_files("demo", [(path, text)]).unwrap_err();
    assert_eq!(open("readme.txt", "").code, MissingMetadata);
    for text in ["", "[]", "{}", r#"{"pack": {"description": ""}}"#, r#"{"pack": {"pack_format": "61"}}"#] {
        assert_eq!(open("pack.mcmeta", text).code, InvalidMetadata, "for {text}");
    }
    let problem = open("pack.mcmeta", "{\n\"é\": 1,}");
    assert_eq!(
        (&*problem.message, problem.place),
        ("invalid JSON: trailing comma", Some(Place { line: 2, column: 7 }))
    );
}

#[test]
fn a_byte_order_mark_and_a_latin1_description_are_accepted() {
    let bytes = b"\xef\xbb\xbf{\"pack\": {\"description\": \"caf\xe9\", \"pack_format\": 61}}";
    let pack = Pack::from_files("demo", [("pack.mcmeta", &bytes[..])]).unwrap();
    assert_eq!(pack.description().unwrap(), "caf\u{fffd}");
}

/// What `version` has against a `pack.mcmeta` with these fields in `pack` and these other sections.
fn objections(version: &str, fields: &str, sections: &str) -> String {
    let metadata = format!(r#"{{"pack": {{"description": "", {fields}}}{sections}}}"#);
    let index = Index::new(profile(version), &[pack(&[("pack.mcmeta", &metadata)])]);
    let broken = index.problems().iter().filter(|problem| problem.code == MetadataRule);
    broken.map(|problem| problem.message.as_str()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn check(found: &str, expected: &str, case: &str) {
    assert!(found.contains(expected) && found.is_empty() == expected.is_empty(), "{case} gives `{found}`");
}

#[test]
fn each_version_has_its_rules_for_the_packs_formats() {
    let wide = r#""min_format": 61, "max_format": 88"#;
    let cases = [
        ("1.21.10", r#""pack_format": 81"#, ""),
        ("1.21.10", r#""pack_format": 88"#, "`min_format` and `max_format` are required"),
        ("1.21.10", r#""pack_format": 61, "supported_formats": [61, 88]"#, "`max_format` are required"),
        ("1.21.10", r#""min_format": 88"#, "needs a `max_format`"),
        ("1.21.10", r#""min_format": 94, "max_format": 88"#, "backwards"),
        ("1.21.10", r#""min_format": "88", "max_format": 88"#, "`min_format` must be a number"),
        ("1.21.10", r#""min_format": 88, "max_format": 88, "pack_format": 61"#, "`pack_format` is 61"),
        ("1.21.10", r#""min_format": 88, "max_format": 88, "supported_formats": 88"#, "not allowed"),
        ("1.21.10", &format!(r#"{wide}, "pack_format": 61"#), "`supported_formats` is required"),
        ("1.21.10", &format!(r#"{wide}, "supported_formats": [61, 88]"#), "`pack_format` is required"),
        ("1.21.10", &format!(r#"{wide}, "pack_format": 61, "supported_formats": [61, 81]"#), ""),
        ("1.21.10", &format!(r#"{wide}, "pack_format": 61, "supported_formats": [61, 88.1]"#), ""),
        ("1.21.10", &format!(r#"{wide}, "pack_format": 61, "supported_formats": [57, 88]"#), "starts at 57"),
        ("1.21.10", &format!(r#"{wide}, "pack_format": 61, "supported_formats": [61, 80]"#), "ends at 80"),
        ("1.21.4", wide, "`pack_format` is required"),
        ("1.21.4", r#""pack_format": 61, "min_format": "ignored", "pack_format": 61"#, ""),
        ("1.21.4", r#""pack_format": [61], "supported_formats": 61"#, "one whole number"),
        ("1.21.4", r#""pack_format": 48, "supported_formats": [57, 61]"#, "`pack_format` is 48"),
        ("1.21.4", r#""pack_format": 61, "supported_formats": [61, 48]"#, "backwards"),
        ("1.21.4", r#""pack_format": 61, "formats": [48, 61]"#, "the key is `supported_formats`"),
    ];
    for (version, fields, expected) in cases {
        check(&objections(version, fields, ""), expected, fields);
    }
}

#[test]
fn each_version_has_its_rules_for_the_other_sections() {
    let overlays = |entries: &[&str]| {
        let entries: Vec<_> =
            entries.iter().map(|fields| format!(r#"{{"directory": "a", {fields}}}"#)).collect();
        format!(r#""overlays": {{"entries": [{}]}}"#, entries.join(","))
    };
    let (old, new) = (r#""formats": [61, 81]"#, r#""min_format": 88, "max_format": 88"#);
    let both = format!(r#"{new}, "formats": 88"#);
    let cases = [
        ("1.21.10", overlays(&[new]), ""),
        ("1.21.10", overlays(&[old, &both]), ""),
        ("1.21.10", overlays(&[old, new]), "`formats` is required"),
        ("1.21.10", overlays(&[&both]), "`formats` is not allowed"),
        ("1.21.10", overlays(&[r#""formats": 88"#]), "`max_format` are required"),
        ("1.21.4", overlays(&[old, &both]), ""),
        ("1.21.4", overlays(&[new]), "`formats` is required"),
        ("1.21.4", overlays(&[r#""supported_formats": 61"#]), "the key is `formats`"),
        ("1.21.4", overlays(&[old]).replace(r#""a""#, r#""..""#), "must be one folder"),
        ("1.21.4", r#""overlays": {}"#.into(), "missing field `entries`"),
        ("1.21.4", r#""filter": {"block": 1}"#.into(), "the section `filter` is ignored"),
        ("1.21.4", r#""features": ["vanilla"]"#.into(), "must be an object"),
        ("1.21.3", r#""features": {"enabled": ["vanilla", "minecraft:winter_drop"]}"#.into(), ""),
        ("1.21.4", r#""features": {"enabled": ["winter_drop"]}"#.into(), "no feature flag `winter_drop`"),
        ("1.21.5", r#""note": "it\'s""#.into(), ""),
        ("1.21.6", r#""note": "it\'s""#.into(), "invalid JSON"),
    ];
    for (version, section, expected) in cases {
        check(&objections(version, r#""pack_format": 61"#, &format!(", {section}")), expected, &section);
    }
}

#[test]
fn overlays_apply_in_order_to_their_own_formats_unless_one_breaks_a_rule() {
    let edition = |version, second: &str| {
        let metadata = format!(
            r#"{{"pack": {{"description": "", "pack_format": 48}}, "overlays": {{"entries": [
                {{"directory": "one", "formats": [57, 107], "min_format": 57, "max_format": 107}},
                {{"directory": "two", {second} "min_format": [94, 1], "max_format": 107}}]}}}}"#
        );
        let packs = [pack(&[
            ("pack.mcmeta", &metadata),
            ("data/a/function/f.mcfunction", "base"),
            ("one/data/a/function/f.mcfunction", "one"),
            ("two/data/a/function/f.mcfunction", "two"),
        ])];
        functions(&Index::new(profile(version), &packs)).concat()
    };
    for (version, expected) in [("1.21", "a:f=base"), ("1.21.4", "a:f=one"), ("26.2", "a:f=two")] {
        assert_eq!(edition(version, r#""formats": [94, 107],"#), expected);
        assert_eq!(edition(version, ""), "a:f=base");
    }
}
