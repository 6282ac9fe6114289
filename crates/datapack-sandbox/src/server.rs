//! What a running command can reach.

use dps_diagnostic::Fault;
use dps_game::math::{BlockPos, Rotation, Vec3};
use dps_game::{GameruleId, Profile};
use dps_model::coordinates::Coordinates;
use dps_model::{Anchor, Registries};
use dps_world::entity::{DroppedKey, Entity};
use dps_world::{DimensionId, EntityId, World};

use crate::history::{Output, log_is_full};
use crate::outcome::{Failure, Fallible};
use crate::program::Program;
use crate::runtime::{Event, Runtime};
use crate::{DiagnosticCode, Gap, UnsupportedMode};

/// The loaded packs, the world, and the sandbox's own books.
#[derive(Debug)]
pub(crate) struct Server<'a> {
    pub(crate) program: &'a Program,
    pub(crate) world: &'a mut World,
    pub(crate) runtime: &'a mut Runtime,
}

/// Who runs a command, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(crate) pos: Vec3,
    pub(crate) rotation: Rotation,
    pub(crate) entity: Option<EntityId>,
    pub(crate) dimension: DimensionId,
    pub(crate) anchor: Anchor,
    /// Whether it runs for the game test in progress.
    pub(crate) in_test: bool,
}

impl Source {
    /// The server itself, at the origin of the overworld.
    pub(crate) const SERVER: Self = Self {
        pos: Vec3::ZERO,
        rotation: Rotation::ZERO,
        entity: None,
        dimension: DimensionId::OVERWORLD,
        anchor: Anchor::Feet,
        in_test: false,
    };

    /// The server as it runs load, tick and scheduled functions: at the world spawn.
    pub(crate) fn at_world_spawn(world: &World) -> Self {
        let spawn = &world.settings().spawn;
        let elsewhere = Some(&spawn.dimension).filter(|id| id.vanilla_path() != Some("overworld"));
        let dimension = elsewhere.and_then(|id| world.names().lookup(id)).unwrap_or(DimensionId::OVERWORLD);
        Self { pos: spawn.pos, dimension, ..Self::SERVER }
    }

    /// An entity, where it stands.
    pub(crate) fn of_entity(world: &World, id: EntityId) -> Self {
        Self { entity: Some(id), ..Self::SERVER }.at(world, id)
    }

    /// The same executor, at an entity's place.
    #[inline]
    pub(crate) fn at(&self, world: &World, id: EntityId) -> Self {
        world.entity(id).map_or(*self, |entity| Self {
            pos: entity.pos,
            rotation: entity.rotation,
            dimension: entity.dimension,
            ..*self
        })
    }

    /// The point that local coordinates and `facing` start from.
    pub(crate) fn anchor_position(&self, world: &World) -> Vec3 {
        let entity = self.entity.and_then(|id| world.entity(id));
        entity.map_or(self.pos, |entity| anchored(self.pos, entity, self.anchor))
    }

    #[inline(always)]
    pub(crate) fn resolve(&self, world: &World, coordinates: &Coordinates) -> Vec3 {
        match coordinates {
            Coordinates::World([x, y, z]) => {
                Vec3::new(x.resolve(self.pos.x), y.resolve(self.pos.y), z.resolve(self.pos.z))
            }
            Coordinates::Local(_) => self.resolve_local(world, coordinates),
        }
    }

    #[inline(never)]
    fn resolve_local(&self, world: &World, coordinates: &Coordinates) -> Vec3 {
        coordinates
            .resolve(self.pos, self.rotation, world.profile().sine_table(), || self.anchor_position(world))
    }

    /// The block that `coordinates` name, which must be one that the world can hold.
    #[inline(always)]
    pub(crate) fn block_in_world(&self, world: &World, coordinates: &Coordinates) -> Fallible<BlockPos> {
        let pos = self.resolve(world, coordinates).block();
        if world.is_in_bounds(self.dimension, pos) { Ok(pos) } else { Err(out_of_world(pos.x, pos.y, pos.z)) }
    }

    /// `@s`, for a command that acts on whoever runs it.
    pub(crate) fn require_entity(&self) -> Fallible<EntityId> {
        self.entity.ok_or_else(|| Failure::error("this command needs an entity to run it"))
    }

    /// `@s`, for a command that only a player can run.
    pub(crate) fn require_player(&self, world: &World) -> Fallible<EntityId> {
        let player = self.entity.filter(|&id| world.entity(id).is_some_and(Entity::is_player));
        player.ok_or_else(|| Failure::error("this command needs a player to run it"))
    }
}

/// The point at an entity's `anchor`, if its feet were at `feet`.
pub(crate) fn anchored(feet: Vec3, entity: &Entity, anchor: Anchor) -> Vec3 {
    match anchor {
        Anchor::Feet => feet,
        Anchor::Eyes => Vec3 { y: feet.y + f64::from(entity.eye_height()), ..feet },
    }
}

/// It takes no [`BlockPos`], which its callers would have to keep in memory.
#[cold]
fn out_of_world(x: i32, y: i32, z: i32) -> Failure {
    Failure::error(format_args!("the position {} is outside the world", BlockPos::new(x, y, z)))
}

impl<'a> Server<'a> {
    pub(crate) fn reborrow(&mut self) -> Server<'_> {
        Server { program: self.program, world: self.world, runtime: self.runtime }
    }

    pub(crate) fn profile(&self) -> &'static Profile {
        self.world.profile()
    }

    pub(crate) fn registries(&self) -> &'a Registries {
        &self.program.resources.registries
    }

    /// Gives an output. The machine adds the tick and the line.
    pub(crate) fn emit(&mut self, output: Output) {
        self.runtime.events.push(Event::output(output));
    }

    /// Whether anyone reads `data` outputs. Ask before gathering what only they need.
    #[inline]
    pub(crate) fn wants_feedback(&self) -> bool {
        self.runtime.settings.command_feedback
    }

    /// Gives the `data` output that `describe` makes, if anyone reads those.
    #[inline]
    pub(crate) fn feedback(&mut self, describe: impl FnOnce(&World) -> Output) {
        if self.wants_feedback() {
            let output = describe(self.world);
            self.emit(output);
        }
    }

    /// Gives a warning about a command that goes on all the same.
    pub(crate) fn warn(&mut self, fault: Fault) {
        self.runtime.events.push(Event::Warning(fault));
    }

    /// Warns of NBT keys that the game would silently discard.
    pub(crate) fn warn_of_dropped(&mut self, dropped: Vec<DroppedKey>) {
        for key in dropped {
            self.warn(Fault {
                hint: key.hint(),
                ..Fault::new(DiagnosticCode::DroppedNbt, &key).about(&key.key)
            });
        }
    }

    /// Says that a part of a command's work is outside the model, so that the `unsupported` policy applies.
    pub(crate) fn note_unsupported(&mut self, what: &'static str) {
        self.runtime.events.push(Event::Unsupported(what));
    }

    /// Says that the game would have done something more here, which no command asked for.
    pub(crate) fn note_ambient(&mut self, what: &str) {
        self.warn(Fault::unsupported(what).ambient());
    }

    /// The `unsupported` policy that applies to `fault`. Any other fault is only a warning.
    pub(crate) fn policy_on(&mut self, fault: &Fault) -> UnsupportedMode {
        if fault.code != DiagnosticCode::Unsupported {
            return UnsupportedMode::Warn;
        }
        let mode = self.runtime.settings.unsupported;
        self.runtime.warnings.ignored_gaps +=
            u64::from(mode == UnsupportedMode::Ignore && fault.gap == Some(Gap::Asked));
        mode
    }

    /// Adds an output to the history. One that passes the limit is still kept.
    pub(crate) fn record_output(&mut self, output: Output) -> Result<(), Fault> {
        if self.runtime.history.outputs.is_full() {
            return Err(log_is_full("outputs"));
        }
        let output = Output { tick: self.world.game_time(), ..output };
        self.runtime.listeners.notify(&output);
        let outputs = &mut self.runtime.history.outputs;
        outputs.push(output);
        let limit = self.runtime.settings.limits.max_output_events;
        if outputs.len() as u64 <= limit {
            return Ok(());
        }
        let fault = Fault::new(
            DiagnosticCode::SandboxLimit,
            format_args!("the limit of {limit} outputs was reached"),
        );
        Err(fault.with_hint("raise `maxOutputEvents` (`--max-output-events`)"))
    }

    /// The executor's name or UUID, or `Server`.
    pub(crate) fn executor_name(&self, source: &Source) -> &str {
        source.entity.map_or("Server", |id| holder_name(self.world, id))
    }

    pub(crate) fn max_chain_length(&self) -> i32 {
        self.world.gamerule(GameruleId::MAX_COMMAND_SEQUENCE_LENGTH).as_i32()
    }

    pub(crate) fn chain_length_rule(&self) -> &'static str {
        self.profile().gamerules()[GameruleId::MAX_COMMAND_SEQUENCE_LENGTH].name
    }

    pub(crate) fn max_forks(&self) -> usize {
        usize::try_from(self.world.gamerule(GameruleId::MAX_COMMAND_FORKS).as_i32()).unwrap_or(0)
    }

    pub(crate) fn fork_rule(&self) -> &'static str {
        self.profile().gamerules()[GameruleId::MAX_COMMAND_FORKS].name
    }
}

/// A player's name, or another entity's UUID.
pub(crate) fn holder_name(world: &World, id: EntityId) -> &str {
    world.entity_holder(id).map_or("", |holder| world.names().resolve(holder))
}
