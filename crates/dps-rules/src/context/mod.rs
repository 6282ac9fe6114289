//! What every rule is given, how it can fail, and what it can report.

mod books;
mod chat;
mod damage_source;
mod driver;
mod origin;
mod outcome;
mod output;
pub mod payload;
mod server;
mod source;
mod targets;

pub use self::books::{Audience, Books, Event, MissedCriterion, SelectorProfile};
pub use self::chat::ChatLog;
pub use self::damage_source::DamageSource;
pub use self::driver::Driver;
pub use self::origin::{MAX_RECORDED_FRAMES, Origin};
pub(crate) use self::outcome::gap_name;
pub use self::outcome::{Completion, Failure, Fallible, Outcome, changed, count};
pub use self::output::{Channel, Output};
pub use self::payload::{Detail, Payload};
pub use self::server::{Server, is_rule_on};
pub use self::source::{Source, anchored, holder_name};
pub use self::targets::Targets;
