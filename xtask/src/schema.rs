//! Named types in the notation of the schema table, which `docs/internals/schemas.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::{Captures, Regex};

/// A name, which starts with a capital, or what could be taken for one: a quoted string, a key or a part of a word.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"'[^']*'|properties\([^)]*|[A-Za-z>\]]\[[^\]]*\]|[a-z][A-Za-z0-9_/]*|[A-Z][A-Za-z0-9_/@%]*")
        .expect("the pattern is valid")
});

#[derive(Clone, Debug, Default)]
pub(crate) struct Definition {
    pub(crate) parameters: Vec<String>,
    /// Each is `key:T`, `key?:T`, `[K]:T`, `...T` or `|T`.
    pub(crate) members: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions(BTreeMap<String, Definition>);

impl Definitions {
    pub(crate) fn insert(&mut self, name: String, definition: Definition) {
        self.0.insert(name, definition);
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Applies a line of overrides to the definition `head`, which is made if there is none.
    ///
    /// `-key` removes a member and `-*` all of them, and `~` makes the optional fields lenient. A member replaces the one with its key, or is appended.
    pub(crate) fn edit(&mut self, head: &str, edits: &[String]) -> Result<()> {
        let (name, parameters) = split_arguments(head);
        let Definition { members, parameters: own } = self.0.entry(name.to_owned()).or_default();
        *own = parameters.into_iter().map(str::to_owned).collect();
        for edit in edits {
            let position = |key: &str| members.iter().position(|member| split_member(member).0 == key);
            match (edit.strip_prefix('-'), position(split_member(edit).0)) {
                _ if edit == "~" => {
                    ensure!(
                        members.iter().any(|member| member.contains("?:")),
                        "{name} has no optional field"
                    );
                    for member in members.iter_mut().filter(|member| member.contains("?:")) {
                        *member = member.replacen("?:", "?:lenient(", 1) + ")";
                    }
                }
                (Some("*"), _) => members.clear(),
                (Some(key), _) => {
                    _ = members.remove(position(key).with_context(|| format!("{name} has no `{key}`"))?)
                }
                (None, Some(position)) => members[position].clone_from(edit),
                (None, None) => members.push(edit.clone()),
            }
        }
        Ok(())
    }

    /// Drops the cases of `name` that are not among `ids`, each of which must have one.
    pub(crate) fn fit_cases(&mut self, name: &str, ids: &BTreeSet<String>) -> Result<()> {
        let cases = &mut self.0.get_mut(name).with_context(|| format!("{name} is not defined"))?.members;
        cases.retain(|case| case.starts_with('%') || ids.contains(split_member(case).0));
        let has_case = |id: &&String| cases.iter().any(|case| split_member(case).0 == *id);
        let missing: Vec<_> = ids.iter().filter(|id| !has_case(id)).collect();
        ensure!(missing.is_empty(), "{name} has no case for {missing:?}");
        Ok(())
    }

    /// Replaces a piece of text in every member.
    pub(crate) fn replace(&mut self, old: &str, new: &str) {
        let members = self.0.values_mut().flat_map(|definition| &mut definition.members);
        members.filter(|member| member.contains(old)).for_each(|member| *member = member.replace(old, new));
    }

    /// The members of all that `root` leads to. A definition with parameters is there once for each use, under a name
    /// such as `IntProvider<int(0..16)>`.
    pub(crate) fn reachable_from(&self, root: &str) -> Result<BTreeMap<String, Vec<String>>> {
        let mut found = BTreeMap::new();
        let mut pending = vec![(root.to_owned(), String::new())];
        while let Some((used, user)) = pending.pop() {
            if found.contains_key(&used) {
                continue;
            }
            let (name, arguments) = split_arguments(&used);
            let definition =
                self.0.get(name).with_context(|| format!("{user} names {name}, which is not defined"))?;
            ensure!(
                arguments.len() == definition.parameters.len(),
                "{user} has the wrong arguments in {used}"
            );
            let members: Vec<_> =
                definition.members.iter().map(|member| definition.substitute(member, &arguments)).collect();
            let uses = members.iter().flat_map(|member| names_in(&member[split_member(member).1..]));
            pending.extend(uses.map(|name| (name.to_owned(), used.clone())));
            found.insert(used, members);
        }
        Ok(found)
    }
}

impl Definition {
    fn substitute(&self, member: &str, arguments: &[&str]) -> String {
        let (key, types) = member.split_at(split_member(member).1);
        let argument = |word: &Captures<'_>| {
            let position = self.parameters.iter().position(|parameter| *parameter == word[0]);
            position.map_or(&word[0], |position| arguments[position]).to_owned()
        };
        format!("{key}{}", WORD.replace_all(types, argument))
    }
}

/// What tells a member from the others, and where the part starts that can name types.
fn split_member(member: &str) -> (&str, usize) {
    match member.split_once(':') {
        _ if member.starts_with(['|', '.']) => (member, 0),
        Some((key, _)) if key.starts_with('[') => (key, 0),
        Some((key, _)) => (key.trim_end_matches('?'), key.len()),
        None => (member, 0),
    }
}

/// The names in a type, each with its arguments.
fn names_in(types: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut position = 0;
    while let Some(word) = WORD.find_at(types, position) {
        position = word.end();
        if word.as_str().starts_with(char::is_uppercase) && !word.as_str().contains('[') {
            position += nesting(&types[position..]).take_while(|&(_, _, depth)| depth > 0).count();
            names.push(&types[word.start()..position]);
            // A key in brackets is known by the character before it.
            position -= usize::from(types[position..].starts_with('['));
        }
    }
    names
}

/// `Name<a,b>` as its name and its arguments.
fn split_arguments(used: &str) -> (&str, Vec<&str>) {
    let ends = nesting(used).filter(|&(_, character, depth)| depth == 1 && "<,>".contains(character));
    let ends: Vec<_> = ends.map(|(position, ..)| position).collect();
    let arguments = ends.windows(2).map(|pair| &used[pair[0] + 1..pair[1]]).collect();
    (&used[..ends.first().copied().unwrap_or(used.len())], arguments)
}

/// Each character with its position and the number of angle brackets that it is in or one of.
fn nesting(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    text.char_indices().scan(0_usize, |depth, (position, character)| {
        *depth += usize::from(character == '<');
        let own = *depth;
        *depth = depth.saturating_sub(usize::from(character == '>'));
        Some((position, character, own))
    })
}
