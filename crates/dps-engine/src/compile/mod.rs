//! The loaded packs, with their functions compiled.

pub(crate) mod batch;
mod function;
pub(crate) mod fuse;
mod load;
pub(crate) mod templates;
pub(crate) mod transfer;

use std::sync::Arc;

use dps_pack::resources::{FunctionId, Resources};
use dps_rules::context::Fallible;
use dps_world::World;

pub(crate) use self::function::Body;
pub use self::function::{Function, FunctionLine, TypedCommand};
use crate::commands::function::Callee;

/// It does not change while anything runs, and the forks of a sandbox share it.
#[derive(Clone, Debug)]
pub struct Program {
    pub resources: Resources,
    /// Each function that loads, at the index of its [`FunctionId`].
    bodies: Vec<Option<Arc<Function>>>,
}

impl Program {
    #[inline]
    pub fn function(&self, function: FunctionId) -> Option<&Function> {
        self.bodies.get(function.index())?.as_deref()
    }

    /// A function that can start with no arguments.
    #[inline]
    pub(crate) fn callable(&self, function: FunctionId) -> Option<&Function> {
        self.function(function).filter(|function| !function.is_macro())
    }

    /// The function, or the error of a command that calls one which did not load.
    #[inline]
    pub fn loaded(&self, function: FunctionId) -> Fallible<&Function> {
        self.function(function).ok_or_else(|| self.resources.functions.not_loaded(function).into())
    }

    /// What `callee` runs, if that is exactly one function, and it loaded.
    #[inline]
    pub(crate) fn only_function(&self, callee: &Callee) -> Option<&Function> {
        match callee {
            Callee::Function(function) => self.function(*function),
            Callee::Tag(tag) if let Ok([only]) = self.resources.functions.members(*tag) => {
                self.function(*only)
            }
            _ => None,
        }
    }

    /// That function, if it can start with no arguments.
    #[inline(always)]
    pub(crate) fn only_plain_function(&self, callee: &Callee) -> Option<&Function> {
        match callee {
            Callee::Function(function) => self.callable(*function),
            _ => self.only_function(callee).filter(|function| !function.is_macro()),
        }
    }

    /// The functions that load, in the order they were declared.
    pub fn loaded_functions(&self) -> impl Iterator<Item = &Function> {
        self.bodies.iter().filter_map(Option::as_deref)
    }

    /// Gives a world the registries and dimensions of these packs, in place of any that it had.
    pub fn install_in(&self, world: &mut World) {
        world.set_registries(self.resources.registries.clone());
        world.clear_declared_dimensions();
        for (id, kind) in self.resources.level.dimensions() {
            world.declare_dimension(id, kind.clone());
        }
    }
}
