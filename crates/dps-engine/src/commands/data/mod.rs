//! `data`.

mod feedback;
mod target;
mod value;

use std::borrow::Cow;

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_nbt::{Compound, NbtPath, PathError, Tag, java};
use dps_rules::context::{Fallible, Outcome, Server, Source, changed, count};
use dps_rules::data::path_failure;
use dps_rules::query::DataPlace;
use dps_world::{StorageEdit, StorageId, World};

pub(crate) use self::target::DataTarget;
use self::value::ValueSource;
use super::line::Command;
use super::lower::{Args, Lowered, Unmodelled};
use super::operand::{Operand, OperandVisitor};

const UNCHANGED: &str = "nothing changed";

#[derive(Clone, Debug)]
pub(crate) struct DataCommand {
    target: DataTarget,
    verb: Verb,
}

#[derive(Clone, Debug)]
#[repr(u8)]
enum Verb {
    Get { path: Option<NbtPath>, scale: Option<f64> },
    Merge(Compound),
    Remove(NbtPath),
    Modify { path: NbtPath, edit: Edit, value: ValueSource },
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Set,
    Append,
    Prepend,
    Insert(i32),
    Merge,
}

pub(super) fn lower(args: &mut Args) -> Lowered {
    let (word, target) = (args.word()?, DataTarget::lower(args)?);
    let verb = match word {
        "get" => Verb::Get { path: args.optional()?, scale: args.optional()? },
        "merge" => Verb::Merge(args.take()?),
        "remove" => Verb::Remove(args.take()?),
        _ => Verb::Modify { path: args.take()?, edit: Edit::lower(args)?, value: ValueSource::lower(args)? },
    };
    Ok(Command::Data(Box::new(DataCommand { target, verb })))
}

impl Edit {
    fn lower(args: &mut Args) -> Lowered<Self> {
        Ok(match args.word()? {
            "set" => Self::Set,
            "append" => Self::Append,
            "prepend" => Self::Prepend,
            "insert" => Self::Insert(args.take()?),
            "merge" => Self::Merge,
            _ => return Err(Unmodelled::FORM),
        })
    }

    /// Of several values, `set` takes the last.
    #[inline]
    fn apply(
        self,
        path: &NbtPath,
        root: &mut Compound,
        mut values: value::Values,
    ) -> Result<usize, PathError> {
        match self {
            Self::Set => values.pop().map_or(Ok(0), |value| path.set(root, value)),
            Self::Append if values.len() == 1 => values.pop().map_or(Ok(0), |value| path.append(root, value)),
            Self::Append => path.insert(root, -1, &values),
            Self::Prepend => path.insert(root, 0, &values),
            Self::Insert(index) => path.insert(root, index, &values),
            Self::Merge => path.merge(root, &values),
        }
    }

    fn kind(self) -> StorageEdit {
        match self {
            Self::Set | Self::Merge => StorageEdit::Set,
            Self::Append => StorageEdit::Append,
            Self::Prepend | Self::Insert(0) => StorageEdit::Prepend,
            Self::Insert(_) => StorageEdit::Insert,
        }
    }
}

impl DataCommand {
    #[inline(never)]
    pub(crate) fn run(&self, server: &mut Server, source: &Source) -> Outcome {
        let place = self.target.resolve(server, source)?;
        let mut written = None;
        let changes = match &self.verb {
            Verb::Get { path, scale } => return get(server, place, path.as_ref(), *scale),
            Verb::Merge(data) => place.merge(server, data)?,
            Verb::Remove(path) => {
                place.edit(server, Some((path, StorageEdit::Remove)), |root| Ok(path.remove(root)))?
            }
            Verb::Modify { path, edit, value } => {
                let values = value.read(server, source)?;
                if server.wants_feedback() {
                    written = values.last().cloned();
                }
                match (edit, &*values) {
                    (Edit::Set, [value]) if let Some(changes) = place.set_coordinate(server, path, value) => {
                        changes
                    }
                    _ => place.edit(server, Some((path, edit.kind())), |root| {
                        modify(root, |root| edit.apply(path, root, values))
                    })?,
                }
            }
        };
        server.feedback(|world| feedback::edited(world, place, &self.verb, written.as_ref(), changes > 0));
        changed(changes, UNCHANGED)
    }

    /// As [`run`](Self::run), by a shorter way for one tag of a storage when nobody wants feedback.
    #[inline(always)]
    pub(crate) fn run_directly(&self, server: &mut Server, source: &Source) -> Outcome {
        match (&self.target, &self.verb) {
            (&DataTarget::Storage(storage), Verb::Get { path: Some(path), scale })
                if !server.wants_feedback() =>
            {
                match read_number(server.world, storage, path, *scale) {
                    Some(number) => Ok(number),
                    None => self.run(server, source),
                }
            }
            (&DataTarget::Storage(storage), _) if !server.wants_feedback() => {
                self.edit_storage(server, source, storage)
            }
            _ => self.run(server, source),
        }
    }

    #[inline(never)]
    fn edit_storage(&self, server: &mut Server, source: &Source, storage: StorageId) -> Outcome {
        let world = &mut *server.world;
        let (path, changes) = match &self.verb {
            Verb::Remove(path) => {
                (path, Ok(path.remove(world.storage_mut_at(storage, path, StorageEdit::Remove))))
            }
            Verb::Modify { path, edit: edit @ (Edit::Set | Edit::Append), value } => {
                // A copy goes straight to where it is needed. By way of an `Option` it would stall the processor.
                let value = match value.borrow_one(world) {
                    Some(tag) => tag.clone(),
                    None if let Some(slice) = value.slice_one(world) => slice,
                    None => return self.run(server, source),
                };
                let root = world.storage_mut_at(storage, path, edit.kind());
                let changes = modify(root, |root| match edit {
                    Edit::Set => path.set(root, value),
                    _ => path.append(root, value),
                });
                (path, changes)
            }
            _ => return self.run(server, source),
        };
        changed(changes.map_err(|error| path_failure(error, Some(path)))?, UNCHANGED)
    }

    /// The storage, path and scale of a `data get storage`.
    pub(crate) fn as_storage_get(&self) -> Option<(StorageId, &NbtPath, Option<f64>)> {
        match (&self.target, &self.verb) {
            (DataTarget::Storage(storage), Verb::Get { path: Some(path), scale }) => {
                Some((*storage, path, *scale))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn visit_operands<'a>(&'a mut self, visit: &mut impl OperandVisitor<'a>) {
        self.target.visit_operands(visit);
        match &mut self.verb {
            Verb::Get { path: Some(path), .. } | Verb::Remove(path) => visit(Operand::Path(path)),
            Verb::Get { path: None, .. } => {}
            Verb::Merge(data) => visit(Operand::Compound(data)),
            Verb::Modify { path, edit, value } => {
                visit(Operand::Path(path));
                if let Edit::Insert(index) = edit {
                    visit(Operand::Int(index));
                }
                value.visit_operands(visit);
            }
        }
    }
}

/// An edit that fails leaves the parents that it made, but the game only creates a storage for one that succeeds.
#[inline(always)]
fn modify(
    root: &mut Compound,
    edit: impl FnOnce(&mut Compound) -> Result<usize, PathError>,
) -> Result<usize, PathError> {
    let was_empty = root.is_empty();
    let changes = edit(root);
    if was_empty && !matches!(changes, Ok(1..)) {
        *root = Compound::new();
    }
    changes
}

#[inline]
fn get(server: &mut Server, place: DataPlace, path: Option<&NbtPath>, scale: Option<f64>) -> Outcome {
    let (tag, result) = match path {
        None => (Cow::Owned(Tag::Compound(place.read(server.world, None).into_owned())), 1),
        Some(path) => {
            let tag = single_match(server.world, place, path)?;
            let result = numeric_value(server.world, &tag, scale).ok_or_else(|| not_a_number(path, &tag))?;
            if !server.wants_feedback() {
                return Ok(result);
            }
            (Cow::Owned(if scale.is_some() { Tag::Int(result) } else { tag.into_owned() }), result)
        }
    };
    server.feedback(|_| feedback::got(&tag));
    Ok(result)
}

/// The result of a `data get storage` that succeeds.
#[inline(always)]
pub(crate) fn read_number(
    world: &World,
    storage: StorageId,
    path: &NbtPath,
    scale: Option<f64>,
) -> Option<i32> {
    #[inline(never)]
    fn read_copy(world: &World, root: &Compound, path: &NbtPath, scale: Option<f64>) -> Option<i32> {
        numeric_value(world, &*path.get_one(root).ok()?, scale)
    }

    let root = world.storage(storage);
    match path.borrow_one(root) {
        Some(tag) => numeric_value(world, tag, scale),
        None => read_copy(world, root, path, scale),
    }
}

/// A number rounded down, or the length of anything else. Only a number can be scaled.
#[inline(always)]
fn numeric_value(world: &World, tag: &Tag, scale: Option<f64>) -> Option<i32> {
    match (tag, scale) {
        (Tag::Int(value), None) => Some(*value),
        _ => other_numeric_value(world, tag, scale),
    }
}

fn other_numeric_value(world: &World, tag: &Tag, scale: Option<f64>) -> Option<i32> {
    match (tag, scale) {
        (Tag::String(text), None) => Some(count(java::utf16_len(text))),
        (Tag::Compound(compound), None) => Some(count(compound.len())),
        (_, None) if let Some(length) = tag.element_count() => Some(count(length)),
        _ => {
            let number = tag.as_f64()? * scale.unwrap_or(1.0);
            let saturates = number < f64::from(i32::MIN) && world.profile().has_saturating_data_get();
            Some(if saturates { i32::MIN } else { java::floor(number) })
        }
    }
}

#[cold]
fn not_a_number(path: &NbtPath, tag: &Tag) -> Fault {
    let message = format!("only a number can be scaled, but `{path}` is {}", tag.tag_type().name());
    Fault::new(DiagnosticCode::CommandFailed, message).about(&path.to_string())
}

/// The one tag that `path` must match.
#[inline]
pub(crate) fn single_match<'a>(world: &'a World, place: DataPlace, path: &NbtPath) -> Fallible<Cow<'a, Tag>> {
    place.get_one(world, path).map_err(|error| path_failure(error, Some(path)))
}
