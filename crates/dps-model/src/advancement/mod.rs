//! Advancements: criteria, the requirements over them, and rewards.

mod criterion;

use dps_game::{Id, Registry, UPGRADE_HINT};
use dps_nbt::Tag;
use smol_str::SmolStr;

pub use criterion::{Check, Criterion, InputField, InventorySlots, Trigger};

use crate::decode::{Decode, Node, Result};
use crate::loot::{LootTable, Resource};
use crate::reference::{References, ResourceKind};
use crate::text::Text;
use crate::{Registries, named_enum};

/// An advancement file.
#[derive(Debug, Clone)]
pub struct Advancement {
    /// Its parent in the tree.
    pub parent: Option<Id>,
    /// How it is shown, if it is.
    pub display: Option<Display>,
    /// Its criteria, sorted by name.
    pub criteria: Vec<Criterion>,
    /// Groups of criterion names. It is complete when one of each group is met.
    pub requirements: Vec<Vec<SmolStr>>,
    /// What completing it gives.
    pub rewards: Rewards,
}

/// How an advancement is shown.
#[derive(Debug, Clone)]
pub struct Display {
    /// The icon's item.
    pub icon: Id,
    /// The title.
    pub title: Text,
    /// The description.
    pub description: Text,
    /// The frame around the icon.
    pub frame: Frame,
    /// Whether completing it is announced in chat.
    pub announce_to_chat: bool,
    /// Whether it is hidden until complete.
    pub hidden: bool,
}

named_enum! {
    /// How much of an achievement an advancement is.
    pub enum Frame("advancement frame") {
        Task = "task",
        Goal = "goal",
        Challenge = "challenge",
    }
}

/// What completing an advancement gives, in the order in which the game gives it.
#[derive(Debug, Clone, Default)]
pub struct Rewards {
    /// Experience points.
    pub experience: i32,
    /// Loot tables to roll.
    pub loot: Vec<Resource<LootTable>>,
    /// Recipes to unlock.
    pub recipes: Vec<Id>,
    /// A function to run as the player.
    pub function: Option<Id>,
}

impl Advancement {
    /// Decodes an advancement file.
    pub fn decode(tag: &Tag, registries: &Registries) -> Result<Self> {
        Self::from_tag(tag, registries)
    }

    /// The criterion with this name.
    pub fn criterion(&self, name: &str) -> Option<&Criterion> {
        self.criteria.iter().find(|criterion| criterion.name == name)
    }

    /// Whether the requirements hold, given which criteria are met.
    pub fn is_done(&self, is_met: impl Fn(&str) -> bool) -> bool {
        !self.requirements.is_empty()
            && self.requirements.iter().all(|group| group.iter().any(|name| is_met(name)))
    }

    /// The parent and the rewards that this advancement names, and the files that its criteria do.
    pub fn references(&self) -> References {
        let rewards = &self.rewards;
        References::of(|found| {
            found.add_field("parent", ResourceKind::Advancement, &self.parent);
            for (_, test, _) in self.criteria.iter().flat_map(Criterion::conditions) {
                test.find_references(found);
            }
            for (_, check) in self.criteria.iter().flat_map(|criterion| &criterion.checks) {
                match check {
                    Check::Recipe(set) => found.add_field("criteria", ResourceKind::Recipe, set.ids()),
                    Check::LootTable(set) => found.add_field("criteria", ResourceKind::LootTable, set.ids()),
                    _ => {}
                }
            }
            found.add_field("rewards.function", ResourceKind::Function, &rewards.function);
            found.add_field(
                "rewards.loot",
                ResourceKind::LootTable,
                rewards.loot.iter().filter_map(Resource::id),
            );
            found.add_tables(rewards.loot.iter().filter(|table| table.id().is_none()));
            found.add_field("rewards.recipes", ResourceKind::Recipe, &rewards.recipes);
        })
    }

    /// A warning for each criterion whose trigger only the sandbox has.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.criteria.iter().filter_map(|criterion| {
            let trigger = criterion.trigger.filter(|trigger| !trigger.is_in_game())?;
            Some(format!(
                "criterion `{}` uses the trigger `{trigger}`, which the game lacks: \
                 the game would not load this advancement",
                criterion.name
            ))
        })
    }
}

impl Decode for Advancement {
    fn decode(node: Node<'_>) -> Result<Self> {
        let criteria = node.required_with("criteria", decode_criteria)?;
        let requirements = node
            .optional_with("requirements", |groups| decode_requirements(groups, &criteria))?
            .unwrap_or_else(|| criteria.iter().map(|each| vec![each.name.clone()]).collect());
        if node.profile().has_checked_backgrounds() {
            node.optional_with("display", |display| check_background(display, !node.has("parent")))?;
        }
        Ok(Self {
            parent: node.optional("parent")?,
            display: node.optional("display")?,
            criteria,
            requirements,
            rewards: node.or_default("rewards")?,
        })
    }
}

fn check_background(display: Node<'_>, is_root: bool) -> Result<()> {
    match (is_root, display.optional::<Id>("background")?) {
        (true, None) => Err(display.error("an advancement that has no `parent` needs a `background`")),
        (false, Some(_)) => Err(display
            .error("only an advancement that has no `parent` may have one")
            .with_hint(format!("26.3 refuses what was ignored before{UPGRADE_HINT}"))
            .in_field("background")),
        _ => Ok(()),
    }
}

fn decode_criteria(node: Node<'_>) -> Result<Vec<Criterion>> {
    let mut criteria = node.entries(Criterion::decode_named)?;
    if criteria.is_empty() {
        return Err(node.error("an advancement needs at least one criterion"));
    }
    criteria.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(criteria)
}

fn decode_requirements(node: Node<'_>, criteria: &[Criterion]) -> Result<Vec<Vec<SmolStr>>> {
    let names = || criteria.iter().map(|criterion| criterion.name.as_str());
    let name = |name: Node<'_>| match name.string()? {
        known if names().any(|each| each == known) => Ok(SmolStr::from(known)),
        unknown => Err(name.unknown("criterion", unknown, names())),
    };
    let groups = node.list(|group| group.list(name))?;
    match names().find(|name| !groups.iter().flatten().any(|required| required == name)) {
        Some(unused) => Err(node.error(format!("the criterion `{unused}` is in no requirement"))),
        None => Ok(groups),
    }
}

impl Decode for Display {
    fn decode(node: Node<'_>) -> Result<Self> {
        let key = if node.profile().has_item_components() { "id" } else { "item" };
        let icon = |icon: Node<'_>| match icon.is_string() {
            true => icon.id_in(Registry::Item),
            false => icon.required_with(key, |id| id.id_in(Registry::Item)),
        };
        Ok(Self {
            icon: node.required_with("icon", icon)?,
            title: node.required("title")?,
            description: node.required("description")?,
            frame: node.or("frame", Frame::Task)?,
            announce_to_chat: node.or("announce_to_chat", true)?,
            hidden: node.or("hidden", false)?,
        })
    }
}

impl Decode for Rewards {
    fn decode(node: Node<'_>) -> Result<Self> {
        let tables = |tables: Node<'_>| match tables.profile().has_typed_loot() {
            true => Resource::decode_set(tables),
            false => tables.list(|id| id.decode().map(Resource::Named)),
        };
        Ok(Self {
            experience: node.or("experience", 0)?,
            loot: node.optional_with("loot", tables)?.unwrap_or_default(),
            recipes: node.or_default("recipes")?,
            function: node.optional("function")?,
        })
    }
}
