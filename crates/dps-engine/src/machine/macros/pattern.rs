//! A macro line that is lowered once, with typed holes: ints, names, keys of paths and quoted strings.
//!
//! The holes are found by lowering the line with a telltale number in each, and seeing where they land.

use std::fmt::Write;

use dps_game::Id;
use dps_model::score::Holders;
use dps_nbt::{Dialect, Key, Reader, Tag};
use dps_pack::resources::Resources;
use dps_rules::context::Server;
use dps_syntax::IdOrTag;
use dps_world::Names;

use super::argument::Argument;
use crate::commands::function::Callee;
use crate::commands::line::Line;
use crate::commands::lower::lower;
use crate::commands::operand::Operand;
use crate::compile::templates::{Expanded, MacroLine, Part, bit};

/// A line and a value that are no longer than this cannot make an expansion that is too long.
const MAX_LINE_LENGTH: usize = 1 << 16;
const MAX_VALUE_LENGTH: usize = 1 << 12;
const MAX_HOLES: usize = 256;

/// Telltales have ten digits, so a hole that is only a part of a number does not parse.
const TELLTALE_DIGITS: usize = 10;

#[derive(Debug)]
pub(super) struct Pattern {
    pub(super) line: Line,
    slots: Vec<Slot>,
    takes_negatives: bool,
}

/// Something in the line that has a hole in it.
#[derive(Debug, PartialEq)]
struct Slot {
    address: Address,
    content: Content,
    /// The [`bit`] of each parameter that it takes, once the pattern is complete.
    uses: u64,
}

#[derive(Clone, Debug, PartialEq)]
struct Address {
    /// The index of a stage, or one past the last for the tail.
    part: usize,
    operand: usize,
    /// The way into the operand: a place among the parts of each thing that holds the slot.
    route: Vec<usize>,
}

impl Address {
    #[inline(always)]
    fn find<'l>(&self, line: &'l mut Line) -> Option<Operand<'l>> {
        let mut operand = line.operand_mut(self.part, self.operand)?;
        for &index in &self.route {
            operand = operand.into_part(index)?;
        }
        Some(operand)
    }
}

/// Holes are numbered in the line's order until the pattern is complete, and by their parameters from then on.
#[derive(Debug, PartialEq)]
enum Content {
    Int(usize),
    Text(Alphabet, Vec<Part>),
}

/// The characters that stand for themselves in a kind of text, and cannot end it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Alphabet {
    Holder = 1,
    Id = 2,
    Key = 4,
    Quoted = 8,
    Word = 16,
}

impl Alphabet {
    /// For each byte, the alphabets that have it.
    const OF_BYTE: [u8; 256] = {
        const fn flag(alphabet: Alphabet, is_in: bool) -> u8 {
            if is_in { alphabet as u8 } else { 0 }
        }

        let (mut table, mut index) = ([0; 256], 0);
        while index < table.len() {
            let byte = index as u8;
            // 0xf4 leads the stand-ins for halves of surrogate pairs, which join when they meet.
            let is_plain = byte >= b' ' && !matches!(byte, b'"' | b'\'' | b'\\' | 0xf4);
            table[index] = flag(Self::Holder, byte.is_ascii_graphic())
                | flag(Self::Id, matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/'))
                | flag(Self::Key, is_plain && !matches!(byte, b' ' | b'.' | b'[' | b']' | b'{' | b'}'))
                | flag(Self::Quoted, is_plain)
                | flag(Self::Word, byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b'+'));
            index += 1;
        }
        table
    };

    /// The text of an argument, if it is all in this alphabet, as that of an int always is.
    #[inline]
    fn spelling(self, argument: &mut Argument, dialect: Dialect) -> Option<&str> {
        let is_int = argument.as_int().is_some();
        argument.text(dialect).filter(|text| is_int || self.spells(text))
    }

    #[inline]
    fn spells(self, value: &str) -> bool {
        value.len() <= MAX_VALUE_LENGTH
            && (!value.is_empty() || self == Self::Quoted)
            && value.bytes().fold(self as u8, |kept, byte| kept & Self::OF_BYTE[usize::from(byte)]) != 0
    }
}

/// What filling in a pattern needs.
pub(super) struct Filler<'a, 's> {
    pub(super) server: &'a mut Server<'s>,
    pub(super) arguments: &'a mut [Argument],
    pub(super) dialect: Dialect,
    /// Room in which to put a text together.
    pub(super) text: &'a mut String,
}

impl Pattern {
    /// There are two rounds, so that a constant which happens to equal a telltale is not taken for it.
    #[cold]
    pub(super) fn find(resources: &Resources, names: &mut Names, template: &MacroLine) -> Option<Self> {
        let count = template.holes.len();
        if count > MAX_HOLES || template.fixed_length() > MAX_LINE_LENGTH {
            return None;
        }
        let mut probe =
            Probe { first: 1_100_000_000, spaced: vec![false; count], negated: vec![false; count] };
        let (line, mut slots) = probe.run(resources, names, template)?;
        let (mut is_int, mut landings) = (vec![false; count], vec![0; count]);
        for content in slots.iter_mut().map(|slot| &mut slot.content) {
            let kind = if let Content::Text(alphabet, _) = content { Some(*alphabet) } else { None };
            content.visit_holes(|&mut hole| {
                (is_int[hole], probe.spaced[hole]) = (kind.is_none(), kind == Some(Alphabet::Quoted));
                landings[hole] += 1;
            });
        }
        let mut agrees =
            |probe: Probe| probe.run(resources, names, template).is_some_and(|(_, it)| it == slots);
        if landings.iter().any(|&landings| landings != 1)
            || !agrees(Probe { first: 1_200_000_000, ..probe.clone() })
        {
            return None;
        }
        let takes_negatives = is_int.contains(&true) && agrees(Probe { negated: is_int, ..probe });
        for Slot { content, uses, .. } in &mut slots {
            content.visit_holes(|hole| {
                *hole = template.holes[*hole];
                *uses |= bit(*hole);
            });
        }
        Some(Self { line, slots, takes_negatives })
    }

    /// Writes the arguments whose [`bit`] is in `changed` into a copy of its line. False if one could have made the
    /// line parse in another way, and then the copy is of no use.
    #[inline(always)]
    pub(super) fn fill(&self, line: &mut Line, changed: u64, filler: Filler) -> bool {
        let Filler { server, arguments, dialect, text } = filler;
        for Slot { address, content, .. } in self.slots.iter().filter(|slot| slot.uses & changed != 0) {
            let written = match content {
                Content::Int(parameter) => {
                    let value = arguments[*parameter].as_int().filter(|&it| it >= 0 || self.takes_negatives);
                    value.and_then(|value| write_int(line, address, value))
                }
                Content::Text(alphabet, parts) => {
                    Filler { server, arguments, dialect, text }.write_text(line, address, *alphabet, parts)
                }
            };
            if written.is_none() {
                return false;
            }
        }
        true
    }
}

impl Content {
    fn visit_holes(&mut self, mut visit: impl FnMut(&mut usize)) {
        match self {
            Self::Int(hole) => visit(hole),
            Self::Text(_, parts) => parts.iter_mut().for_each(|part| {
                if let Part::Parameter(hole) = part {
                    visit(hole);
                }
            }),
        }
    }
}

impl Filler<'_, '_> {
    #[inline(never)]
    fn write_text(
        self,
        line: &mut Line,
        address: &Address,
        alphabet: Alphabet,
        parts: &[Part],
    ) -> Option<()> {
        let text = match parts {
            [Part::Parameter(only)] => alphabet.spelling(&mut self.arguments[*only], self.dialect)?,
            _ => {
                self.text.clear();
                for part in parts {
                    self.text.push_str(match part {
                        Part::Text(text) => text,
                        Part::Parameter(parameter) => {
                            alphabet.spelling(&mut self.arguments[*parameter], self.dialect)?
                        }
                    });
                }
                self.text.as_str()
            }
        };
        let id = |text| Id::read(&mut Reader::new(text)).ok();
        let names = self.server.world.names_mut();
        match address.find(line)? {
            Operand::Holder(holder) if Holders::is_name(text) => *holder = names.intern(text),
            Operand::Objective(objective) => *objective = names.intern(text),
            Operand::EntityTag(tag) => *tag = names.intern(text),
            Operand::Storage(storage) => *storage = names.intern(&id(text)?),
            Operand::Callee(callee) => {
                let name = text.strip_prefix('#');
                let name = IdOrTag { id: id(name.unwrap_or(text))?, is_tag: name.is_some() };
                *callee = Callee::named(self.server.resources, name);
            }
            Operand::Key(key) => *key = Key::new(text),
            Operand::Tag(tag) => *tag = text.into(),
            _ => return None,
        }
        Some(())
    }
}

#[inline(never)]
fn write_int(line: &mut Line, address: &Address, value: i32) -> Option<()> {
    match address.find(line)? {
        Operand::Int(number) | Operand::Tag(Tag::Int(number)) => *number = value,
        Operand::Range(range) => range.min.iter_mut().chain(&mut range.max).for_each(|bound| *bound = value),
        _ => return None,
    }
    Some(())
}

/// One lowering of the line with telltales.
#[derive(Clone)]
struct Probe {
    /// The telltale of the first hole. The others count on from it.
    first: i32,
    /// The holes whose telltale has a space after it, which only a quoted string can hold.
    spaced: Vec<bool>,
    negated: Vec<bool>,
}

impl Probe {
    fn run(
        &self,
        resources: &Resources,
        names: &mut Names,
        template: &MacroLine,
    ) -> Option<(Line, Vec<Slot>)> {
        let (mut expanded, mut holes) = (Expanded::default(), 0..);
        template.expand(&mut expanded, |_, text| {
            let hole = holes.next()?;
            write!(text, "{}{}", self.telltale(hole), if self.spaced[hole] { " " } else { "" }).ok()
        })?;
        let text = &expanded.text;
        let command = dps_syntax::try_parse(&resources.function_grammar, &resources.terse_registries, text)?;
        let (mut line, mut slots) = (lower(resources, names, text, command), Vec::new());
        for part in 0..=line.stages.len() {
            let mut address = Address { part, operand: 0, route: Vec::new() };
            while self.search(names, &mut line, &mut address, &mut slots) {
                address.operand += 1;
            }
        }
        Some((line, slots))
    }

    fn telltale(&self, hole: usize) -> i32 {
        (self.first + hole as i32) * if self.negated[hole] { -1 } else { 1 }
    }

    fn hole_of(&self, number: i32) -> Option<usize> {
        let hole = usize::try_from(number.checked_abs()? - self.first).ok()?;
        (hole < self.spaced.len() && self.telltale(hole) == number).then_some(hole)
    }

    /// Adds a slot for each thing at or under `address` that has a telltale in it. False if nothing is there.
    fn search(&self, names: &Names, line: &mut Line, address: &mut Address, slots: &mut Vec<Slot>) -> bool {
        let Some(operand) = address.find(line) else { return false };
        if let Some(content) = self.content_of(names, &operand) {
            slots.push(Slot { address: address.clone(), content, uses: 0 });
            return true;
        }
        for index in 0.. {
            address.route.push(index);
            let exists = self.search(names, line, address, slots);
            address.route.pop();
            if !exists {
                break;
            }
        }
        true
    }

    fn content_of(&self, names: &Names, operand: &Operand) -> Option<Content> {
        let int = |number| self.hole_of(number).map(Content::Int);
        match operand {
            Operand::Int(number) => int(**number),
            Operand::Tag(Tag::Int(number)) => int(*number),
            // With two different bounds, whether the range parses depends on their order.
            Operand::Range(range) if range.min.zip(range.max).is_none_or(|(min, max)| min == max) => {
                int(range.min.or(range.max)?)
            }
            Operand::Holder(holder) => self.split(Alphabet::Holder, names.resolve(**holder)),
            Operand::Objective(objective) => self.split(Alphabet::Word, names.resolve(**objective)),
            Operand::EntityTag(tag) => self.split(Alphabet::Word, names.resolve(**tag)),
            Operand::Storage(storage) => self.split(Alphabet::Id, names.resolve(**storage).as_str()),
            Operand::Callee(Callee::Absent(name)) => {
                self.split(Alphabet::Id, &format!("{}{}", if name.is_tag { "#" } else { "" }, name.id))
            }
            Operand::Key(key) => self.split(Alphabet::Key, key),
            Operand::Tag(Tag::String(text)) => self.split(Alphabet::Quoted, text),
            _ => None,
        }
    }

    /// Splits a text at its telltales, if it has any.
    fn split(&self, alphabet: Alphabet, mut text: &str) -> Option<Content> {
        let find_telltale = |text: &str| {
            (0..text.len())
                .find_map(|at| Some((at, self.hole_of(text.get(at..at + TELLTALE_DIGITS)?.parse().ok()?)?)))
        };
        let fixed = |text: &str| (!text.is_empty()).then(|| Part::Text(text.into()));
        let mut parts = Vec::new();
        while let Some((at, hole)) = find_telltale(text) {
            parts.extend(fixed(&text[..at]).into_iter().chain([Part::Parameter(hole)]));
            text = text[at + TELLTALE_DIGITS..].strip_prefix(if self.spaced[hole] { " " } else { "" })?;
        }
        (!parts.is_empty()).then(|| Content::Text(alphabet, parts.into_iter().chain(fixed(text)).collect()))
    }
}
