//! What tools do to blocks: stripping, waxing, tilling, lighting, carving and fertilising.

use dps_game::BlockState;
use dps_game::math::{BlockPos, Direction};
use dps_game::random::Random;
use dps_model::advancement::Trigger;

use super::Click;
use crate::actor::Actor;
use crate::context::{Failure, Fallible, gap_name};
use crate::progress::advancement::Event;
use crate::query::{Block, is_among};
use crate::{blocks, loot};

pub(super) const LIGHTERS: &str = "flint_and_steel fire_charge";

/// The items that act on some blocks in ways that are outside the model, and those blocks if they are few.
const UNMODELLED: [(&str, Option<&str>); 6] = [
    ("brush painting debug_stick cushion _cushion", None),
    ("ender_eye", Some("end_portal_frame")),
    ("end_crystal", Some("obsidian bedrock")),
    ("compass", Some("lodestone")),
    ("filled_map", Some("_banner")),
    ("potion", Some("dirt coarse_dirt rooted_dirt")),
];

const PATH_SOILS: &str = "grass_block dirt podzol coarse_dirt mycelium rooted_dirt";

/// The soils that a hoe changes under open air, and what they become.
const TILLED: [(&str, &str); 2] = [("grass_block dirt_path dirt", "farmland"), ("coarse_dirt", "dirt")];

/// How the name of a copper block starts at each stage, from the freshest.
const WEATHERING: [&str; 4] = ["", "exposed_", "weathered_", "oxidized_"];

/// The crops that bone meal ages by 2 to 5, each with its greatest age and what it divides that gain by.
const CROPS: [(&str, i32, i32); 2] = [("wheat carrots potatoes", 7, 1), ("beetroots", 3, 3)];

/// The growing tips of vines, which shears stop by giving them their greatest age.
const VINE_TIPS: &str = "kelp twisting_vines weeping_vines";
const OLDEST_VINE: &str = "25";

const TNT_FUSE: i16 = 80;
const SEEDS_PER_PUMPKIN: i32 = 4;

impl Actor<'_, '_> {
    /// False if the item is no tool, or does nothing to this block.
    pub(super) fn use_tool(&mut self, click: &Click) -> Fallible<bool> {
        let (item, block) = (click.item(), self.block(click.pos).name());
        let is_listed = |(items, blocks): &(&str, Option<&str>)| {
            is_among(item, items) && blocks.is_none_or(|blocks| is_among(block, blocks))
        };
        let has_worked = match item {
            _ if UNMODELLED.iter().any(is_listed) => {
                return Err(Failure::Unsupported(gap_name(format_args!("what `{item}` does to `{block}`"))));
            }
            "honeycomb" => self.recoat(click.pos, &format!("waxed_{block}"))?,
            "bone_meal" => self.fertilise(click.pos)?,
            "shears" => self.trim(click.pos)?,
            _ if is_among(item, LIGHTERS) => self.light(click)?,
            _ if item.ends_with("_axe") => self.scrape(click)?,
            _ if item.ends_with("_shovel") => self.flatten(click)?,
            _ if item.ends_with("_hoe") => self.till(click)?,
            _ => false,
        };
        if has_worked {
            self.pay_for(click)?;
        }
        Ok(has_worked)
    }

    /// Counts a use of the item, and wears it or uses it up.
    fn pay_for(&mut self, click: &Click) -> Fallible<()> {
        self.award_use(&click.stack);
        if is_among(click.item(), "honeycomb bone_meal fire_charge") {
            self.spend(click.hand)
        } else {
            self.wear(click.hand, 1)
        }
    }

    /// Strips wood, or takes the wax or one stage of weathering off copper.
    fn scrape(&mut self, click: &Click) -> Fallible<bool> {
        let name = self.block(click.pos).name();
        let fresher = WEATHERING
            .windows(2)
            .find_map(|pair| Some(format!("{}{}", pair[0], name.strip_prefix(pair[1])?)));
        let next = match (name.strip_prefix("waxed_"), fresher) {
            (Some(bare), _) => bare.to_owned(),
            (_, Some(fresher)) if fresher == "copper" => "copper_block".to_owned(),
            (_, Some(fresher)) => fresher,
            _ => format!("stripped_{name}"),
        };
        self.recoat(click.pos, &next)
    }

    /// As [`Actor::turn_into`], for both halves of a door.
    fn recoat(&mut self, pos: BlockPos, name: &str) -> Fallible<bool> {
        let is_known = self.server.profile().blocks().get(name).is_some();
        let is_in_two = self.block(pos).name().ends_with("_door")
            || self.block(pos).value("type").is_some_and(|it| is_among(it, "left right"));
        if is_known && is_in_two {
            return Err(Failure::Unsupported("waxing or scraping a door or a double chest"));
        }
        self.turn_into(pos, name)
    }

    /// Makes a path, or puts a campfire out.
    fn flatten(&mut self, click: &Click) -> Fallible<bool> {
        let name = self.block(click.pos).name();
        if click.face == Direction::Down {
            Ok(false)
        } else if is_among(name, "campfire soul_campfire") && self.block(click.pos).is("lit") {
            self.set_property(click.pos, "lit", "false").map(|()| true)
        } else {
            Ok(is_among(name, PATH_SOILS)
                && self.is_open_above(click)
                && self.turn_into(click.pos, "dirt_path")?)
        }
    }

    fn till(&mut self, click: &Click) -> Fallible<bool> {
        let name = self.block(click.pos).name();
        if name == "rooted_dirt" {
            self.shed(click, "hanging_roots", 1);
            return self.turn_into(click.pos, "dirt");
        }
        match TILLED.iter().find(|(soils, _)| is_among(name, soils)) {
            Some((_, tilled)) if self.is_open_above(click) => self.turn_into(click.pos, tilled),
            _ => Ok(false),
        }
    }

    fn is_open_above(&self, click: &Click) -> bool {
        click.face != Direction::Down && self.block(click.pos.neighbour(Direction::Up)).is_air()
    }

    /// Drops items in front of the clicked face.
    fn shed(&mut self, click: &Click, item: &str, count: i32) {
        /// Far enough from the block's centre that the items are outside it.
        const CLEARANCE: f64 = 0.65;
        let (stack, pos) = (self.one(item), click.pos.center() + click.face.step().corner() * CLEARANCE);
        loot::drop_stack(self.server, self.place().dimension, pos, stack.with_count(count));
    }

    /// Lights a campfire or a candle, or else sets a fire in front of the face.
    fn light(&mut self, click: &Click) -> Fallible<bool> {
        let clicked = self.block(click.pos);
        let has_wick = clicked.is_among("campfire candle candle_cake _campfire _candle _candle_cake");
        if has_wick && !clicked.is("lit") && !clicked.is("waterlogged") {
            return self.set_property(click.pos, "lit", "true").map(|()| true);
        }
        let (pos, dimension) = (click.pos.neighbour(click.face), self.place().dimension);
        if !self.block(pos).is_air() {
            return Ok(false);
        }
        let is_soul =
            self.block(pos.neighbour(Direction::Down)).is_in(self.server.world, "#soul_fire_base_blocks");
        let fire = Block::named(self.server.world, if is_soul { "soul_fire" } else { "fire" }).state;
        if self.is_framed(pos) {
            self.server.note_unsupported("lighting a nether portal");
        }
        if !blocks::can_stand(self.server.world, dimension, pos, fire) {
            return Ok(false);
        }
        blocks::place(self.server, dimension, pos, fire)?;
        if click.item() == "flint_and_steel" {
            self.fire(&Event {
                block_pos: Some(pos),
                item: Some(&click.stack),
                ..Event::new(Trigger::PlacedBlock)
            })?;
        }
        Ok(true)
    }

    /// Whether a fire here may be inside the frame of a portal.
    fn is_framed(&self, pos: BlockPos) -> bool {
        Direction::ALL.into_iter().any(|side| self.block(pos.neighbour(side)).name() == "obsidian")
    }

    pub(super) fn light_tnt(&mut self, click: &Click) -> Fallible<bool> {
        let dimension = self.place().dimension;
        let Some(tnt) = blocks::prime_tnt(self.server, dimension, click.pos, TNT_FUSE) else {
            return Ok(false);
        };
        let igniter = self.entity()?.uuid;
        self.server.world.edit_entity(tnt, |tnt| tnt.store("owner", igniter));
        self.set_block(click.pos, BlockState::AIR)?;
        self.pay_for(click).map(|()| true)
    }

    pub(super) fn carve(&mut self, click: &Click) -> Fallible<bool> {
        let is_side = !matches!(click.face, Direction::Up | Direction::Down);
        let face = if is_side { click.face } else { self.heading().opposite() };
        self.turn_into(click.pos, "carved_pumpkin")?;
        self.set_property(click.pos, "facing", face.name())?;
        self.shed(&Click { face, stack: click.stack.clone(), ..*click }, "pumpkin_seeds", SEEDS_PER_PUMPKIN);
        self.pay_for(click).map(|()| true)
    }

    fn trim(&mut self, pos: BlockPos) -> Fallible<bool> {
        if !self.block(pos).is_among(VINE_TIPS) || self.block(pos).value("age") == Some(OLDEST_VINE) {
            return Ok(false);
        }
        self.set_property(pos, "age", OLDEST_VINE).map(|()| true)
    }

    fn fertilise(&mut self, pos: BlockPos) -> Fallible<bool> {
        let Some(&(_, ripe, divisor)) = CROPS.iter().find(|(crops, ..)| self.block(pos).is_among(crops))
        else {
            return Err(Failure::Unsupported(
                "bone meal on anything but wheat, carrots, potatoes and beetroots",
            ));
        };
        let age = self.block(pos).number("age").map_or(ripe, i32::from);
        if age == ripe {
            return Ok(false);
        }
        let gain = self.server.world.random().uniform_int(2, 5) / divisor;
        self.set_property(pos, "age", &(age + gain).min(ripe).to_string()).map(|()| true)
    }
}
