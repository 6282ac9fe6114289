//! What a running command can reach.

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_game::math::Vec3;
use dps_game::{GameruleId, Profile};
use dps_model::Registries;
use dps_pack::resources::Resources;
use dps_world::entity::{DroppedKey, Entity};
use dps_world::{EntityId, World};

use super::books::Unsimulated;
use super::{Books, Event, Output, Source, holder_name};

/// The loaded packs, the world, and the books in which the rules leave word for whoever runs them.
#[derive(Debug)]
pub struct Server<'a> {
    pub resources: &'a Resources,
    pub world: &'a mut World,
    pub books: &'a mut Books,
}

impl<'a> Server<'a> {
    pub fn reborrow(&mut self) -> Server<'_> {
        Server { resources: self.resources, world: self.world, books: self.books }
    }

    pub fn profile(&self) -> &'static Profile {
        self.world.profile()
    }

    pub fn registries(&self) -> &'a Registries {
        &self.resources.registries
    }

    /// Gives an output. The machine adds the tick and the line.
    pub fn emit(&mut self, output: Output) {
        self.books.events.push(Event::output(output));
    }

    /// Whether anyone reads `data` outputs. Ask before gathering what only they need.
    #[inline]
    pub fn wants_feedback(&self) -> bool {
        self.books.audience.reads_feedback
    }

    /// Gives the `data` output that `describe` makes, if anyone reads those.
    #[inline]
    pub fn feedback(&mut self, describe: impl FnOnce(&World) -> Output) {
        if self.wants_feedback() {
            let output = describe(self.world);
            self.emit(output);
        }
    }

    /// Gives a warning about a command that goes on all the same.
    pub fn warn(&mut self, fault: Fault) {
        self.books.events.push(Event::Warning(fault));
    }

    /// The same, unless the running command has given that warning already.
    pub(crate) fn warn_once(&mut self, fault: Fault) {
        let is_repeat =
            |event: &Event| matches!(event, Event::Warning(given) if given.message == fault.message);
        if !self.books.events.iter().any(is_repeat) {
            self.warn(fault);
        }
    }

    /// Warns of NBT keys that the game would silently discard.
    pub fn warn_of_dropped(&mut self, dropped: Vec<DroppedKey>) {
        for key in dropped {
            self.warn(Fault {
                hint: key.hint(),
                ..Fault::new(DiagnosticCode::DroppedNbt, &key).about(&key.key)
            });
        }
    }

    /// Says that a part of a command's work is outside the model, so that the `unsupported` policy applies.
    pub fn note_unsupported(&mut self, what: &'static str) {
        self.books.events.push(Event::Unsupported(what));
    }

    /// Says that the game would have done something more here, which no command asked for.
    pub fn note_ambient(&mut self, what: &str) {
        self.warn(Fault::unsupported(what).ambient());
    }

    /// Says that a pack expects what only a simulated world does, such as `hoppers move no items`. If this one is
    /// not simulated, its next tick gives a warning.
    pub fn note_unsimulated(&mut self, what: &'static str) {
        if self.could_warn_of_stillness() {
            self.books.unsimulated = Unsimulated::Due(what);
        }
    }

    /// The same for an entity whose NBT a command has written, if that has left it with a `Motion`.
    #[inline]
    pub fn note_motion(&mut self, id: EntityId) {
        let would_move = |entity: &Entity| !entity.is_inert() && entity.body.motion != Vec3::ZERO;
        if self.could_warn_of_stillness() && self.world.entity(id).is_some_and(would_move) {
            self.books.unsimulated = Unsimulated::Due("`Motion` moves no entity");
        }
    }

    fn could_warn_of_stillness(&self) -> bool {
        !self.world.is_simulated() && self.books.unsimulated == Unsimulated::Unnoticed
    }

    /// Gives the warning that was [noted](Self::note_unsimulated), if one is due.
    pub(crate) fn warn_of_stillness(&mut self) {
        let Unsimulated::Due(what) = self.books.unsimulated else { return };
        if self.world.is_simulated() {
            self.books.unsimulated = Unsimulated::Unnoticed;
        } else {
            self.books.unsimulated = Unsimulated::Told;
            let fault =
                Fault::new(DiagnosticCode::NotSimulated, format_args!("{what}, because `simulate` is off"));
            self.warn(fault.with_hint("turn on the `simulate` setting (`--simulate`), as game tests do"));
        }
    }

    /// The executor's name or UUID, or else the command block's name or `Server`.
    pub fn executor_name(&self, source: &Source) -> &str {
        source
            .entity
            .map_or(self.books.sender.as_deref().unwrap_or("Server"), |id| holder_name(self.world, id))
    }

    pub fn max_chain_length(&self) -> i32 {
        self.world.gamerule(GameruleId::MAX_COMMAND_SEQUENCE_LENGTH).as_i32()
    }

    pub fn chain_length_rule(&self) -> &'static str {
        self.profile().gamerules()[GameruleId::MAX_COMMAND_SEQUENCE_LENGTH].name
    }

    pub fn max_forks(&self) -> usize {
        usize::try_from(self.world.gamerule(GameruleId::MAX_COMMAND_FORKS).as_i32()).unwrap_or(0)
    }

    pub fn fork_rule(&self) -> &'static str {
        self.profile().gamerules()[GameruleId::MAX_COMMAND_FORKS].name
    }
}

/// A rule that the version lacks counts as on.
pub fn is_rule_on(world: &World, name: &str) -> bool {
    let rule = world.profile().gamerules().get_by_either_name(name);
    rule.is_none_or(|(rule, is_inverted)| world.gamerule(rule).as_bool() != is_inverted)
}
