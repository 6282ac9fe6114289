//! Which way a block faces when a player places it.

use dps_game::math::{Axis, BlockPos, Direction};

use crate::actor::Actor;
use crate::query::Block;

pub(super) const CHESTS: &str = "chest trapped_chest copper_chest _copper_chest";

const FACE_THE_PLAYER_LEVEL: &str = "furnace blast_furnace smoker ender_chest carved_pumpkin jack_o_lantern loom \
    stonecutter lectern beehive bee_nest chiseled_bookshelf end_portal_frame vault _glazed_terracotta";
const FACE_THE_PLAYER: &str = "barrel dispenser dropper piston sticky_piston command_block _command_block";
const FACE_AWAY_LEVEL: &str = "campfire soul_campfire decorated_pot _stairs _fence_gate";
const FACE_OUTWARDS: &str = "shulker_box _shulker_box lightning_rod _lightning_rod";

/// What goes on a wall as it is, and faces away from that.
const ON_WALLS: &str =
    "ladder tripwire_hook wall_torch _wall_torch _wall_sign _wall_banner _wall_head _wall_skull";

/// The last words of the blocks that have another for walls, with `wall` before that word.
const WALL_FORMS: [&str; 6] = ["torch", "sign", "banner", "head", "skull", "fan"];

/// The other properties that the game chooses by the click and by what lies around.
const CHOSEN_ON_PLACING: [&str; 7] =
    ["facing", "rotation", "orientation", "half", "part", "shape", "hanging"];

const BY_QUARTER_TURN: [Direction; 4] =
    [Direction::South, Direction::West, Direction::North, Direction::East];

impl Actor<'_, '_> {
    /// A block as it is placed against `face`, by a click at `height` above its own bottom.
    ///
    /// `None` if the game would choose more of its state than this does.
    pub(super) fn turn(&self, block: Block, face: Direction, height: f64) -> Option<Block> {
        let is_level = face.axis() != Axis::Y;
        let block = self.wall_form(block).filter(|_| is_level).unwrap_or(block);
        let half = if face == Direction::Down || (is_level && height > 0.5) { "top" } else { "bottom" };
        if block.value("face").is_some() {
            let side = if is_level {
                "wall"
            } else if face == Direction::Up {
                "floor"
            } else {
                "ceiling"
            };
            return Some(
                block.with("face", side).with("facing", if is_level { face } else { self.heading() }.name()),
            );
        }
        if block.value("rotation").is_some() && !block.is_among("_hanging_sign") {
            let yaw = self.place().rotation.yaw + if block.is_among("_head _skull") { 0.0 } else { 180.0 };
            return Some(
                block.with("rotation", &(((yaw / 22.5 + 0.5).floor() as i32).rem_euclid(16)).to_string()),
            );
        }
        if let Some(facing) = self.facing(block, face) {
            return Some(block.with("facing", facing.name()).with("half", half));
        }
        let is_plain = CHOSEN_ON_PLACING.iter().all(|name| block.value(name).is_none());
        is_plain.then(|| block.with("type", half).with("axis", ["x", "y", "z"][face.axis() as usize]))
    }

    fn wall_form(&self, block: Block) -> Option<Block> {
        let (start, last) =
            WALL_FORMS.iter().find_map(|last| Some((block.name().strip_suffix(last)?, last)))?;
        Some(Block::named(self.server.world, &format!("{start}wall_{last}"))).filter(|form| !form.is_air())
    }

    /// Whether the game would join the block at `pos` to its neighbours in a way that the sandbox does not.
    pub(super) fn would_join(&self, pos: BlockPos, block: Block) -> bool {
        if block.is_among(CHESTS) {
            return BY_QUARTER_TURN
                .into_iter()
                .any(|side| self.block(pos.neighbour(side)).id() == block.id());
        }
        let is_joiner = block.is_among("_fence _wall _pane _bars _stairs");
        (is_joiner || block.value("north").is_some()) && !(is_joiner && self.server.world.is_simulated())
    }

    fn facing(&self, block: Block, face: Direction) -> Option<Direction> {
        let is_level = face.axis() != Axis::Y;
        Some(match block.name() {
            "observer" => self.line_of_sight(),
            "hopper" if is_level => face.opposite(),
            "hopper" => Direction::Down,
            _ if is_level && (block.is_among(ON_WALLS) || block.is_among("_trapdoor")) => face,
            _ if [CHESTS, FACE_THE_PLAYER_LEVEL, "_trapdoor"].iter().any(|names| block.is_among(names)) => {
                self.heading().opposite()
            }
            _ if block.is_among(FACE_THE_PLAYER) => self.line_of_sight().opposite(),
            _ if block.is_among(FACE_AWAY_LEVEL) => self.heading(),
            _ if block.is_among(FACE_OUTWARDS) => face,
            _ => return None,
        })
    }

    /// The side of the compass that the player looks to.
    pub(super) fn heading(&self) -> Direction {
        BY_QUARTER_TURN[((self.place().rotation.yaw / 90.0 + 0.5).floor() as i32).rem_euclid(4) as usize]
    }

    /// As [`Actor::heading`], unless the player looks more up or down.
    fn line_of_sight(&self) -> Direction {
        let view = self.place().rotation.view_vector(self.server.profile().sine_table());
        match view.y {
            y if y.abs() <= view.x.abs().max(view.z.abs()) => self.heading(),
            y if y > 0.0 => Direction::Up,
            _ => Direction::Down,
        }
    }
}
