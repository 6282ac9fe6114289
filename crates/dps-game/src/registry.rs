//! The kinds of thing that have ids, and where packs keep them.

use std::fmt;

use crate::id::table_key;
use crate::{DataSet, Profile};

/// Declares a registry per line: its variant, its id and, if packs can add to it, from when.
macro_rules! registries {
    ($($variant:ident $name:literal $(from $since:ident)?,)*) => {
        /// A registry of the game, or a kind of pack resource that is named like one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Registry {$(
            #[doc = concat!("`minecraft:", $name, "`")]
            $variant,
        )*}

        impl Registry {
            /// Every registry; `registry as usize` is its position here.
            pub const ALL: &[Registry] = &[$(Registry::$variant),*];

            /// The path of the registry's id, such as `worldgen/biome`.
            pub const fn name(self) -> &'static str {
                match self {$(Registry::$variant => $name,)*}
            }

            fn extensible_from(self) -> Option<DataSet> {
                match self {$(Registry::$variant => None$(.or(Some(DataSet::$since)))?,)*}
            }
        }
    };
}

registries! {
    Advancement "advancement" from V1_20_4,
    Attribute "attribute",
    BannerPattern "banner_pattern" from V1_20_5,
    Biome "worldgen/biome" from V1_20_4,
    Block "block",
    BlockEntityType "block_entity_type",
    BlockTransformer "block_transformer" from V26_3,
    CatSoundVariant "cat_sound_variant" from V26_1,
    CatVariant "cat_variant" from V1_21_5,
    ChatType "chat_type" from V1_20_4,
    ChickenSoundVariant "chicken_sound_variant" from V26_1,
    ChickenVariant "chicken_variant" from V1_21_5,
    ConfiguredFeature "worldgen/configured_feature" from V1_20_4,
    ConsumeEffectType "consume_effect_type",
    ContextFloatProvider "context_float_provider" from V26_3,
    ContextFloatProviderType "context_float_provider_type",
    ContextIntProvider "context_int_provider" from V26_3,
    ContextIntProviderType "context_int_provider_type",
    CowSoundVariant "cow_sound_variant" from V26_1,
    CowVariant "cow_variant" from V1_21_5,
    CustomStat "custom_stat",
    DamageType "damage_type" from V1_20_4,
    DataComponentPredicateType "data_component_predicate_type",
    DataComponentType "data_component_type",
    DecoratedPotPattern "decorated_pot_pattern" from V26_3,
    Dialog "dialog" from V1_21_6,
    Dimension "dimension" from V1_20_4,
    DimensionType "dimension_type" from V1_20_4,
    Enchantment "enchantment" from V1_21,
    EnchantmentEffectComponentType "enchantment_effect_component_type",
    EnchantmentProvider "enchantment_provider" from V1_21,
    EntitySubPredicateType "entity_sub_predicate_type",
    EntityType "entity_type",
    EnvironmentAttribute "environment_attribute",
    Fluid "fluid",
    FrogVariant "frog_variant" from V1_21_5,
    Function "function" from V1_20_4,
    GameEvent "game_event",
    Instrument "instrument" from V1_21_2,
    Item "item",
    ItemModifier "item_modifier" from V1_20_4,
    JukeboxSong "jukebox_song" from V1_21,
    LootConditionType "loot_condition_type",
    LootFunctionType "loot_function_type",
    LootNbtProviderType "loot_nbt_provider_type",
    LootNumberProviderType "loot_number_provider_type",
    LootPoolEntryType "loot_pool_entry_type",
    LootScoreProviderType "loot_score_provider_type",
    LootTable "loot_table" from V1_20_4,
    MapDecorationType "map_decoration_type",
    MemoryModuleType "memory_module_type",
    Menu "menu",
    MobEffect "mob_effect",
    NumberFormatType "number_format_type",
    PaintingVariant "painting_variant" from V1_21,
    ParticleType "particle_type",
    PigSoundVariant "pig_sound_variant" from V26_1,
    PigVariant "pig_variant" from V1_21_5,
    PlacedFeature "worldgen/placed_feature" from V1_20_4,
    PointOfInterestType "point_of_interest_type",
    Potion "potion",
    Predicate "predicate" from V1_20_4,
    Recipe "recipe" from V1_20_4,
    RecipeSerializer "recipe_serializer",
    RecipeType "recipe_type",
    SlotSource "slot_source" from V26_3,
    SlotSourceType "slot_source_type",
    SoundEvent "sound_event",
    StatType "stat_type",
    Structure "worldgen/structure" from V1_20_4,
    StructureTemplate "structure" from V1_20_4,
    SulfurCubeArchetype "sulfur_cube_archetype" from V26_2,
    TemplatePool "worldgen/template_pool" from V1_20_4,
    TestEnvironment "test_environment" from V1_21_5,
    TestInstance "test_instance" from V1_21_5,
    Timeline "timeline" from V1_21_11,
    TriggerType "trigger_type",
    TrimMaterial "trim_material" from V1_20_4,
    TrimPattern "trim_pattern" from V1_20_4,
    VillagerProfession "villager_profession",
    VillagerType "villager_type",
    WolfSoundVariant "wolf_sound_variant" from V1_21_5,
    WolfVariant "wolf_variant" from V1_20_5,
    WorldClock "world_clock" from V26_1,
    ZombieNautilusVariant "zombie_nautilus_variant" from V1_21_11,
}

/// A question to ask of the version.
pub(crate) type Capability = fn(&Profile) -> bool;

/// The world registries that commands cannot name, and which versions let packs add to them.
const UNLISTED_WORLD_FOLDERS: [(&str, Capability); 16] = [
    ("trade_set", |profile| profile.data >= DataSet::V26_1),
    ("trial_spawner", |profile| profile.data >= DataSet::V1_21_2),
    ("villager_trade", |profile| profile.data >= DataSet::V26_1),
    ("worldgen/block_state_provider", |profile| profile.data >= DataSet::V26_3),
    ("worldgen/carver", |profile| !profile.has_configured_folders()),
    ("worldgen/configured_carver", Profile::has_configured_folders),
    ("worldgen/density_function", |_| true),
    ("worldgen/flat_level_generator_preset", |_| true),
    ("worldgen/material_condition", |profile| profile.data >= DataSet::V26_3),
    ("worldgen/material_rule", |profile| profile.data >= DataSet::V26_3),
    ("worldgen/multi_noise_biome_source_parameter_list", |_| true),
    ("worldgen/noise", |_| true),
    ("worldgen/noise_settings", |_| true),
    ("worldgen/processor_list", |_| true),
    ("worldgen/structure_set", |_| true),
    ("worldgen/world_preset", |_| true),
];

impl Registry {
    /// The registry with this id, written with or without `minecraft:`.
    pub fn by_name(name: &str) -> Option<Registry> {
        let name = table_key(name);
        Registry::ALL.iter().copied().find(|registry| registry.name() == name)
    }

    /// Whether its entries are JSON files that `reload` reads again.
    pub fn is_reloadable(self) -> bool {
        use Registry::*;
        matches!(
            self,
            Advancement
                | ContextFloatProvider
                | ContextIntProvider
                | ItemModifier
                | LootTable
                | Predicate
                | Recipe
                | SlotSource
        )
    }
}

impl fmt::Display for Registry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Profile {
    /// Whether packs can add entries to the registry.
    pub fn is_extensible(&self, registry: Registry) -> bool {
        registry.extensible_from().is_some_and(|since| since <= self.data)
    }

    /// Whether the game reads the packs' entries before it opens a world, so that a broken one keeps it shut.
    pub fn is_world_registry(&self, registry: Registry) -> bool {
        self.is_extensible(registry)
            && !registry.is_reloadable()
            && !matches!(registry, Registry::Function | Registry::StructureTemplate)
    }

    /// The folders of the world registries that are no [`Registry`].
    pub fn unlisted_world_folders(&self) -> impl Iterator<Item = &'static str> {
        UNLISTED_WORLD_FOLDERS.iter().filter(|(_, is_read)| is_read(self)).map(|(folder, _)| *folder)
    }

    /// What this release calls the registry.
    pub fn registry_name(&self, registry: Registry) -> &'static str {
        match registry {
            Registry::ConfiguredFeature if !self.has_configured_folders() => "worldgen/feature",
            _ => registry.name(),
        }
    }

    /// The folder under `data/<namespace>/` that holds a pack's entries, if packs can add any.
    pub fn folder(&self, registry: Registry) -> Option<&'static str> {
        self.is_extensible(registry).then(|| match registry {
            _ if self.has_singular_folders() => self.registry_name(registry),
            Registry::Advancement => "advancements",
            Registry::Function => "functions",
            Registry::ItemModifier => "item_modifiers",
            Registry::LootTable => "loot_tables",
            Registry::Predicate => "predicates",
            Registry::Recipe => "recipes",
            Registry::StructureTemplate => "structures",
            _ => registry.name(),
        })
    }

    /// The folder under `data/<namespace>/tags/` that holds the registry's tags.
    pub fn tag_folder(&self, registry: Registry) -> &'static str {
        match registry {
            _ if self.has_singular_folders() => self.registry_name(registry),
            Registry::Block => "blocks",
            Registry::EntityType => "entity_types",
            Registry::Fluid => "fluids",
            Registry::Function => "functions",
            Registry::GameEvent => "game_events",
            Registry::Item => "items",
            _ => registry.name(),
        }
    }
}
