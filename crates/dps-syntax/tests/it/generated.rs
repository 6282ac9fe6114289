//! Commands made from the grammar, whole and damaged.

use dps_game::Profile;
use dps_syntax::editor::{complete, highlight};
use dps_syntax::file::{Template, TestFile};
use dps_syntax::{Recovered, TestDialect, Unexplained, check, examples, recover};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::Language;

#[test]
fn every_example_parses_in_every_version() {
    for profile in Profile::all() {
        let language = Language::of(profile.id()).with_tests(TestDialect::Ward);
        let commands = examples(&language.grammar, &language.registries);
        assert!(commands.len() > 1000, "{profile} has {} examples", commands.len());
        language.accepts(&commands.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

/// Values with the forms that the examples lack, such as brackets, escapes and spaces inside an argument.
const ELABORATE: &[&str] = &[
    r#"execute as @e[ type = !#skeletons, name="a ]b", scores={a=1..2, b=..3}, nbt={a: [I; 1, -2]} ] run say @s hi"#,
    r#"give @p stick[ damage = bool (1), custom_data={a: 1.5e-3f, "b\" c": [0x1F, 'd\u00e9', {}]} ] 2"#,
    r#"clear @s stick [ damage~{damage: {min: 1}} | !custom_name, count=1 ] 3"#,
    r#"tellraw @a [{"text": "a, b", "bold": true}, {"score": {"name": "@s", "objective": "n"}}]"#,
    r#"data modify storage a:b c[{d: 1b}]."e f"[-1] set value [L; 1L, 2L]"#,
    "execute if score #a n <= #b n positioned over ocean_floor rotated ~ -1.5 run tp @s ^ ^1 ^ facing entity @p eyes",
    "fill 0 0 0 ~1 ~ ~ oak_stairs[ half = top, facing=east ]{} replace #logs[axis=y]",
];

/// Runs `check` on the same 1,500 commands each time, of which some are whole and most are damaged.
fn for_damaged_commands(language: &Language, check: impl Fn(&str)) {
    let insertions = [
        "",
        " ",
        "é",
        "😀",
        "\"",
        "[",
        "]",
        "{",
        "=",
        ",",
        "@",
        "@e[",
        "~",
        "^",
        "#",
        "\\\n",
        "$(",
        "99999999999",
    ];
    let commands = prop_oneof![
        select(examples(&language.grammar, &language.registries)),
        select(ELABORATE).prop_map(str::to_owned)
    ];
    let damage = proptest::option::weighted(0.8, (any::<Index>(), 0..12_usize, select(insertions.to_vec())));
    let config =
        Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&(commands, damage), |(mut text, damage)| {
        if let Some((place, removed, inserted)) = damage {
            let start = place.index(text.len() + 1);
            text.replace_range(start..(start + removed).min(text.len()), inserted);
        }
        check(&text);
        Ok(())
    });
    outcome.expect("the check holds");
}

#[test]
fn every_span_in_a_damaged_command_is_a_slice_of_it() {
    let language = Language::default_release().with_tests(TestDialect::Ward);
    let Language { grammar, registries } = &language;
    for_damaged_commands(&language, |command| {
        for text in [command, &format!("${command}")] {
            let mut spans: Vec<_> =
                highlight(grammar, registries, text).into_iter().map(|(span, _)| span).collect();
            let errors = recover(grammar, registries, text).errors.into_iter().map(Unexplained::explain);
            spans.extend(errors.chain(Template::parse(text).err()).map(|error| error.span().range()));
            let suggestions = complete(grammar, registries, &(), text).suggestions;
            spans.extend(suggestions.into_iter().map(|suggestion| suggestion.span));
            for line in TestFile::parse(text, TestDialect::Ward, grammar.profile()).lines {
                spans.push(line.file_span(dps_nbt::Span::new(text.len() / 4, text.len() / 2)).range());
            }
            assert!(spans.iter().all(|span| text.get(span.clone()).is_some()), "{text:?}: {spans:?}");
        }
    });
}

#[test]
fn recovery_gives_the_tokens_or_the_first_error_of_the_strict_parser() {
    let language = Language::default_release().with_tests(TestDialect::Ward);
    language.accepts(ELABORATE);
    for_damaged_commands(&language, |text| {
        let Recovered { tokens, errors } = recover(&language.grammar, &language.registries, text);
        let first_error = errors.into_iter().next().map(Unexplained::explain);
        match language.parse(text) {
            Ok(command) => {
                assert_eq!((format!("{tokens:?}"), first_error), (format!("{:?}", command.tokens), None))
            }
            Err(error) => assert!(text.starts_with('$') || first_error == Some(error), "{first_error:?}"),
        }
    });
}

#[test]
fn a_check_accepts_what_the_parser_does() {
    for version in ["26.2", "1.20.4"] {
        let language = Language::of(version);
        let agree = |text: &str| {
            let is_accepted = check(&language.grammar, &language.registries, text, &mut |_| {});
            assert_eq!(is_accepted, language.parse(text).is_ok(), "{version}: {text}");
        };
        for_damaged_commands(&language, agree);
        for value in [
            "[1, 2b]",
            "[[1], [a]]",
            "[[], {}]",
            "{\"\": 1}",
            "{a: [{b: 1}, 2]}",
            "[I; 1, 2L]",
            "bool([])",
            "uuid({})",
        ] {
            agree(&format!("data modify storage a:b c set value {value}"));
        }
        for path in ["a.b", "a.", "a..b", ".a", "a\"b\"", "a]", "a.[0]", "a{b:1}.c", "é", "a.b c", ""] {
            agree(&format!("data remove storage a:b {path}"));
        }
        for target in ["@s", "@s[]", "@s [tag=a]", "@sx", "@", "*", "", "@e"] {
            agree(&format!("scoreboard players get {target} n"));
            agree(&format!("gamemode creative {target}"));
        }
    }
}

#[test]
fn a_hole_anywhere_in_a_valid_command_gives_no_error() {
    for version in ["26.2", "1.21.1", "1.20.4"] {
        let language = Language::of(version);
        for_damaged_commands(&language, |text| {
            let valid = if language.parse(text).is_ok() { text } else { "" };
            for (cut, _) in valid.char_indices() {
                let line = format!("${}$(x){}", &text[..cut], &text[text.ceil_char_boundary(cut + 3)..]);
                let errors = recover(&language.grammar, &language.registries, &line).errors;
                assert!(errors.is_empty(), "{version}: {line}");
            }
        });
    }
}
