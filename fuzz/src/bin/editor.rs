//! A file in an editor: completion, hover and signatures at some places, its tokens, and which lines parse. The first
//! line is its folder.
#![no_main]

use std::ops::Range;

use dps_fuzz::split;
use dps_game::{Id, Registry};
use dps_schema::Domain;
use dps_syntax::TestDialect;
use dps_syntax::editor::{Context, Document, Format};

const PLACES: usize = 16;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (era, bytes) = split(input);
    let text = String::from_utf8_lossy(bytes);
    let Some((folder, text)) = text.split_once('\n') else { return };
    let id = Id::minecraft("main");
    let format = match (folder, Registry::by_name(folder.trim_start_matches("tags/").trim_end_matches('s'))) {
        ("", _) => Format::PackMetadata,
        ("test", _) => Format::Test,
        ("manifest", _) => Format::Manifest(dps_test::manifest_schema()),
        (_, Some(registry)) if folder.starts_with("tags/") => Format::Tag(Domain::Listed(registry)),
        (_, Some(Registry::Function) | None) => Format::Function(&id),
        (_, Some(registry)) => Format::Entry(Domain::Listed(registry)),
    };
    let (resources, analysis) = era.sandbox.analysed();
    let dialect = if text.len() % 2 == 0 { TestDialect::Ward } else { TestDialect::PackTest };
    let (grammar, names) =
        (resources.typed_grammar.clone().with_tests(dialect), analysis.names(resources, None));
    let context = Context { grammar: &grammar, registries: &resources.registries, names: &names };
    let document = Document { context, format, text };

    let is_on_one_line =
        |span: &Range<usize>| text.get(span.clone()).is_some_and(|it| !it.contains(['\n', '\r']));
    for offset in (0..=text.len()).rev().step_by(1 + text.len() / PLACES) {
        let cursor = text.floor_char_boundary(offset);
        let replaced = document.complete(offset).items.into_iter().map(|proposal| proposal.span);
        for span in replaced.chain(document.hover(offset).map(|hover| hover.span)) {
            assert!(
                is_on_one_line(&span) && (span.start..=span.end).contains(&cursor),
                "{span:?} for {cursor}"
            );
        }
        document.signatures(offset);
    }
    for line in text.lines() {
        let parses = dps_syntax::try_parse(&grammar, &resources.registries, line).is_some();
        assert_eq!(dps_syntax::check(&grammar, &resources.registries, line, &mut |_| {}), parses, "{line}");
    }
    let mut end = 0;
    for (span, _) in document.tokens() {
        assert!(is_on_one_line(&span) && end <= span.start, "the token {span:?} after {end}");
        end = span.end;
    }
});
