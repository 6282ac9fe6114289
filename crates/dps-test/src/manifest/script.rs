//! A manifest's steps as commands, for replay in the game.

use datapack_sandbox::Result;

use super::Manifest;
use super::step::Action;
use crate::json::error_in;

/// The most ticks that one step of a script may spell out.
pub const MAX_SCRIPT_TICKS: u64 = 1_000_000;

impl Manifest {
    /// The steps as the text of a function. Fixtures, and steps that only the sandbox has, become comments.
    ///
    /// # Errors
    /// If a step's file cannot be read, or it has more than [`MAX_SCRIPT_TICKS`] ticks.
    pub fn to_script(&self) -> Result<String> {
        let mut lines = vec![format!("# The steps of {:?}, for replay in the game.", self.path())];
        for part in self.parts.iter().filter(|part| part.contents.world.is_some()) {
            lines.push(format!("# The world fixture of {:?} is left out: prepare it first.", part.file.path));
        }
        for (number, part, _, step) in self.numbered(|document| &document.steps) {
            let sandbox_only = |action| format!("# Step {number}: `{action}` exists only in the sandbox.");
            match step.action(&self.files, part.folder())? {
                Action::Load => lines.push("function #minecraft:load".to_owned()),
                Action::Ticks(count @ ..=MAX_SCRIPT_TICKS) => {
                    lines.extend((0..count).map(|_| "function #minecraft:tick".to_owned()));
                }
                Action::Ticks(_) => {
                    let problem =
                        format!("step {number} has more than {MAX_SCRIPT_TICKS} ticks to spell out");
                    return Err(error_in(&part.file.path, problem));
                }
                Action::Function(id) => lines.push(format!("function {id}")),
                Action::Commands(commands) => lines.extend(commands.iter().map(|(_, command)| {
                    command.trim().strip_prefix('/').unwrap_or(command.trim()).to_owned()
                })),
                Action::Player(_) => lines.push(sandbox_only("player")),
                Action::Block(_) => lines.push(sandbox_only("block")),
                Action::Event(_) => lines.push(sandbox_only("event")),
                Action::Snapshot(_) => lines.push(sandbox_only("snapshot")),
                Action::Trace(_) => lines.push(sandbox_only("trace")),
                Action::Nothing => {}
                Action::Reset => lines.push(sandbox_only("reset")),
                Action::Loot(_) => lines.push(sandbox_only("loot")),
            }
        }
        Ok(lines.join("\n") + "\n")
    }
}
