//! Changing the NBT of a storage, an entity or a block entity.

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_nbt::{Compound, NbtPath, PathError, Tag};
use dps_world::entity::{EditError, Entity};
use dps_world::{EntityId, StorageEdit};

use crate::blocks::load_data;
use crate::context::{Failure, Fallible, Server};
use crate::query::{DataPlace, text};

impl DataPlace {
    /// Runs `edit` on its data, and gives the number of changes. `scope` promises where and how it writes.
    #[inline]
    pub fn edit(
        self,
        server: &mut Server,
        scope: Option<(&NbtPath, StorageEdit)>,
        edit: impl FnOnce(&mut Compound) -> Result<usize, PathError>,
    ) -> Fallible<usize> {
        let changes = match (self, scope) {
            (Self::Storage(storage), Some((path, kind))) => {
                edit(server.world.storage_mut_at(storage, path, kind))
            }
            (Self::Storage(storage), None) => edit(server.world.storage_mut(storage)),
            _ => return self.edit_saved(server, scope.map(|(path, _)| path), edit),
        };
        changes.map_err(|error| path_failure(error, scope.map(|(path, _)| path)))
    }

    /// Sets `path` to `value` without saving anything, if it names one coordinate of an entity. Gives the number of
    /// changes, or `None` if it takes an [edit](Self::edit).
    #[inline]
    pub fn set_coordinate(self, server: &mut Server, path: &NbtPath, value: &Tag) -> Option<usize> {
        let id = self.quick_entity(server)?;
        let is_changed = server.world.set_entity_vector_element(id, path, value)?;
        if is_changed {
            follow_edit(server, id);
        }
        Some(is_changed.into())
    }

    /// `data merge`. Gives the number of changes.
    pub fn merge(self, server: &mut Server, patch: &Compound) -> Fallible<usize> {
        Tag::Compound(patch.clone()).check_limits(0).map_err(|error| path_failure(error, None))?;
        if let Some(id) = self.quick_entity(server)
            && let Some(edited) = server.world.merge_entity_keys(id, patch)
        {
            server.warn_of_dropped(edited.dropped);
            if edited.value {
                follow_edit(server, id);
            }
            return Ok(edited.value.into());
        }
        self.edit(server, None, |root| Ok(root.merge(patch).into()))
    }

    #[inline]
    fn quick_entity(self, server: &Server) -> Option<EntityId> {
        if let (Self::Entity(id), false) = (self, server.books.forces_plain_route) { Some(id) } else { None }
    }

    /// Entities and block entities are saved, edited, and loaded again if that changed anything.
    fn edit_saved(
        self,
        server: &mut Server,
        path: Option<&NbtPath>,
        edit: impl FnOnce(&mut Compound) -> Result<usize, PathError>,
    ) -> Fallible<usize> {
        let mut data = self.read(server.world, path).into_owned();
        let changes = edit(&mut data).map_err(|error| path_failure(error, path))?;
        let dropped = match self {
            Self::Entity(id) if changes > 0 => match path.and_then(NbtPath::first_key) {
                Some(key) => {
                    server.world.set_entity_nbt_key(id, key, data.remove_key(key)).map_err(Failure::error)?
                }
                None if server.world.entity(id).is_some_and(Entity::is_player) => {
                    return Err(Failure::error(EditError::Player));
                }
                None => server.world.load_entity_nbt(id, &data),
            },
            Self::Block(dimension, pos) if changes > 0 => {
                let registries = server.registries();
                load_data(server, dimension, pos, |found| found.load(&data, registries)).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        // Merging a record into the root, as in `data modify entity @s {} merge from …`, drops keys on purpose.
        if path.is_none_or(|path| path.first_key().is_some()) {
            server.warn_of_dropped(dropped);
        }
        if let Self::Entity(id) = self
            && changes > 0
        {
            follow_edit(server, id);
        }
        Ok(changes)
    }
}

fn follow_edit(server: &mut Server, id: EntityId) {
    server.note_motion(id);
    text::resolve_display(server, id);
}

#[cold]
pub fn path_failure(error: PathError, path: Option<&NbtPath>) -> Failure {
    match error {
        PathError::NothingFound => Failure::NoEffect("the path matches nothing"),
        PathError::TooLarge => Failure::limit(error),
        _ => {
            let path = path.map(NbtPath::to_string).unwrap_or_default();
            Fault::new(DiagnosticCode::CommandFailed, error).about(&path).into()
        }
    }
}
