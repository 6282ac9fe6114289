//! `dps test`.

mod agreement;
mod blocks;
mod explanations;
mod gaps;
mod load_errors;
mod selection;
mod settings;
mod verdicts;
mod warnings;

use crate::project::Project;

fn three_tests() -> Project {
    Project::pack().test("a", "succeed").test("b/one", "fail \"no\"").test("b/two", "await delay 2")
}
