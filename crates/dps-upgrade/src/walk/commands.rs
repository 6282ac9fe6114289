//! A command, argument by argument.

use std::ops::Range;

use dps_game::{Parser, Registry};
use dps_schema::Subject;
use dps_syntax::{Part, split};

use super::Walker;
use super::arguments::selected_type;
use super::holders::Holder;
use crate::context::Usage;
use crate::ids;

/// A command, and the edits to it so far.
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) parts: &'a [Part],
    edits: Vec<(Range<usize>, String)>,
    /// The type of `@s`, if the line has said.
    executor: Option<String>,
    /// What the next path or compound belongs to.
    holder: Holder,
}

impl<'a> Line<'a> {
    /// The text of a part.
    pub(super) fn word(&self, position: usize) -> Option<&'a str> {
        Some(&self.text[self.parts.get(position)?.span.range()])
    }

    /// The word of a part that is a literal, and otherwise nothing.
    fn literal(&self, position: Option<usize>) -> &'static str {
        let part = position.and_then(|position| self.parts.get(position));
        part.filter(|part| part.parser.is_none()).map_or("", |part| part.name)
    }

    /// Replaces a part, if there is a new text for it.
    pub(super) fn set(&mut self, position: usize, new: Option<String>) {
        self.edits.extend(self.parts.get(position).zip(new).map(|(part, new)| (part.span.range(), new)));
    }

    pub(super) fn edit(&mut self, range: Range<usize>, new: String) {
        self.edits.push((range, new));
    }

    /// Of two edits that overlap, the one that starts first is made.
    fn finish(mut self) -> Option<String> {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in &self.edits {
            if range.start >= done {
                text.extend([&self.text[done..range.start], new]);
                done = range.end;
            }
        }
        (!self.edits.is_empty()).then(|| text + &self.text[done..])
    }
}

impl Walker<'_> {
    /// Upgrades a line of a function, which may be a macro line.
    pub(crate) fn function_line(&mut self, line: &str) -> Option<String> {
        match line.strip_prefix('$') {
            Some(command) => Some(format!(
                "${}",
                self.within(|it| it.is_unchecked = true, |walker| walker.command(command))?
            )),
            None => self.command(line),
        }
    }

    pub(super) fn command(&mut self, text: &str) -> Option<String> {
        let parts = &split(&self.stage.grammar, text);
        let mut line = Line { text, parts, edits: Vec::new(), executor: None, holder: Holder::Pack };
        for (position, part) in parts.iter().enumerate() {
            match part.parser {
                Some(parser) => self.argument(&mut line, position, parser),
                None if position == 0 || line.literal(Some(position - 1)) == "run" => {
                    line.holder = Holder::Pack;
                    self.words(&mut line, position);
                }
                None if part.name == "storage" => line.holder = Holder::Pack,
                None if part.name == "on" => line.executor = None,
                None => {}
            }
        }
        line.finish()
    }

    fn argument(&mut self, line: &mut Line<'_>, position: usize, parser: Parser) {
        let (text, before) = (line.word(position).unwrap_or_default(), line.literal(position.checked_sub(1)));
        let name = line.parts[position].name;
        let new = match parser {
            Parser::Entity { .. } | Parser::GameProfile | Parser::ScoreHolder { .. } => {
                let new = self.selector(text, line.executor.as_deref());
                match before {
                    "as" => line.executor = selected_type(text, line.executor.as_deref()),
                    "entity" => line.holder = Holder::Entity(selected_type(text, line.executor.as_deref())),
                    _ => {}
                }
                new
            }
            Parser::BlockPos if before == "block" => return line.holder = Holder::Block(None),
            Parser::Resource(Registry::EntityType) if before == "summon" => {
                return self.summon(line, position);
            }
            Parser::NbtCompoundTag if line.literal(position.checked_sub(3)) == "summon" => return,
            Parser::NbtCompoundTag => self.data(text, &line.holder, Usage::Merge),
            Parser::NbtPath => return self.path_argument(line, position),
            Parser::Component => self.text(text, Subject::Text),
            Parser::Style => self.text(text, Subject::Style),
            Parser::BlockState => self.block(text, Usage::Whole),
            Parser::BlockPredicate => self.block(text, Usage::Test),
            Parser::ItemStack => self.item(text, Usage::Whole),
            Parser::ItemPredicate => self.item(text, Usage::Test),
            Parser::Particle => return self.particle_argument(line, position),
            Parser::LootTable => self.inline(text, Registry::LootTable),
            Parser::LootPredicate => self.inline(text, Registry::Predicate),
            Parser::LootModifier => self.inline(text, Registry::ItemModifier),
            Parser::Dialog => self.inline(text, Registry::Dialog),
            Parser::Resource(registry)
            | Parser::ResourceKey(registry)
            | Parser::ResourceOrTag(registry)
            | Parser::ResourceOrTagKey(registry) => ids::upgrade_either(&mut self.context, registry, text),
            Parser::ResourceLocation if name == "sound" => {
                ids::upgrade_either(&mut self.context, Registry::SoundEvent, text)
            }
            Parser::ObjectiveCriteria => self.criterion(text),
            Parser::ItemSlot | Parser::ItemSlots => self.slot(text),
            Parser::Color => self.color(text),
            _ => None,
        };
        line.set(position, new);
    }

    fn summon(&mut self, line: &mut Line<'_>, position: usize) {
        let kind = line.word(position).unwrap_or_default();
        let is_command = position == 1 || line.literal(position.checked_sub(2)) == "run";
        let (new_kind, new_nbt) = self.summoned(kind, line.word(position + 2).filter(|_| is_command));
        line.set(position, new_kind);
        line.executor = Some(kind.to_owned());
        let end = line.text.len();
        match (new_nbt, line.parts.len() - position) {
            (Some(nbt), _) if !is_command => {
                self.context.leave(format_args!("to be as it was, the entity needs `{nbt}`"))
            }
            (Some(nbt), 1) => line.edit(end..end, format!(" ~ ~ ~ {nbt}")),
            (Some(nbt), 2) => line.edit(end..end, format!(" {nbt}")),
            (nbt, _) => line.set(position + 2, nbt),
        }
    }

    fn path_argument(&mut self, line: &mut Line<'_>, position: usize) {
        let (path, holder) = (line.word(position).unwrap_or_default(), line.holder.clone());
        let operation = line.literal(Some(position + 1));
        let source = position + if operation == "insert" { 3 } else { 2 };
        let is_modified = line.literal(position.checked_sub(3)) == "modify";
        let usage = match (line.literal(Some(source)), line.literal(Some(source + 1))) {
            _ if line.literal(position.checked_sub(4)) == "store" => Usage::Fill,
            _ if !is_modified => Usage::Test,
            ("value", _) => {
                let value = line.word(source + 1).unwrap_or_default();
                let (path, value) = self.assignment(path, value, &holder, operation);
                line.set(position, path);
                return line.set(source + 1, value);
            }
            (_, "storage") => Usage::FillFromStorage,
            _ => Usage::Fill,
        };
        let new = self.path(path, &holder, usage);
        line.set(position, new);
    }

    /// Before 1.20.5 the options are further words, which `split` has taken for other arguments.
    fn particle_argument(&mut self, line: &mut Line<'_>, position: usize) {
        let span = line.parts[position].span.range();
        let words: Vec<_> = line.text[span.end..].split(' ').skip(1).collect();
        if let Some((new, count)) = self.particle(&line.text[span.clone()], &words) {
            let length: usize = words[..count].iter().map(|word| word.len() + 1).sum();
            line.edit(span.start..span.end + length, new);
        }
    }
}
