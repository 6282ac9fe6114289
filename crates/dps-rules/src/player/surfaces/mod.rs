//! Right-clicking a block.

mod bells;
mod cauldrons;
mod placing;
mod pots;
mod signs;
mod tools;

use dps_game::Registry;
use dps_game::math::{BlockPos, Direction};
use dps_model::EquipmentSlot::{self, MainHand};
use dps_model::advancement::Trigger;
use dps_model::item::ItemStack;

use super::HANDS;
use super::adventure::CAN_PLACE_ON;
use super::spawning::{MINECARTS, PLACED_AS_ENTITIES};
use crate::actor::Actor;
use crate::blocks;
use crate::context::{Failure, Fallible, gap_name};
use crate::progress::advancement::Event;
use crate::query::is_among;

/// The blocks that a click acts on in ways that are outside the model.
const UNMODELLED: &str = "repeater comparator daylight_detector redstone_wire lectern jukebox cake dragon_egg \
    chiseled_bookshelf composter respawn_anchor vault trial_spawner sweet_berry_bush cave_vines \
    cave_vines_plant redstone_ore command_block structure_block jigsaw test_block test_instance_block light \
    copper_golem_statue _redstone_ore _command_block _copper_golem_statue _bed _cake _shelf";

/// The blocks for which that is so only with some items in the hand, and those items.
const UNMODELLED_WITH: [(&str, &str); 2] = [("beehive bee_nest", "shears glass_bottle"), ("_fence", "lead")];

const NOTES: u8 = 25;

/// Where a click lands, and with what.
struct Click {
    pos: BlockPos,
    face: Direction,
    /// How far above the bottom of the block it is.
    height: f64,
    hand: EquipmentSlot,
    /// What the hand held before the click.
    stack: ItemStack,
}

impl Click {
    fn item(&self) -> &'static str {
        self.stack.id().path()
    }
}

impl Actor<'_, '_> {
    /// Right-clicks a face of a block, `height` above its bottom, with each hand until one does something.
    pub fn use_block(&mut self, pos: BlockPos, face: Direction, height: f64) -> Fallible<()> {
        self.require_body()?;
        for hand in HANDS {
            let click = Click { pos, face, height, hand, stack: self.held(hand) };
            if let Some(trigger) = self.deliver(&click)? {
                // PackTest goes round the handling of a client's click, which is what fires `any_block_use`.
                let triggers = [trigger].into_iter().chain(self.is_client.then_some(Trigger::AnyBlockUse));
                return self.note_block_use(triggers, pos, &click.stack);
            }
        }
        Err(Failure::NoEffect("neither hand does anything to that block"))
    }

    /// The trigger of a click that did something. The block gets it first, unless the player sneaks with an item.
    fn deliver(&mut self, click: &Click) -> Fallible<Option<Trigger>> {
        let holds_something = HANDS.iter().any(|&hand| !self.held(hand).is_empty());
        if !(self.player()?.sneaking && holds_something) {
            if self.offer_item(click)? {
                return Ok(Some(Trigger::ItemUsedOnBlock));
            }
            if click.hand == MainHand && self.operate(click)? {
                return Ok(Some(self.default_use()));
            }
        }
        let is_used = !click.stack.is_empty()
            && !self.is_cooling_down(&click.stack)?
            && self.may_change(click.pos, &click.stack, CAN_PLACE_ON)?
            && self.apply_item(click)?;
        Ok(is_used.then_some(Trigger::ItemUsedOnBlock))
    }

    /// The trigger of a click that the block takes whatever the hand holds.
    pub(super) fn default_use(&self) -> Trigger {
        let has_own = self.server.profile().has_item_components();
        if has_own { Trigger::DefaultBlockUse } else { Trigger::ItemUsedOnBlock }
    }

    /// Lets the block do something with the item. False if it has no use for it.
    fn offer_item(&mut self, click: &Click) -> Fallible<bool> {
        let name = self.block(click.pos).name();
        let is_listed =
            |(blocks, items): &(&str, &str)| is_among(name, blocks) && is_among(click.item(), items);
        let may_cook = is_among(name, "campfire soul_campfire") && self.may_cook(&click.stack);
        if UNMODELLED_WITH.iter().any(is_listed) || may_cook {
            return Err(Failure::Unsupported(gap_name(format_args!(
                "what `{name}` does with `{}`",
                click.item()
            ))));
        }
        match name {
            _ if click.stack.is_empty() => Ok(false),
            "decorated_pot" => self.fill_decorated_pot(click),
            "pumpkin" if click.item() == "shears" => self.carve(click),
            "tnt" if is_among(click.item(), tools::LIGHTERS) => self.light_tnt(click),
            _ if pots::is_flower_pot(name) => self.pot_plant(click),
            _ if name.ends_with("cauldron") => self.use_cauldron(click),
            _ if name.ends_with("_sign") => self.decorate_sign(click),
            _ => Ok(false),
        }
    }

    /// Whether a campfire might take the item. The game's own recipes may not be loaded, so any food counts.
    fn may_cook(&self, stack: &ItemStack) -> bool {
        let mut recipes = self.server.resources.data.recipes.values();
        self.meal(stack).is_some()
            || stack.id().path() == "kelp"
            || recipes.any(|recipe| {
                recipe.kind.path() == "campfire_cooking"
                    && recipe.ingredients.iter().any(|it| it.accepts(stack.item()))
            })
    }

    /// Does what the block does by itself when clicked. False if that is nothing.
    fn operate(&mut self, click: &Click) -> Fallible<bool> {
        let (pos, name) = (click.pos, self.block(click.pos).name());
        match name {
            "note_block" => return self.tune(click),
            "bell" => return Ok(self.ring(click)),
            // It only wobbles.
            "decorated_pot" => {}
            _ if pots::is_flower_pot(name) => self.take_plant(pos)?,
            _ if name.ends_with("_sign") => return self.read_sign(pos),
            _ if is_among(name, "candle _candle") => return self.snuff(click),
            _ if is_among(name, UNMODELLED) => {
                self.server.note_unsupported(gap_name(format_args!("what a click does to `{name}`")))
            }
            _ => return Ok(self.switch_block(pos)? || self.open_menu(pos)?.is_some()),
        }
        Ok(true)
    }

    fn switch_block(&mut self, pos: BlockPos) -> Fallible<bool> {
        let (gate, heading) = (self.block(pos), self.heading());
        // A gate opens away from the player.
        if gate.is_among("_fence_gate") && !gate.is("open") && gate.facing() == heading.opposite() {
            self.set_property(pos, "facing", heading.name())?;
        }
        blocks::operate(self.server, self.place().dimension, pos)
    }

    fn tune(&mut self, click: &Click) -> Fallible<bool> {
        // A head goes on top, to give the note its sound.
        if click.face == Direction::Up
            && self.is_tagged(Registry::Item, "noteblock_top_instruments", click.stack.id())
        {
            return Ok(false);
        }
        let note = self.block(click.pos).number("note").unwrap_or(0);
        self.set_property(click.pos, "note", &((note + 1) % NOTES).to_string())?;
        self.award_custom("tune_noteblock");
        Ok(true)
    }

    fn snuff(&mut self, click: &Click) -> Fallible<bool> {
        let is_lit = self.block(click.pos).is("lit");
        if !(is_lit && click.stack.is_empty() && self.player()?.abilities.may_build) {
            return Ok(false);
        }
        self.set_property(click.pos, "lit", "false").map(|()| true)
    }

    /// Does what the item does to a block. False if that is nothing.
    fn apply_item(&mut self, click: &Click) -> Fallible<bool> {
        if click.item() == "firework_rocket" {
            return self.set_off_rocket(click.hand, click.pos, click.face).map(|()| true);
        }
        if is_among(click.item(), PLACED_AS_ENTITIES) {
            return self.place_entity(click.hand, click.pos, click.face);
        }
        if is_among(click.item(), MINECARTS) {
            return self.place_minecart(click.hand, click.pos);
        }
        Ok(self.use_tool(click)? || self.place_held(click)?)
    }

    pub(super) fn note_block_use(
        &mut self,
        triggers: impl IntoIterator<Item = Trigger>,
        pos: BlockPos,
        stack: &ItemStack,
    ) -> Fallible<()> {
        triggers.into_iter().try_for_each(|trigger| {
            self.fire(&Event { block_pos: Some(pos), item: Some(stack), ..Event::new(trigger) })
        })
    }
}
