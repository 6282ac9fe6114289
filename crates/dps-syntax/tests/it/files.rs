//! Function files, macro lines and test files.

use dps_game::Profile;
use dps_nbt::Span;
use dps_syntax::TestDialect;
use dps_syntax::file::{Line, Place, Template, TestFile, lines};

fn numbered<'a>(lines: &'a [Line<'_>]) -> Vec<(u32, &'a str)> {
    lines.iter().map(|line| (line.number, &*line.text)).collect()
}

#[test]
fn lines_are_trimmed_joined_and_numbered() {
    let text = "# a \\\nswallowed\r\n\r\t say \\\r\n  a\\  \n  b \n\n$c";
    let lines: Vec<_> = lines(text).map(Result::unwrap).collect();
    assert_eq!(numbered(&lines), [(4, "say ab"), (8, "$c")]);
}

#[test]
fn a_continuation_needs_a_next_line() {
    let error = lines("say a\nsay \\\n").find_map(Result::err).unwrap();
    assert_eq!(error.line.locate(error.error.span().range().start), Place { line: 2, column: 5, offset: 10 });
}

#[test]
fn places_survive_continuation() {
    let text = "\n  say \\\n\té wrong";
    let line = lines(text).next().unwrap().unwrap();
    let start = line.text.find("wrong").unwrap();
    assert_eq!((line.locate(start).line, line.locate(start).column), (3, 4));
    assert_eq!(&text[line.file_span(Span::new(start, line.text.len())).range()], "wrong");
}

#[test]
fn a_column_counts_the_indent_of_the_line_where_the_text_begins() {
    let columns = lines("a\n \tb\n  c\\\n d\n\\\n   e").map(|line| line.unwrap().column());
    assert_eq!(columns.collect::<Vec<_>>(), [1, 3, 3, 4]);
}

#[test]
fn a_template_expands_and_maps_spans_back() {
    let line = "$say $(a)$(b_1) $5 $(a) end";
    let template = Template::parse(line).unwrap();
    assert_eq!(template.variables, ["a", "b_1"]);
    let (values, mut command) = (["x", "longer"], String::new());
    template.expand(&mut command, |index, output| output.push_str(values[index]));
    assert_eq!(command, "say xlonger $5 x end");
    let source =
        |start, end| &line[template.source_span(Span::new(start, end), |index| values[index].len()).range()];
    assert_eq!([source(6, 8), source(17, 20)], ["$(b_1)", "end"]);
}

#[test]
fn malformed_macro_lines_are_refused() {
    for (line, words) in [("$say a", "no variables"), ("$say $(a", "unterminated"), ("$say $(a.b)", "`a.b`")]
    {
        assert!(Template::parse(line).unwrap_err().message().contains(words), "{line}");
    }
}

#[test]
fn the_dialects_end_their_directives_differently() {
    let text = "# @dummy\n\n# @timeout 5\nsucceed\n# @optional\n";
    let [pack_test, ward] = [TestDialect::PackTest, TestDialect::Ward]
        .map(|dialect| TestFile::parse(text, dialect, Profile::default_release()));
    assert_eq!((pack_test.directives.timeout, ward.directives.timeout), (100, 5));
    assert!(ward.directives.dummy.is_some() && !ward.directives.optional);
    assert_eq!(numbered(&ward.lines), [(4, "succeed")]);
}

#[test]
fn only_ward_refuses_an_unknown_directive() {
    let text = "# @timout 5\n# @MAX_TICKS 7\n# @padding 129";
    assert!(TestFile::parse(text, TestDialect::PackTest, Profile::default_release()).errors.is_empty());
    let ward = TestFile::parse(text, TestDialect::Ward, Profile::default_release());
    let errors: Vec<_> = ward.errors.iter().map(|error| (error.line.number, error.error.hint())).collect();
    assert_eq!(errors, [(1, Some("did you mean `timeout`?")), (3, None)]);
    assert_eq!(ward.directives.timeout, 7);
}
