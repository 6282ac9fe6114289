//! The loaded packs, with their functions compiled.

mod function;
mod lint;
mod load;

use std::sync::Arc;

use dps_pack::resources::{FunctionId, Resources};
use dps_world::World;

pub(crate) use self::function::{Body, Function, FunctionLine, TypedCommand};
use crate::outcome::Fallible;

/// It does not change while anything runs, and the forks of a sandbox share it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) resources: Resources,
    /// Each function that loads, at the index of its [`FunctionId`].
    bodies: Vec<Option<Arc<Function>>>,
}

impl Program {
    #[inline]
    pub(crate) fn function(&self, function: FunctionId) -> Option<&Function> {
        self.bodies.get(function.index())?.as_deref()
    }

    /// A function that can start with no arguments.
    #[inline]
    pub(crate) fn callable(&self, function: FunctionId) -> Option<&Function> {
        self.function(function).filter(|function| !function.is_macro())
    }

    /// The function, or the error of a command that calls one which did not load.
    #[inline]
    pub(crate) fn loaded(&self, function: FunctionId) -> Fallible<&Function> {
        self.function(function).ok_or_else(|| self.resources.functions.not_loaded(function).into())
    }

    /// The functions that load, in the order they were declared.
    pub(crate) fn loaded_functions(&self) -> impl Iterator<Item = &Function> {
        self.bodies.iter().filter_map(Option::as_deref)
    }

    /// Gives a world the registries and dimensions of these packs, in place of any that it had.
    pub(crate) fn install_in(&self, world: &mut World) {
        world.set_registries(self.resources.registries.clone());
        world.clear_declared_dimensions();
        for (id, kind) in self.resources.level.dimensions() {
            world.declare_dimension(id, kind.clone());
        }
    }
}
