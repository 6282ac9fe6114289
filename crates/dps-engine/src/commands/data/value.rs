//! Where `data modify` takes its values from.

use dps_nbt::{NbtPath, PathError, Tag, java};
use dps_rules::context::{Failure, Fallible, Server, Source};
use dps_rules::data::path_failure;
use dps_world::World;
use smallvec::{SmallVec, smallvec};

use super::DataTarget;
use crate::commands::compute::Computation;
use crate::commands::lower::{Args, Lowered, Unmodelled};
use crate::commands::operand::{Operand, OperandVisitor};

pub(super) type Values = SmallVec<[Tag; 1]>;

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum ValueSource {
    Value(Tag),
    From(DataTarget, Option<NbtPath>),
    /// The text of each match, from `start` up to `end`. Negative bounds count from its end.
    String {
        target: DataTarget,
        path: Option<NbtPath>,
        start: Option<i32>,
        end: Option<i32>,
    },
    Compute(Box<Computation>),
}

impl ValueSource {
    pub(super) fn lower(args: &mut Args) -> Lowered<Self> {
        Ok(match args.word()? {
            "value" => Self::Value(args.take()?),
            "from" => Self::From(DataTarget::lower(args)?, args.optional()?),
            "string" => Self::String {
                target: DataTarget::lower(args)?,
                path: args.optional()?,
                start: args.optional()?,
                end: args.optional()?,
            },
            "compute" => Self::Compute(Box::new(Computation::lower(args)?)),
            _ => return Err(Unmodelled::FORM),
        })
    }

    #[inline]
    pub(super) fn read(&self, server: &mut Server, source: &Source) -> Fallible<Values> {
        match self {
            Self::Value(value) => Ok(smallvec![value.clone()]),
            Self::From(target, path) => matches(server, source, target, path.as_ref()),
            Self::String { target, path, start, end } => matches(server, source, target, path.as_ref())?
                .iter()
                .map(|tag| slice(tag, *start, *end))
                .collect(),
            Self::Compute(computation) => Ok(smallvec![computation.value(server, source)?]),
        }
    }

    /// The value, if it is written out, or comes from a compound or a list at a plain path of a storage.
    #[inline(always)]
    pub(super) fn borrow_one<'a>(&'a self, world: &'a World) -> Option<&'a Tag> {
        match self {
            Self::Value(value) => Some(value),
            Self::From(DataTarget::Storage(storage), Some(path)) => path.borrow_one(world.storage(*storage)),
            _ => None,
        }
    }

    /// The value, if it is a slice of such a one.
    #[inline]
    pub(super) fn slice_one(&self, world: &World) -> Option<Tag> {
        let Self::String { target: DataTarget::Storage(storage), path: Some(path), start, end } = self else {
            return None;
        };
        slice(path.borrow_one(world.storage(*storage))?, *start, *end).ok()
    }

    #[inline(always)]
    pub(super) fn visit_operands<'a>(&'a mut self, visit: &mut impl OperandVisitor<'a>) {
        match self {
            Self::Value(value) => visit(Operand::Tag(value)),
            Self::From(target, path) => {
                target.visit_operands(visit);
                path.iter_mut().for_each(|path| visit(Operand::Path(path)));
            }
            Self::String { target, path, start, end } => {
                target.visit_operands(visit);
                path.iter_mut().for_each(|path| visit(Operand::Path(path)));
                start.iter_mut().chain(end).for_each(|bound| visit(Operand::Int(bound)));
            }
            Self::Compute(_) => {}
        }
    }
}

#[inline]
fn matches(
    server: &mut Server,
    source: &Source,
    target: &DataTarget,
    path: Option<&NbtPath>,
) -> Fallible<Values> {
    let (place, world) = (target.resolve(server, source)?, &*server.world);
    let Some(path) = path else { return Ok(smallvec![Tag::Compound(place.read(world, None).into_owned())]) };
    let found = match place.get_one(world, path) {
        Ok(tag) => return Ok(smallvec![tag.into_owned()]),
        Err(PathError::SeveralFound) => path.get(&place.read_along(world, path)).map(Values::from),
        Err(error) => Err(error),
    };
    found.map_err(|error| path_failure(error, Some(path)))
}

fn slice(tag: &Tag, start: Option<i32>, end: Option<i32>) -> Fallible<Tag> {
    let Some(text) = tag.primitive_text() else {
        return Err(Failure::error(format_args!(
            "`string` takes a string or a number, not {}",
            tag.tag_type().name()
        )));
    };
    // Bounds that count from the start need no more of a long text than they span.
    if let (Ok(start), Some(Ok(end))) = (usize::try_from(start.unwrap_or(0)), end.map(usize::try_from))
        && let Some(part) = java::substring(&text, start, end)
    {
        return Ok(Tag::String(part));
    }
    let length = java::utf16_len(&text);
    let offset = |bound: i32| {
        usize::try_from(bound).ok().or_else(|| length.checked_sub(bound.unsigned_abs() as usize))
    };
    let bounds = offset(start.unwrap_or(0)).zip(end.map_or(Some(length), offset));
    bounds.and_then(|(start, end)| java::substring(&text, start, end)).map(Tag::String).ok_or_else(|| {
        let end = end.map(|end| end.to_string()).unwrap_or_default();
        Failure::error(format_args!(
            "the slice {}..{end} does not fit a string of length {length}",
            start.unwrap_or(0)
        ))
    })
}
