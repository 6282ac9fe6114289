//! `execute`.

mod condition;
mod fork;
mod modifier;
mod store;

pub(crate) use self::condition::{Comparison, Condition, Test};
pub(crate) use self::fork::Fork;
use self::fork::{Adoption, Relation};
pub(crate) use self::modifier::Modifier;
pub(crate) use self::modifier::coordinate_scale;
pub(crate) use self::store::{Destination, Store, StoredNumber};
use super::line::{Command, Part, Stage, Tail};
use super::lower::{Args, Lowered, Unmodelled};

/// Lowers one subcommand. It is a stage, unless it is a condition that ends the line.
#[inline]
pub(crate) fn lower(args: &mut Args) -> Lowered<Part> {
    Ok(Part::Stage(match args.word()? {
        "run" => Stage::Run,
        word @ ("if" | "unless") if args.eat("function") => {
            Stage::TestFunction { callee: args.take()?, expected: word == "if" }
        }
        word @ ("if" | "unless") => {
            let test = Box::new(Test { condition: Condition::lower(args)?, expected: word == "if" });
            if args.is_empty() {
                return Ok(Part::Tail(Tail::Command(Command::Test(test))));
            }
            Stage::Test(test)
        }
        "store" => Stage::Store(Box::new(Store::lower(args)?)),
        word => lower_context_change(word, args)?,
    }))
}

fn lower_context_change(word: &str, args: &mut Args) -> Lowered<Stage> {
    let fork = match word {
        "as" => Fork::selecting(args.take()?, Adoption::Executor),
        "at" => Fork::selecting(args.take()?, Adoption::Place),
        "positioned" if args.eat("as") => Fork::selecting(args.take()?, Adoption::Position),
        "rotated" if args.eat("as") => Fork::selecting(args.take()?, Adoption::Rotation),
        "facing" if args.eat("entity") => Fork::selecting(args.take()?, Adoption::Facing(args.take()?)),
        "on" => Fork::Related(Relation::from_name(args.word()?).ok_or(Unmodelled::FORM)?),
        _ => return Modifier::lower(word, args).map(Box::new).map(Stage::Modify),
    };
    Ok(Stage::Fork(Box::new(fork)))
}
