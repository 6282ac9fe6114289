//! The walk of a value along its schema.

use dps_game::{Id, Registry, UPGRADE_HINT};
use dps_nbt::{Compound, JsonTag, Tag, TagType, closest};
use dps_source::MAX_PER_FILE;
use dps_source::json::{self, Dialect, Grammar};

use crate::catalog::{Catalog, Domain, Lookup, Reference};
use crate::describe::{expected, found, is_quotable, listed};
use crate::json_text::JsonText;
use crate::other_form::other_form;
use crate::part::{Access, Part};
use crate::problem::{Effect, Problem, Report};
use crate::resolve::{Alternatives, Scope};
use crate::schema::{Schema, Subject};
use crate::trail::Trail;
use crate::types::{DefinitionId, Field, Shape, Type};
use crate::unknown_key::{Site, is_comment};

/// How many members of a part are checked. No entity has as many.
const MAX_MEMBERS: usize = 256;

/// Finds all that `value` has against the schema of `subject`. A subject without a schema has no problems.
pub fn check(catalog: &dyn Catalog, subject: Subject<'_>, value: &Tag) -> Report {
    walk(catalog, subject, value, None)
}

/// What the members of `nbt` have against all of `subjects`, which are entities or blocks. A member is right if it is
/// right for any of them.
pub fn check_part(
    catalog: &dyn Catalog,
    subjects: &[Subject<'_>],
    nbt: &Compound,
    part: Part,
) -> Vec<Problem> {
    let schema = Schema::of(catalog.profile());
    let (whole, mut found) = (nbt.clone().into(), Vec::new());
    for key in nbt.keys().take(MAX_MEMBERS) {
        let problems = |subject: &Subject<'_>| walk(catalog, *subject, &whole, Some((part, key))).problems;
        let gravest = |problems: &Vec<Problem>| problems.iter().map(|problem| problem.effect).max();
        let mut holders = subjects.iter().filter(|subject| schema.has_key(**subject, key)).peekable();
        let chosen = if holders.peek().is_some() {
            first_or_else(holders.map(problems), Vec::is_empty)
        } else {
            let compared = if schema.is_familiar(key) { subjects.len() } else { 1 };
            first_or_else(subjects.iter().take(compared).map(problems), |it| {
                gravest(it) > Some(Effect::Harmless)
            })
        };
        found.extend(chosen.into_iter().flatten());
    }
    found
}

/// The first of `items` that is wanted, or else the first of all.
fn first_or_else<T>(mut items: impl Iterator<Item = T>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    let first = items.next()?;
    Some(if is_wanted(&first) { first } else { items.find(is_wanted).unwrap_or(first) })
}

fn walk(catalog: &dyn Catalog, subject: Subject<'_>, value: &Tag, member: Option<(Part, &str)>) -> Report {
    let (part, only_key) = member.unzip();
    let schema = Schema::of(catalog.profile());
    let file = match subject {
        Subject::Resource(name) if Registry::by_name(name).is_some_and(Registry::is_reloadable) => {
            Some(FileKind::Loot)
        }
        Subject::Resource(_) => Some(FileKind::World),
        _ => None,
    };
    let mut walker = Walker {
        schema,
        catalog,
        file,
        part,
        only_key,
        is_lenient: matches!(subject, Subject::Entity(_) | Subject::Block(_)),
        counts: [0; 3],
        report: Report::default(),
    };
    if let Some(declared) = schema.subject(subject) {
        walker.value(declared, value, &Scope::default(), &Trail::Root);
    }
    let mut report = walker.report;
    let is_unexplained =
        |it: &&mut Problem| it.effect > Effect::Harmless && it.hint.is_none() && !it.is_in_key;
    for problem in report.problems.iter_mut().filter(is_unexplained) {
        problem.hint = other_form(schema.profile, subject, value, &problem.path);
    }
    report
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    /// One that the game reads before it opens a world.
    World,
    /// A loot table, an advancement, a recipe or the like, which a `reload` reads again.
    Loot,
}

/// A message and a hint.
type Words = (String, Option<String>);

struct Walker<'a> {
    schema: &'static Schema,
    catalog: &'a dyn Catalog,
    file: Option<FileKind>,
    /// How the value is used, unless it is a whole one.
    part: Option<Part>,
    /// The one key of the root that is checked.
    only_key: Option<&'a str>,
    /// Whether the game passes over what is wrong with the current value.
    is_lenient: bool,
    /// How many problems there are of each effect.
    counts: [usize; 3],
    report: Report,
}

impl Walker<'_> {
    fn value(&mut self, declared: &'static Type, value: &Tag, scope: &Scope<'_>, trail: &Trail<'_>) {
        let alternatives = self.schema.alternatives(declared, scope);
        if alternatives.takes_anything() || self.is_unknown(value) {
            return;
        }
        let before = self.counts;
        let was_lenient = self.is_lenient;
        self.is_lenient |= alternatives.is_lenient;
        match value {
            Tag::String(text) => self.string(&alternatives, text, scope, trail),
            _ if value.is_number() => self.number(&alternatives, value, trail),
            _ => match (self.schema.choose(&alternatives, value, scope), value) {
                (Some(Type::Compound(members)), Tag::Compound(compound)) => {
                    let layout = &self.schema.layout(members, compound, scope);
                    let is_filter = self.part.is_some_and(|part| part.access == Access::Read);
                    self.compound(&Site { declared, layout, compound, scope, is_filter }, trail);
                }
                (Some(Type::Properties(selector)), Tag::Compound(properties)) => {
                    self.properties(scope.select(*selector).unwrap_or_default(), properties, trail);
                }
                (Some(list @ Type::List(element, bounds)), _) => {
                    if self.part.is_none() && !bounds.contains(value.element_count().unwrap_or(0) as f64) {
                        self.out_of_range(trail, || mismatch([list], value));
                    }
                    self.elements(element, value, scope, trail);
                    if let Type::Exact(wanted) = **element {
                        self.exact_numbers(wanted, value, trail);
                    }
                }
                _ => self.refuse(trail, || mismatch(alternatives.types.clone(), value)),
            },
        }
        self.is_lenient = was_lenient;
        let part = self.part.filter(|_| self.counts == before);
        if let Some(words) = part.and_then(|part| part.never_matches(&alternatives, value)) {
            self.add(trail, Effect::Ignored, || words);
        }
    }

    fn is_unknown(&self, value: &Tag) -> bool {
        self.part.is_some_and(|part| (part.is_unknown)(value))
    }

    fn elements(&mut self, declared: &'static Type, list: &Tag, scope: &Scope<'_>, trail: &Trail<'_>) {
        for (index, element) in list.elements().into_iter().flatten().enumerate() {
            self.value(declared, &element, scope, &Trail::Element(trail, index));
        }
    }

    /// JSON has no types of number, and zeros are what an empty list gives anyway.
    fn exact_numbers(&mut self, wanted: TagType, list: &Tag, trail: &Trail<'_>) {
        let is_lost = |it: &Tag| it.tag_type() != wanted && it.as_f64().is_some_and(|number| number != 0.0);
        let Some(lost) =
            list.elements().into_iter().flatten().filter(|it| !self.is_unknown(it)).find(is_lost)
        else {
            return;
        };
        if self.file.is_none() && self.part.is_none_or(|part| part.access == Access::Write) {
            let profile = self.schema.profile;
            self.add(trail, Effect::Ignored, || {
                let message =
                    format!("{profile} ignores this list, whose numbers are not of the type {wanted}");
                let suffix = if wanted == TagType::Float { 'f' } else { 'd' };
                (message, Some(format!("write each number like `{}{suffix}`", lost.to_json())))
            });
        }
    }

    fn number(&mut self, alternatives: &Alternatives, value: &Tag, trail: &Trail<'_>) {
        let mut candidates = alternatives.with_shape(Shape::Number).peekable();
        if candidates.peek().is_none() {
            self.refuse(trail, || mismatch(alternatives.types.clone(), value));
        } else if !candidates.clone().any(|candidate| candidate.holds(value)) {
            self.out_of_range(trail, || mismatch(candidates, value));
        }
    }

    fn string(&mut self, alternatives: &Alternatives, text: &str, scope: &Scope<'_>, trail: &Trail<'_>) {
        if text.contains('"') && self.schema.profile.has_snbt_text() {
            self.literal_text(alternatives, text, trail);
        }
        let mut unknown = None;
        for candidate in alternatives.with_shape(Shape::String) {
            let (domain, reference, id) = match *candidate {
                Type::Id(Some(domain)) => (domain, Reference::Entry, Some(text)),
                Type::Removal(domain) => (domain, Reference::Entry, text.strip_prefix('!')),
                Type::Tag(domain) => (domain, Reference::Tag, text.strip_prefix('#')),
                Type::TagName(domain) => (domain, Reference::Tag, Some(text)),
                Type::Json(ref inner) => return self.json(inner, text, scope, trail),
                _ if is_instance(candidate, text) => return,
                _ => continue,
            };
            let Some(id) = id.and_then(|id| Id::parse(id).ok()) else { continue };
            let is_checked = match domain.lookup() {
                Lookup::AtOnce => true,
                // What becomes of a missing table in loot or a command is for others to say.
                Lookup::OnUse => self.file == Some(FileKind::World),
                Lookup::Unchecked => false,
            };
            if !is_checked || self.catalog.accepts(domain, reference, &id) {
                return;
            }
            unknown = Some((domain, reference, id));
        }
        let Some((domain, reference, id)) = unknown else {
            return self.refuse(trail, || {
                let (message, _) = mismatch(alternatives.types.clone(), &text.into());
                let meant = closest(text, alternatives.types.iter().filter_map(|it| it.word()));
                (message, meant.map(|meant| format!("did you mean `{meant}`?")))
            });
        };
        let catalog = self.catalog;
        // A tag that stands for a set is looked up at once. One that can be nothing but a tag is only a name.
        let is_set = alternatives.types.len() > 1 && catalog.profile().has_checked_tag_references();
        let words = || unknown_id(catalog, domain, reference, &id);
        let is_needed = domain.lookup() == Lookup::AtOnce && (reference == Reference::Entry || is_set);
        let effect = match is_needed && !self.is_lenient {
            true => Effect::Refused,
            false if catalog.is_foreign(&id) || is_comment(id.path()) => Effect::Harmless,
            false => Effect::Ignored,
        };
        self.add(trail, effect, words);
    }

    /// Reports a text component that is a string of JSON, which is shown as it stands.
    fn literal_text(&mut self, alternatives: &Alternatives, text: &str, trail: &Trail<'_>) {
        let plain_text = DefinitionId::named("TextObject/text");
        let is_text = alternatives.compounds().any(|members| members.definition == plain_text);
        let (effect, marks) = match is_text.then(|| JsonText::detect(text)).flatten() {
            Some(JsonText::Structured) => (Effect::Ignored, "brackets and quotes"),
            Some(JsonText::Quoted) => (Effect::Harmless, "quotes"),
            None => return,
        };
        self.add(trail, effect, || {
            let message = format!("this string is not read as JSON, so players see its {marks}");
            let hint = "since 1.21.5 text is written without a string around it";
            (message, Some(format!("{hint}{UPGRADE_HINT}")))
        });
    }

    fn json(&mut self, declared: &'static Type, text: &str, scope: &Scope<'_>, trail: &Trail<'_>) {
        match json::parse::<JsonTag>(text, &Dialect { grammar: Grammar::Lenient, ..Dialect::STANDARD }) {
            Ok(value) => self.value(declared, &value.into(), scope, trail),
            Err(error) => {
                self.refuse(trail, || (format!("this string is not JSON: {error}"), None));
            }
        }
    }

    fn compound(&mut self, site: &Site<'_>, trail: &Trail<'_>) {
        let Site { layout, compound, scope, .. } = *site;
        // Nothing can be said of the other keys while the one that gives them their meaning is wrong.
        for &key in &layout.selectors {
            let before = self.counts;
            if let (Some(field), Some(value)) = (layout.field(key), compound.get(key)) {
                self.field(field, value, &scope.enter(compound, key).settled(layout), trail);
            }
            if self.counts != before {
                return;
            }
        }
        let mut unknown = Vec::new();
        let only_key = self.only_key.filter(|_| matches!(trail, Trail::Root));
        let is_due = |key: &str| !layout.selectors.contains(&key) && only_key.is_none_or(|only| key == only);
        for (key, value) in compound.iter().filter(|(key, _)| is_due(key)) {
            let key = key.as_str();
            let inner = scope.enter(compound, key).settled(layout);
            if let Some(field) = layout.field(key) {
                self.field(field, value, &inner, trail);
            } else if let Some((keys, values)) = layout.entry(key) {
                let before = self.counts;
                self.value(keys, &key.into(), &inner, &Trail::Key(trail, key));
                if self.counts == before {
                    self.value(values, value, &inner, &Trail::Value(trail, key));
                }
            } else if !is_comment(key) && is_quotable(key) && !self.is_unknown(&key.into()) {
                unknown.push(key);
            }
        }
        if !unknown.is_empty() || layout.missing(compound).next().is_some() {
            self.keys(site, &unknown, trail);
        }
    }

    fn field(&mut self, field: &'static Field, value: &Tag, scope: &Scope<'_>, trail: &Trail<'_>) {
        let was_lenient = self.is_lenient;
        self.is_lenient |= !field.is_required
            && self.file == Some(FileKind::World)
            && !self.schema.profile.has_strict_optional_fields();
        self.value(&field.value, value, scope, &Trail::Value(trail, field.key));
        self.is_lenient = was_lenient;
    }

    /// Reports the keys that are unknown and those that are missing. One that stands for another is one problem.
    #[cold]
    fn keys(&mut self, site: &Site<'_>, unknown: &[&str], trail: &Trail<'_>) {
        let Site { layout, compound, .. } = *site;
        let mut missing: Vec<_> =
            layout.missing(compound).filter(|_| self.part.is_none()).map(|field| field.key).collect();
        if !layout.is_open || !missing.is_empty() {
            self.report.unlisted += unknown.len().saturating_sub(MAX_PER_FILE);
            for &key in unknown.iter().take(MAX_PER_FILE) {
                let (why, trail) = (site.explain(key, self.catalog), Trail::Key(trail, key));
                if let Some(position) = missing.iter().position(|&key| Some(key) == why.meant) {
                    let message = format!("{}, and {}", absence(&[missing.remove(position)]), why.message);
                    self.refuse(&trail, || (message, why.hint));
                } else if !layout.is_open {
                    self.add(&trail, why.effect, || (why.message, why.hint));
                }
            }
        }
        if !missing.is_empty() {
            self.refuse(trail, || (absence(&missing), None));
        }
    }

    /// The game keeps the default of a property that it cannot read.
    fn properties(&mut self, block: &str, properties: &Compound, trail: &Trail<'_>) {
        let blocks = self.catalog.profile().blocks();
        let Some(known) = blocks.get(block).map(|block| &blocks[block]) else { return };
        for (name, value) in properties.iter().filter(|(name, _)| !is_comment(name.as_str())) {
            let name = name.as_str();
            match known.property(name) {
                Some(property) if value.as_str().is_some_and(|text| property.value_index(text).is_some()) => {
                }
                Some(property) => self.add(&Trail::Value(trail, name), Effect::Ignored, || {
                    let words: Vec<_> = match value {
                        Tag::String(_) => property.values.iter().map(|word| Type::Word(word)).collect(),
                        _ => vec![Type::String],
                    };
                    mismatch(&words, value)
                }),
                None => {
                    let meant = closest(name, known.properties().iter().map(|property| property.name));
                    let effect = if meant.is_some() { Effect::Ignored } else { Effect::Harmless };
                    self.add(&Trail::Key(trail, name), effect, || {
                        let message = format!("the game ignores `{name}`, which is no property of `{block}`");
                        (message, meant.map(|meant| format!("did you mean `{meant}`?")))
                    });
                }
            }
        }
    }

    /// Reports what the game refuses, unless it is lenient here.
    fn refuse(&mut self, trail: &Trail<'_>, words: impl FnOnce() -> Words) {
        self.add(trail, if self.is_lenient { Effect::Ignored } else { Effect::Refused }, words);
    }

    fn out_of_range(&mut self, trail: &Trail<'_>, words: impl FnOnce() -> Words) {
        // Many ranges in loot are only advice, and its typed decoders hold those that the game enforces.
        if self.file != Some(FileKind::Loot) {
            self.add(trail, if self.is_lenient { Effect::Harmless } else { Effect::Refused }, words);
        }
    }

    #[cold]
    fn add(&mut self, trail: &Trail<'_>, effect: Effect, words: impl FnOnce() -> Words) {
        self.counts[effect as usize] += 1;
        if self.counts[effect as usize] > MAX_PER_FILE {
            self.report.unlisted += 1;
            return;
        }
        let (message, hint) = words();
        let is_in_key = matches!(trail, Trail::Key(..));
        self.report.problems.push(Problem { path: trail.path(), is_in_key, effect, message, hint });
    }
}

/// Whether a string is of a type that names nothing.
fn is_instance(of: &Type, text: &str) -> bool {
    match of {
        Type::String => true,
        Type::Color => text.strip_prefix('#').is_some_and(|digits| u32::from_str_radix(digits, 16).is_ok()),
        Type::Path => Id::new("minecraft", text).is_ok(),
        Type::Id(_) => Id::parse(text).is_ok(),
        _ => of.is_word(text),
    }
}

fn absence(keys: &[&str]) -> String {
    match keys {
        [_] => format!("the required key {} is missing", listed(keys)),
        _ => format!("the required keys {} are missing", listed(keys)),
    }
}

fn mismatch<'a>(types: impl IntoIterator<Item = &'a Type>, value: &Tag) -> Words {
    (format!("expected {}, but found {}", expected(types), found(value)), None)
}

fn unknown_id(catalog: &dyn Catalog, domain: Domain, reference: Reference, id: &Id) -> Words {
    let (kind, mark) = (if reference == Reference::Tag { " tag" } else { "" }, reference.mark());
    (format!("unknown {domain}{kind} `{mark}{id}`"), catalog.hint(domain, reference, id))
}
