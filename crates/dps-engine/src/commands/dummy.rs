//! `dummy`, the game-test command that spawns players and makes them act.

use std::sync::Arc;

use dps_game::math::Direction;
use dps_model::EquipmentSlot;
use dps_model::coordinates::Coordinates;
use dps_model::item::ItemPredicate;
use dps_model::predicate::InputKey;
use dps_model::slot::Slot;
use dps_nbt::Compound;
use dps_rules::actor::Actor;
use dps_rules::context::{Driver, Failure, Outcome, Server, Source, holder_name};
use dps_rules::player::spawn_dummy;
use dps_rules::query::select::Selector;
use smol_str::SmolStr;

use super::game_test::TestCommand;
use super::line::Command;
use super::lower::{Args, Lowered, Unmodelled, action};

/// What a dummy is told to do.
#[derive(Debug)]
pub(crate) enum Order {
    Leave,
    Respawn,
    Swap,
    Jump,
    Sneak(bool),
    Sprint(bool),
    SelectSlot(u8),
    Drop { slot: Slot, whole_stack: bool },
    UseItem,
    UseBlock(Coordinates, Direction),
    UseEntity(Selector, Option<Coordinates>),
    Attack(Selector),
    Mine(Coordinates),
    ClickChat(SmolStr),
    ClickDialog(SmolStr, Compound),
    HoldKey(InputKey, bool),
    Walk(f64),
    Release,
    Craft(Vec<ItemPredicate>),
    Put(Coordinates, Option<Slot>),
    Take(Coordinates, Option<Slot>),
}

pub(crate) fn lower(args: &mut Args) -> Lowered {
    let dummy: Selector = args.take()?;
    if args.eat("spawn") {
        return action(move |server, source| spawn(server, source, &dummy));
    }
    let order = Order::lower(args)?;
    Ok(Command::GameTest(Arc::new(TestCommand::Dummy(dummy, order))))
}

fn spawn(server: &mut Server, source: &Source, dummy: &Selector) -> Outcome {
    let Selector::Player(name) = dummy else {
        return Err(Failure::error("a new dummy needs a name, not a selector"));
    };
    spawn_dummy(server, name, source).map(|_| 1)
}

pub(crate) fn give_order(
    server: &mut Server,
    driver: &mut dyn Driver,
    source: &Source,
    dummy: &Selector,
    order: &Order,
) -> Outcome {
    let id = dummy.player(server, source)?;
    if !server.world.entity(id).and_then(|entity| entity.player()).is_some_and(|player| player.is_dummy()) {
        return Err(Failure::error(format_args!("`{}` is not a dummy", holder_name(server.world, id))));
    }
    let is_client = server.resources.is_ward();
    order.obey(&mut Actor { driver: Some(driver), is_client, ..Actor::new(server, id) }, source)
}

impl Order {
    fn lower(args: &mut Args) -> Lowered<Self> {
        Ok(match args.word()? {
            "leave" => Self::Leave,
            "respawn" => Self::Respawn,
            "swap" => Self::Swap,
            "jump" => Self::Jump,
            "sneak" => Self::Sneak(args.take()?),
            "sprint" => Self::Sprint(args.take()?),
            "selectslot" => Self::SelectSlot((args.take::<i32>()? - 1) as u8),
            "mainhand" => Self::SelectSlot(args.take::<i32>()? as u8),
            "drop" => {
                let slot =
                    if args.eat("from") { args.take()? } else { Slot::Equipment(EquipmentSlot::MainHand) };
                Self::Drop { slot, whole_stack: args.eat("all") }
            }
            "use" => Self::lower_use(args)?,
            "attack" => Self::Attack(args.take()?),
            "mine" => Self::Mine(args.take()?),
            "click" if args.eat("chat") => Self::ClickChat(args.take()?),
            "click" if args.eat("dialog") => {
                Self::ClickDialog(args.take()?, args.optional()?.unwrap_or_default())
            }
            "input" => {
                Self::HoldKey(InputKey::from_name(args.word()?).ok_or(Unmodelled::FORM)?, args.take()?)
            }
            "walk" => Self::Walk(args.take()?),
            "release" => Self::Release,
            "craft" => {
                Self::Craft(std::iter::from_fn(|| args.optional().transpose()).collect::<Lowered<_>>()?)
            }
            "put" => Self::Put(args.take()?, args.optional()?),
            "take" => Self::Take(args.take()?, args.optional()?),
            _ => return Err(Unmodelled::FORM),
        })
    }

    /// Whether it fails only if it is not needed, as when the dummy is sneaking already.
    pub(crate) fn only_sets_state(&self) -> bool {
        matches!(
            self,
            Self::Leave | Self::Sneak(_) | Self::Sprint(_) | Self::SelectSlot(_) | Self::HoldKey(..)
        )
    }

    fn lower_use(args: &mut Args) -> Lowered<Self> {
        Ok(match args.optional_word() {
            Some("block") => Self::UseBlock(
                args.take()?,
                args.optional_word().and_then(Direction::from_name).unwrap_or(Direction::Up),
            ),
            Some("entity") => Self::UseEntity(args.take()?, args.optional()?),
            _ => Self::UseItem,
        })
    }

    fn obey(&self, dummy: &mut Actor, source: &Source) -> Outcome {
        let block = |dummy: &Actor, pos| source.block_in_world(dummy.server.world, pos);
        match self {
            Self::Leave => dummy.leave(),
            Self::Respawn => dummy.respawn()?,
            Self::Swap => dummy.swap_hands()?,
            Self::Jump => dummy.jump()?,
            Self::Sneak(active) => dummy.sneak(*active)?,
            Self::Sprint(active) => dummy.sprint(*active)?,
            Self::SelectSlot(slot) => dummy.select_slot(*slot)?,
            Self::Drop { slot, whole_stack } => {
                if dummy.drop_from(slot, *whole_stack)? == 0 && !dummy.server.resources.is_ward() {
                    return Err(Failure::NoEffect("the dummy's hand is empty"));
                }
            }
            Self::UseItem => dummy.use_item()?,
            Self::UseBlock(pos, face) => {
                let height = source.resolve(dummy.server.world, pos).y.rem_euclid(1.0);
                dummy.use_block(block(dummy, pos)?, *face, height)?
            }
            Self::UseEntity(target, point) => {
                let point = point.as_ref().map(|point| source.resolve(dummy.server.world, point));
                target.entity(dummy.server, source).and_then(|id| dummy.use_entity(id, point))?
            }
            Self::Attack(target) => target.entity(dummy.server, source).and_then(|id| dummy.attack(id))?,
            Self::Mine(pos) => dummy.mine(block(dummy, pos)?)?,
            Self::ClickChat(label) => dummy.click_chat(label)?,
            Self::ClickDialog(label, inputs) => dummy.click_dialog(label, inputs)?,
            Self::HoldKey(key, is_down) => dummy.hold_key(*key, *is_down)?,
            Self::Walk(distance) => dummy.start_walking(*distance)?,
            Self::Release => dummy.release_item()?,
            Self::Craft(cells) => return dummy.craft(cells),
            Self::Put(pos, slot) => return dummy.put_item(block(dummy, pos)?, *slot),
            Self::Take(pos, slot) => return dummy.take_item(block(dummy, pos)?, *slot),
        }
        Ok(1)
    }
}
