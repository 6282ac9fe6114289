//! Coverage as static pages: an index, and the annotated source of each namespace.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Coverage, FileCoverage, Tally};

const STYLE: &str = include_str!("coverage.css");
const INDEX: &str = "index.html";
/// The most characters of a line that are shown. Generated tables have lines of megabytes.
const MAX_SHOWN: usize = 1_000;

impl Coverage {
    /// The name and text of each page, `index.html` first. `path` writes the path of a function's file.
    pub fn to_html(&self, path: impl Fn(&str) -> String) -> Vec<(String, String)> {
        let namespaces = self.namespaces();
        let index = html! {
            (totals(self.lines(), self.functions()))
            table.summary {
                thead { tr { th { "Namespace" } th colspan="3" { "Lines" } th colspan="3" { "Functions" } } }
                @for (namespace, files) in &namespaces {
                    tr {
                        td { a href=(page_name(namespace)) { (namespace) } }
                        (cells(files.iter().map(|file| file.lines()).sum()))
                        (cells(files.iter().map(|file| file.functions()).sum()))
                    }
                }
            }
        };
        let pages = namespaces.iter().map(|(namespace, files)| {
            let heading = html! { a href=(INDEX) { "Coverage" } " / " (namespace) };
            (
                page_name(namespace),
                page(&format!("Coverage of {namespace}"), &heading, &listing(files, &path)),
            )
        });
        std::iter::once((INDEX.to_owned(), page("Coverage", &html! { "Coverage" }, &index)))
            .chain(pages)
            .collect()
    }
}

/// A namespace has only letters, digits and `_.-`. The prefix keeps it from being `index` or a reserved name.
fn page_name(namespace: &str) -> String {
    format!("namespace-{namespace}.html")
}

fn page(title: &str, heading: &Markup, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { h1 { (heading) } (body) }
        }
    };
    page.into_string()
}

fn totals(lines: Tally, functions: Tally) -> Markup {
    html! {
        p.totals {
            @for (tally, what) in [(lines, "lines"), (functions, "functions")] {
                span { b { (tally.percentage_text()) } " of " (tally.total) " " (what) }
            }
        }
    }
}

fn cells(tally: Tally) -> Markup {
    html! {
        td { div.bar { div style=(format!("width:{:.1}%", tally.percentage())) {} } }
        td.number { (tally.percentage_text()) }
        td.number.muted { (tally.covered) "/" (tally.total) }
    }
}

fn listing(files: &[&FileCoverage], path: impl Fn(&str) -> String) -> Markup {
    let lines = files.iter().map(|file| file.lines()).sum();
    html! {
        (totals(lines, files.iter().map(|file| file.functions()).sum()))
        table.summary {
            thead { tr { th { "Function" } th colspan="3" { "Lines" } th.number { "Calls" } th { "Missed" } } }
            @for (number, file) in files.iter().enumerate() {
                tr {
                    td { a href=(format!("#f{number}")) { (file.id) } }
                    (cells(file.lines()))
                    td.number { (file.calls) }
                    td.muted { (file.missed()) }
                }
            }
        }
        @for (number, file) in files.iter().enumerate() {
            section id=(format!("f{number}")) {
                h2 { (file.id) small { (path(&file.file)) } }
                table.source { (source_rows(file)) }
            }
        }
    }
}

fn source_rows(file: &FileCoverage) -> Markup {
    // The class of the command that a line ending in a backslash carries on.
    let mut continued = None;
    let rows = (1..).zip(file.source.lines()).map(|(number, text)| {
        let own = file.hits.get(&number).copied();
        let class = own.map(|hits| match hits {
            0 => "missed",
            _ if file.is_always_stopped(number) => "stopped",
            _ => "hit",
        });
        let class = class.or(continued);
        continued = class.filter(|_| text.trim_end().ends_with('\\'));
        let class = class.unwrap_or("muted");
        let runs = file.runs.get(&number).filter(|_| own > Some(0));
        let end = text.char_indices().nth(MAX_SHOWN).map_or(text.len(), |(end, _)| end);
        html! {
            tr class=(class) {
                td { (number) }
                td { @if let Some(runs) = runs { (runs) " of " } @if let Some(hits) = own { (hits) "×" } }
                td { (&text[..end]) @if end < text.len() { "…" } }
            }
        }
    });
    html! { @for row in rows { (row) } }
}
