//! What a file says that matters beyond it. Reading a file makes these, and rules compare them.

mod executors;
pub(crate) mod holes;

use dps_game::{Id, Registry};
use dps_model::score::Criterion;
use dps_nbt::{Compound, NbtPath, Span};
use dps_schema::Access;
use smol_str::SmolStr;

pub(crate) use self::executors::{Executors, Selection};

/// All of one file's facts, each list in the order written.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) objectives: Vec<ObjectiveUse>,
    pub(crate) calls: Vec<Call>,
    pub(crate) data: Vec<DataUse>,
    /// Each `@s` that stands for whoever runs the function, and does nothing if nobody does.
    pub(crate) executor_uses: Vec<Spot>,
    /// Whether the function asks if it has an executor.
    pub(crate) checks_executor: bool,
    /// The name in each `$(name)` that is not in a macro line.
    pub(crate) unfilled: Vec<(Spot, SmolStr)>,
    /// The paths of storages that are set to a value which is written out.
    pub(crate) assignments: Vec<(Id, NbtPath)>,
    /// The commands inside strings, such as those of click events, that do not parse.
    pub(crate) embedded: Vec<(Spot, SmolStr)>,
    /// Text whose use cannot be told, such as the strings in a storage. A macro could make any name of its words.
    pub(crate) loose_text: String,
}

/// Where a fact was read. The exact place of a name in it is looked for only when it is reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// The number of the command's line, or 0 if it is in no command.
    pub(crate) line: u32,
    /// The argument in that line.
    pub(crate) span: Span,
    /// Text that comes before the name, such as the key that it stands under.
    pub(crate) after: &'static str,
}

impl Spot {
    /// A file as a whole, or anywhere in one that has no commands.
    pub(crate) fn in_file() -> Self {
        Self::new(0, Span::new(0, 0))
    }

    pub(crate) fn new(line: u32, span: Span) -> Self {
        Self { line, span, after: "" }
    }

    pub(crate) fn after(self, after: &'static str) -> Self {
        Self { after, ..self }
    }
}

/// One mention of a name.
#[derive(Debug)]
pub(crate) struct Symbol {
    pub(crate) role: Role,
    pub(crate) kind: SymbolKind,
    /// An id has its namespace, and a tag has no `#`. It may have [holes].
    pub(crate) name: SmolStr,
    pub(crate) spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SymbolKind {
    Objective,
    /// The score of a named holder, as `holder objective`.
    Score,
    EntityTag,
    Team,
    BossBar,
    Stopwatch,
    Function,
    FunctionTag,
    /// A file other than a function.
    Resource(Registry),
    EntityTypeTag,
    /// A key or a string in an item's `custom_data` or an entity's `data`, after the keys that lead to it and a `/` each.
    CustomData,
}

/// What a command does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Definition,
    Reference,
    /// It removes or excludes the name, which packs do with the names of other packs and of their own past.
    Exclusion,
}

/// Something done to an objective that depends on its criterion.
#[derive(Debug)]
pub(crate) struct ObjectiveUse {
    pub(crate) name: SmolStr,
    pub(crate) action: ObjectiveAction,
    pub(crate) spot: Spot,
}

#[derive(Debug, PartialEq)]
pub(crate) enum ObjectiveAction {
    /// A macro may fill in the criterion.
    Create(Option<Criterion>),
    SetScore {
        /// Whether it is set to 0, as a trigger is after each use.
        is_reset: bool,
    },
    Enable,
    Trigger,
}

/// A way into a function, or into those of a tag.
#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) callee: Id,
    pub(crate) is_tag: bool,
    pub(crate) executor: Selection,
    pub(crate) arguments: Arguments,
    pub(crate) spot: Spot,
}

/// What a call gives to macro lines.
#[derive(Debug)]
pub(crate) enum Arguments {
    None(Caller),
    Literal(Compound),
    With(Store, Option<NbtPath>),
    Unknown,
}

/// What runs a function without arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caller {
    Command,
    Condition,
    Schedule,
    Reward,
    Enchantment,
}

/// A read or a write of NBT.
#[derive(Debug)]
pub(crate) struct DataUse {
    pub(crate) store: Store,
    pub(crate) action: DataAction,
    /// The path and the value as one tree, with a [hole](holes) for what is not written out.
    pub(crate) shape: Compound,
    pub(crate) spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataAction {
    Read,
    Write,
    Remove,
}

impl DataAction {
    pub(crate) fn access(self) -> Access {
        if self == Self::Write { Access::Write } else { Access::Read }
    }
}

/// What holds some NBT.
#[derive(Clone, Debug)]
pub(crate) enum Store {
    Storage(Id),
    Entity(Selection),
    /// A block entity, and its block if the command names that.
    Block(Option<Id>),
}
