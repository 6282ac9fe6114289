//! Feature flags, which turn experiments on, and what commands cannot name without them.
//!
//! No package says which ids belong to an experiment, so the lists here are the project's own.

use std::fmt;

use crate::DataSet::{V1_21, V1_21_2};
use crate::id::table_key;
use crate::{Id, Profile, Registry};

/// A flag that a pack can list under `features.enabled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Vanilla,
    /// Only makes bundles craftable. Commands can name the item without it.
    Bundle,
    MinecartImprovements,
    RedstoneExperiments,
    TradeRebalance,
    Update1_21,
    WinterDrop,
}

impl Feature {
    const ALL: [Self; 7] = [
        Self::Vanilla,
        Self::Bundle,
        Self::MinecartImprovements,
        Self::RedstoneExperiments,
        Self::TradeRebalance,
        Self::Update1_21,
        Self::WinterDrop,
    ];

    /// The path of the flag's id.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vanilla => "vanilla",
            Self::Bundle => "bundle",
            Self::MinecartImprovements => "minecart_improvements",
            Self::RedstoneExperiments => "redstone_experiments",
            Self::TradeRebalance => "trade_rebalance",
            Self::Update1_21 => "update_1_21",
            Self::WinterDrop => "winter_drop",
        }
    }

    fn is_in(self, profile: &Profile) -> bool {
        match self {
            Self::Vanilla | Self::TradeRebalance => true,
            Self::Bundle => profile.data < V1_21_2,
            Self::MinecartImprovements | Self::RedstoneExperiments => profile.data >= V1_21_2,
            Self::Update1_21 => profile.data < V1_21,
            Self::WinterDrop => profile.data == V1_21_2,
        }
    }

    /// The paths of the ids that the experiment adds. A `*` at either end stands for any text.
    fn additions(self, registry: Registry) -> &'static [&'static str] {
        match (self, registry) {
            (Self::Update1_21, Registry::Block | Registry::Item) => &[
                "*chiseled_copper",
                "*copper_bulb",
                "*copper_door",
                "*copper_grate",
                "*copper_trapdoor",
                "bogged_spawn_egg",
                "bolt_armor_trim_smithing_template",
                "breeze_*",
                "chiseled_tuff*",
                "crafter",
                "flow_*",
                "guster_*",
                "heavy_core",
                "mace",
                "ominous_*",
                "polished_tuff*",
                "scrape_pottery_sherd",
                "trial_*",
                "tuff_*",
                "vault",
                "wind_charge",
            ],
            (Self::Update1_21, Registry::EntityType) => {
                &["bogged", "breeze*", "ominous_item_spawner", "wind_charge"]
            }
            (Self::Update1_21, Registry::MobEffect) => {
                &["infested", "oozing", "raid_omen", "trial_omen", "weaving", "wind_charged"]
            }
            (Self::Update1_21, Registry::Enchantment) => &["breach", "density", "wind_burst"],
            (Self::WinterDrop, Registry::Block | Registry::Item | Registry::EntityType) => {
                &["creaking*", "pale_*", "potted_pale_*", "stripped_pale_*"]
            }
            _ => &[],
        }
    }

    /// The experiment that adds the gamerule, spelled as in any release.
    pub fn of_gamerule(name: &str) -> Option<Self> {
        matches!(table_key(name), "minecartMaxSpeed" | "max_minecart_speed")
            .then_some(Self::MinecartImprovements)
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "minecraft:{}", self.name())
    }
}

/// A set of [`Feature`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u8);

impl Features {
    /// Whether `feature` is one of them.
    pub fn contains(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.into_iter().filter(move |&feature| self.contains(feature))
    }

    /// The one with this id, written with or without `minecraft:`.
    pub fn get(self, id: &str) -> Option<Feature> {
        self.iter().find(|feature| feature.name() == table_key(id))
    }

    /// Those that are not in `other`.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether any of them adds an entry to `registry`.
    pub fn add_to(self, registry: Registry) -> bool {
        self.iter().any(|feature| !feature.additions(registry).is_empty())
    }

    /// The one that adds `id`, which must be an entry of `registry`.
    pub fn adding(self, registry: Registry, id: &Id) -> Option<Feature> {
        let path = id.vanilla_path()?;
        let matches = |pattern: &&str| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
            (Some(end), _) => path.ends_with(end),
            (_, Some(start)) => path.starts_with(start),
            _ => path == *pattern,
        };
        self.iter().find(|feature| feature.additions(registry).iter().any(matches))
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        Self(features.into_iter().fold(0, |bits, feature| bits | 1 << feature as u8))
    }
}

impl Profile {
    /// The feature flags that the release knows.
    pub fn features(&self) -> Features {
        Feature::ALL.into_iter().filter(|feature| feature.is_in(self)).collect()
    }
}
