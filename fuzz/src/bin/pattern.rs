//! A regular expression in Java's syntax on the first line, and a text to search on the rest.
#![no_main]

use dps_pack::JavaPattern;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = String::from_utf8_lossy(input);
    let (source, text) = input.split_once('\n').unwrap_or((&input, "a b\r\né"));
    if let Ok(pattern) = JavaPattern::with_backtrack_limit(source, 10_000) {
        let _ = pattern.is_found_in(text);
    }
});
