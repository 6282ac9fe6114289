//! Whether one name is a slip for another.
//!
//! This is far stricter than a "did you mean" hint, because it alone decides whether there is a warning.
//! Packs have many names that differ on purpose by a digit, an axis, a short word or the first letter of one.

use rustc_hash::FxHashMap;

const LONGEST_NAME: usize = 160;

/// How many of the names that share a key are compared.
const MAX_COMPARED: usize = 32;

/// Whether the names differ only in case and separators, or by one slip in a word that is long enough to tell.
pub(crate) fn is_slip(written: &str, known: &str) -> bool {
    if written == known || !has_like_characters(written, known) {
        return false;
    }
    if letters(written) == letters(known) {
        return true;
    }
    let (written, known) = (words(written), words(known));
    let mut differing = written.iter().zip(&known).filter(|(one, other)| one != other);
    match (differing.next(), differing.next()) {
        (Some((one, other)), None) => written.len() == known.len() && is_misspelt_word(one, other),
        _ => false,
    }
}

/// A quick test that nearly every other pair fails: the digits are the same, and all but one or two letters.
fn has_like_characters(one: &str, other: &str) -> bool {
    let digits = |name| str::bytes(name).filter(u8::is_ascii_digit);
    let mut surplus = [0_i32; 26];
    for (name, weight) in [(one, 1), (other, -1)] {
        let letters = name.bytes().filter(u8::is_ascii_alphabetic);
        letters.for_each(|letter| surplus[usize::from(letter.to_ascii_lowercase() - b'a')] += weight);
    }
    surplus.iter().map(|count| count.abs()).sum::<i32>() <= 2 && digits(one).eq(digits(other))
}

fn is_misspelt_word(one: &str, other: &str) -> bool {
    let is_word = |word: &str| word.chars().all(char::is_alphabetic);
    let is_axis = |letter: char| matches!(letter, 'x' | 'y' | 'z');
    let differ_by_axis = one.trim_matches(is_axis) == other.trim_matches(is_axis);
    let changed = one.chars().zip(other.chars()).filter(|(one, other)| one != other).count();
    // Many short words, and many that rhyme, are one changed letter apart.
    let is_other_word =
        one.len() == other.len() && changed == 1 && (one.len() < 5 || one.get(1..) == other.get(1..));
    let is_swap = one.len() == other.len() && changed == 2;
    one.len().max(other.len()) >= if is_swap { 3 } else { 4 }
        && is_word(one)
        && is_word(other)
        && !differ_by_axis
        && !is_other_word
        && strsim::osa_distance(one, other) == 1
}

/// The name in lower case, without the separators before its words. One before a digit counts, as in `#-1`.
fn letters(name: &str) -> String {
    let mut rest = name.chars().peekable();
    let mut kept = String::with_capacity(name.len());
    while let Some(letter) = rest.next() {
        if letter.is_alphanumeric() || letter == ' ' || !rest.peek().is_some_and(|next| next.is_alphabetic())
        {
            kept.extend(letter.to_lowercase());
        }
    }
    kept
}

/// The runs of letters, of digits and of other characters, in lower case. A capital after a small letter starts one.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let sort = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
    let runs =
        letters.chunk_by(|one, next| sort(one) == sort(next) && !(one.is_lowercase() && next.is_uppercase()));
    runs.map(|run| run.iter().flat_map(|letter| letter.to_lowercase()).collect()).collect()
}

/// Two names that are one slip apart have one of these in common.
fn keys(name: &str) -> Vec<String> {
    if name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let letters = letters(name);
    let without = |(offset, letter): (usize, char)| {
        [&letters[..offset], &letters[offset + letter.len_utf8()..]].concat()
    };
    letters.char_indices().map(without).chain([letters.clone()]).collect()
}

/// For each of the `missing` names, the first `known` one that it is a slip for, or that is it with a prefix.
pub(super) fn near_names<'a>(missing: &[&str], known: impl Iterator<Item = &'a str>) -> Vec<Option<&'a str>> {
    let mut near = vec![None; missing.len()];
    let mut by_key = FxHashMap::<_, Vec<_>>::default();
    for (position, name) in missing.iter().enumerate() {
        keys(name).into_iter().for_each(|key| by_key.entry(key).or_default().push(position));
    }
    let by_name: FxHashMap<_, _> =
        missing.iter().map(|name| name.strip_prefix("minecraft:").unwrap_or(name)).zip(0..).collect();
    let has_length =
        |length: usize| missing.iter().take(MAX_COMPARED).any(|name| name.len().abs_diff(length) <= 3);
    for name in known.take_while(|_| !missing.is_empty()) {
        let keys =
            if missing.len() > MAX_COMPARED || has_length(name.len()) { keys(name) } else { Vec::new() };
        let candidates =
            keys.iter().filter_map(|key| by_key.get(key)).flat_map(|all| all.iter().take(MAX_COMPARED));
        let slips = candidates.filter(|&&position| is_slip(missing[position], name));
        for &position in slips.chain(without_prefix(name).and_then(|rest| by_name.get(rest))) {
            near[position] = near[position].or(Some(name));
        }
    }
    near
}

/// What is left of `namespace:path` or `prefix.name`.
fn without_prefix(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_once(':').or_else(|| name.split_once('.'))?;
    (!prefix.is_empty() && !name.contains(' ')).then_some(rest)
}
