//! Criteria: a trigger, and what must hold when it fires.

use dps_game::{Id, Profile, Registry, UPGRADE_HINT};
use dps_nbt::compound;
use smol_str::SmolStr;

use crate::block::PropertyMatchers;
use crate::decode::{Decode, Node, Result};
use crate::fields::{one_block, type_of};
use crate::item::ItemPredicate;
use crate::loot_context::{ContextType, EntityTarget};
use crate::predicate::{
    Condition, DamagePredicate, DamageSourcePredicate, DistancePredicate, EffectsPredicate, LocationPredicate,
};
use crate::range::IntRange;
use crate::{IdSet, named_enum};

named_enum! {
    /// A trigger that something in the sandbox can fire.
    pub enum Trigger("trigger") {
        Tick = "tick",
        Location = "location",
        InventoryChanged = "inventory_changed",
        EffectsChanged = "effects_changed",
        ChangedDimension = "changed_dimension",
        RecipeUnlocked = "recipe_unlocked",
        RecipeCrafted = "recipe_crafted",
        CrafterRecipeCrafted = "crafter_recipe_crafted",
        BrewedPotion = "brewed_potion",
        FilledBucket = "filled_bucket",
        ShotCrossbow = "shot_crossbow",
        StartedRiding = "started_riding",
        EnterBlock = "enter_block",
        UsingItem = "using_item",
        ConsumeItem = "consume_item",
        UsedTotem = "used_totem",
        ItemDurabilityChanged = "item_durability_changed",
        ItemUsedOnBlock = "item_used_on_block",
        AnyBlockUse = "any_block_use",
        DefaultBlockUse = "default_block_use",
        PlacedBlock = "placed_block",
        BeeNestDestroyed = "bee_nest_destroyed",
        PlayerInteractedWithEntity = "player_interacted_with_entity",
        PlayerGeneratesContainerLoot = "player_generates_container_loot",
        ThrownItemPickedUpByPlayer = "thrown_item_picked_up_by_player",
        PlayerHurtEntity = "player_hurt_entity",
        PlayerKilledEntity = "player_killed_entity",
        EntityHurtPlayer = "entity_hurt_player",
        EntityKilledPlayer = "entity_killed_player",
        KilledByArrow = "killed_by_arrow",
        KilledByCrossbow = "killed_by_crossbow",
        FallFromHeight = "fall_from_height",
        FallAfterExplosion = "fall_after_explosion",
        Levitation = "levitation",
        LightningStrike = "lightning_strike",
        Damage = "damage",
        Death = "death",
        KeyInput = "key_input",
        KeyboardInput = "keyboard_input",
        MouseInput = "mouse_input",
    }
}

impl Trigger {
    /// Whether the game has this trigger too.
    pub fn is_in_game(self) -> bool {
        use Trigger::*;
        !matches!(self, Damage | Death | KeyInput | KeyboardInput | MouseInput)
    }

    /// The fields of its `conditions`, besides `player`.
    fn fields(self, profile: &Profile) -> &'static [&'static str] {
        let has_sets = profile.has_trigger_sets();
        match self {
            Self::RecipeUnlocked if has_sets => &["recipes"],
            Self::RecipeCrafted | Self::CrafterRecipeCrafted if has_sets => &["recipes", "ingredients"],
            Self::EnterBlock if has_sets => &["blocks", "state"],
            Self::PlayerGeneratesContainerLoot if has_sets => &["loot_tables"],
            Self::BeeNestDestroyed if has_sets => &["blocks", "state", "item", "num_bees_inside"],
            Self::Tick | Self::Location | Self::StartedRiding => &[],
            Self::InventoryChanged => &["slots", "items"],
            Self::EffectsChanged => &["effects", "source"],
            Self::ChangedDimension => &["from", "to"],
            Self::RecipeUnlocked => &["recipe"],
            Self::RecipeCrafted | Self::CrafterRecipeCrafted => &["recipe_id", "ingredients"],
            Self::BrewedPotion => &["potion"],
            Self::FilledBucket | Self::ShotCrossbow => &["item"],
            Self::EnterBlock => &["block", "state"],
            Self::UsingItem | Self::ConsumeItem | Self::UsedTotem => &["item"],
            Self::ItemUsedOnBlock | Self::AnyBlockUse | Self::DefaultBlockUse | Self::PlacedBlock => {
                &["location"]
            }
            Self::ItemDurabilityChanged => &["item", "durability", "delta"],
            Self::PlayerGeneratesContainerLoot => &["loot_table"],
            Self::BeeNestDestroyed => &["block", "item", "num_bees_inside"],
            Self::PlayerInteractedWithEntity | Self::ThrownItemPickedUpByPlayer => &["item", "entity"],
            Self::PlayerHurtEntity => &["damage", "entity"],
            Self::PlayerKilledEntity | Self::EntityKilledPlayer => &["killing_blow", "entity"],
            Self::EntityHurtPlayer => &["damage"],
            Self::KilledByArrow => &["fired_from_weapon", "victims", "unique_entity_types"],
            Self::KilledByCrossbow => &["victims", "unique_entity_types"],
            Self::FallFromHeight => &["start_position", "distance"],
            Self::FallAfterExplosion => &["start_position", "distance", "cause"],
            Self::Levitation => &["distance", "duration"],
            Self::LightningStrike => &["lightning", "bystander"],
            Self::Damage | Self::Death => &["damage_source", "damageType"],
            Self::KeyInput | Self::KeyboardInput | Self::MouseInput => &["key", "button", "input", "action"],
        }
    }
}

/// One way to make progress in an advancement.
#[derive(Debug, Clone)]
pub struct Criterion {
    /// Its name within the advancement.
    pub name: SmolStr,
    /// Its trigger, unless nothing in the sandbox fires it and only a command can grant it.
    pub trigger: Option<Trigger>,
    /// The trigger, if the game would fire it and the sandbox does not.
    pub unfired: Option<Id>,
    /// What must hold when the trigger fires, each with its field's name, in the order tested.
    pub checks: Vec<(&'static str, Check)>,
}

/// One of a criterion's conditions.
#[derive(Debug, Clone)]
pub enum Check {
    /// A test with the player as `this`.
    Player(Condition),
    /// A test with the event's other entity as `this`.
    Entity(Condition),
    /// Tests that must each hold for another of the event's further entities.
    Others(Vec<Condition>),
    /// How many types those are of.
    TypesOfOthers(IntRange),
    /// Where the player set off from.
    Start(Box<LocationPredicate>),
    /// How far it has come from there.
    Distance(Box<DistancePredicate>),
    /// How many ticks that took.
    Duration(IntRange),
    /// A test at the event's block, with its item as the tool.
    Location(Condition),
    /// The event's item.
    Item(Box<ItemPredicate>),
    /// The durability that the item will have left.
    Durability(IntRange),
    /// The change in its durability, which wear makes negative.
    Delta(IntRange),
    /// Items that the inventory must hold.
    Inventory(Vec<ItemPredicate>),
    /// How full the inventory is.
    Slots(InventorySlots),
    /// The player's effects.
    Effects(EffectsPredicate),
    /// The hit.
    Damage(Box<DamagePredicate>),
    /// The source of the hit.
    DamageSource(Box<DamageSourcePredicate>),
    /// The exact damage type.
    DamageType(Id),
    /// The event's block.
    Block(IdSet),
    /// Its properties.
    State(PropertyMatchers),
    /// The bees in the destroyed nest.
    Bees(IntRange),
    /// The dimension left.
    From(Id),
    /// The dimension entered.
    To(Id),
    /// The recipe unlocked or crafted.
    Recipe(IdSet),
    /// Items that the recipe must have been given, each in a slot of its own.
    Ingredients(Vec<ItemPredicate>),
    /// The table that filled the container.
    LootTable(IdSet),
    /// Part of a key press or mouse click.
    Input(InputField, SmolStr),
}

/// A part of an input event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputField {
    /// The key or button.
    Code,
    /// What was done with it.
    Action,
}

impl Check {
    /// The conditions in it, which may name other files.
    fn conditions(&self) -> &[Condition] {
        match self {
            Self::Player(test) | Self::Entity(test) | Self::Location(test) => std::slice::from_ref(test),
            Self::Others(tests) => tests,
            _ => &[],
        }
    }
}

/// Bounds on the counts of an inventory's slots.
#[derive(Debug, Clone, Copy)]
pub struct InventorySlots {
    /// Slots with an item.
    pub occupied: IntRange,
    /// Slots with a full stack.
    pub full: IntRange,
    /// Slots with nothing.
    pub empty: IntRange,
}

impl Criterion {
    /// Its loot conditions, each with its field's name and the context in which it is tested.
    pub fn conditions(&self) -> impl Iterator<Item = (&'static str, &Condition, ContextType)> {
        self.checks.iter().flat_map(|(field, check)| {
            let context = match check {
                Check::Location(_) if self.trigger == Some(Trigger::DefaultBlockUse) => ContextType::BlockUse,
                Check::Location(_) => ContextType::AdvancementLocation,
                _ => ContextType::AdvancementEntity,
            };
            check.conditions().iter().map(move |test| (*field, test, context))
        })
    }

    pub(super) fn decode_named(name: &str, node: Node<'_>) -> Result<Self> {
        let id: Id = node.required("trigger")?;
        let trigger = id.vanilla_path().and_then(Trigger::from_name);
        if trigger.is_none_or(Trigger::is_in_game) {
            type_of(node, "trigger", Registry::TriggerType)?;
        }
        let profile = node.profile();
        let fields = trigger.map(|trigger| trigger.fields(profile)).unwrap_or_default();
        let player = (id.path() != "impossible").then_some("player");
        let mut checks = node
            .optional_with("conditions", |conditions| {
                decode_checks(conditions, fields.iter().copied().chain(player))
            })?
            .unwrap_or_default();
        let needs_first_field = match trigger {
            Some(Trigger::RecipeUnlocked | Trigger::RecipeCrafted | Trigger::CrafterRecipeCrafted) => true,
            Some(Trigger::PlayerGeneratesContainerLoot) => profile.has_trigger_sets(),
            _ => false,
        };
        if needs_first_field && checks.first().is_none_or(|(field, _)| *field != fields[0]) {
            return Err(node.error(format!("`{}` needs `conditions.{}`", id.path(), fields[0])));
        }
        checks.extend(
            node.optional_with("conditions", |it| decode_unfired(id.path(), it))?.into_iter().flatten(),
        );
        let unfired = (trigger.is_none() && id.path() != "impossible").then_some(id);
        Ok(Self { name: name.into(), trigger, unfired, checks })
    }
}

/// The loot conditions of a trigger that nothing here fires, which the game checks like any others.
fn decode_unfired(trigger: &str, conditions: Node<'_>) -> Result<Vec<(&'static str, Check)>> {
    let fields: &[&str] = match trigger {
        "channeled_lightning" => &["victims"],
        "allay_drop_item_on_block" => &["location"],
        "bred_animals" => &["parent", "partner", "child"],
        "cured_zombie_villager" => &["zombie", "villager"],
        "fishing_rod_hooked"
        | "kill_mob_near_sculk_catalyst"
        | "player_sheared_equipment"
        | "summoned_entity"
        | "tame_animal"
        | "thrown_item_picked_up_by_entity" => &["entity"],
        "target_hit" => &["projectile"],
        "villager_trade" => &["villager"],
        _ => &[],
    };
    decode_checks(conditions, fields.iter().copied())
}

fn decode_checks(
    node: Node<'_>,
    fields: impl Iterator<Item = &'static str>,
) -> Result<Vec<(&'static str, Check)>> {
    let mut checks = Vec::new();
    for field in fields {
        let check = node.optional_with(field, |value| decode_check(field, value))?;
        checks.extend(check.map(|check| (field, check)));
    }
    Ok(checks)
}

fn decode_check(field: &str, node: Node<'_>) -> Result<Check> {
    let one = |registry| Ok(IdSet::new(node.profile(), registry, None, vec![node.decode()?]));
    Ok(match field {
        "player" => Check::Player(decode_entity_condition(node)?),
        "entity" | "source" | "cause" | "child" | "lightning" | "parent" | "partner" | "projectile"
        | "villager" | "zombie" => Check::Entity(decode_entity_condition(node)?),
        "bystander" => Check::Others(vec![decode_entity_condition(node)?]),
        "victims" => Check::Others(node.list(decode_entity_condition)?),
        "unique_entity_types" => Check::TypesOfOthers(node.decode()?),
        "start_position" => Check::Start(node.decode()?),
        "distance" => Check::Distance(node.decode()?),
        "duration" => Check::Duration(node.decode()?),
        "location" if node.profile().has_trigger_sets() => Check::Location(node.decode()?),
        "location" => Check::Location(Condition::AllOf(node.decode()?)),
        "item" | "fired_from_weapon" => Check::Item(node.decode()?),
        "items" => Check::Inventory(node.decode()?),
        "durability" => Check::Durability(node.decode()?),
        "delta" => Check::Delta(node.decode()?),
        "slots" => Check::Slots(node.decode()?),
        "effects" => Check::Effects(node.decode()?),
        "damage" => Check::Damage(node.decode()?),
        "killing_blow" => Check::DamageSource(node.decode()?),
        "damage_source" | "damageType" => Check::DamageType(node.decode()?),
        "block" => Check::Block(one_block(node)?),
        "blocks" => Check::Block(node.id_set(Registry::Block)?),
        "state" => Check::State(node.decode()?),
        "num_bees_inside" => Check::Bees(node.decode()?),
        "from" => Check::From(node.decode()?),
        "to" => Check::To(node.decode()?),
        "ingredients" => Check::Ingredients(node.decode()?),
        "potion" => Check::Item(decode_potion(node)?),
        "recipe" | "recipe_id" => return one(Registry::Recipe).map(Check::Recipe),
        "recipes" => Check::Recipe(node.id_set(Registry::Recipe)?),
        "loot_table" => return one(Registry::LootTable).map(Check::LootTable),
        "loot_tables" => Check::LootTable(node.id_set(Registry::LootTable)?),
        "action" => Check::Input(InputField::Action, node.decode()?),
        _ => Check::Input(InputField::Code, node.decode()?),
    })
}

/// A test of a bottle's potion, as one of the bottle.
fn decode_potion(node: Node<'_>) -> Result<Box<ItemPredicate>> {
    let potion = node.tag().clone();
    let test = if node.profile().has_item_components() {
        compound! {"predicates" => compound! {"minecraft:potion_contents" => potion}}
    } else {
        compound! {"potion" => potion}
    };
    node.child(&test.into())?.decode()
}

/// One condition. Before 26.3 it is a list of them, or an entity predicate as shorthand for one about `this`.
fn decode_entity_condition(node: Node<'_>) -> Result<Condition> {
    let is_condition = node.profile().has_trigger_sets();
    let kind = node.tag().as_compound().and_then(|members| members.get("type")?.as_str());
    let names_entities =
        |kind: &str| kind.starts_with('#') || node.profile().registry(Registry::EntityType).contains(kind);
    if is_condition && node.is_map() && kind.is_none_or(names_entities) && !node.has("condition") {
        let hint = format!("since 26.3 an entity predicate goes in an `entity_properties`{UPGRADE_HINT}");
        return Err(node.error("expected a condition, found an entity predicate").with_hint(hint));
    } else if is_condition || node.is_list() {
        return node.decode();
    }
    Ok(Condition::Entity { target: EntityTarget::This, predicate: Some(node.decode()?) })
}

impl Decode for InventorySlots {
    fn decode(node: Node<'_>) -> Result<Self> {
        Ok(Self {
            occupied: node.or_default("occupied")?,
            full: node.or_default("full")?,
            empty: node.or_default("empty")?,
        })
    }
}
