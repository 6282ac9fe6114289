//! Commands made from the grammar, whole and damaged.

use dps_game::Profile;
use dps_syntax::editor::{complete, highlight};
use dps_syntax::file::{Template, TestFile};
use dps_syntax::{TestDialect, examples};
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

#[test]
fn every_span_in_a_damaged_command_is_a_slice_of_it() {
    let language = Language::default_release().with_tests(TestDialect::Ward);
    let Language { grammar, registries } = &language;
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
    let damage =
        (select(examples(grammar, registries)), any::<Index>(), 0..12_usize, select(insertions.to_vec()));
    let config =
        Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&damage, |(mut text, place, removed, inserted)| {
        let start = place.index(text.len() + 1);
        text.replace_range(start..(start + removed).min(text.len()), inserted);
        let mut spans: Vec<_> =
            highlight(grammar, registries, &text).into_iter().map(|(span, _)| span).collect();
        spans.extend(language.parse(&text).err().map(|error| error.span()));
        spans.extend(Template::parse(&text).err().map(|error| error.span()));
        spans.extend(
            complete(grammar, registries, &(), &text).suggestions.iter().map(|suggestion| suggestion.span),
        );
        for line in TestFile::parse(&text, TestDialect::Ward, grammar.profile()).lines {
            spans.push(line.file_span(dps_nbt::Span::new(start / 2, start)));
        }
        prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{text:?}: {spans:?}");
        Ok(())
    });
    outcome.unwrap();
}
