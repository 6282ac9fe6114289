//! What an ingredient makes of a potion.

use dps_game::{Id, Registry};
use dps_model::item::ItemStack;
use dps_model::recipe::{Ingredient, Method};
use dps_nbt::{Tag, compound};

use crate::blocks::crafting::one_of;
use crate::context::Server;
use crate::query::is_among;

const POTION_CONTENTS: &str = "minecraft:potion_contents";

pub(super) const BOTTLES: &str = "potion splash_potion lingering_potion";

/// An ingredient, the kind of bottle that it changes, and the kind that it makes.
const BOTTLE_MIXES: [(&str, &str, &str); 2] =
    [("gunpowder", "potion", "splash_potion"), ("dragon_breath", "splash_potion", "lingering_potion")];

/// Ingredients, the potions that they change, and the potion that they make.
const POTION_MIXES: &[(&str, &str, &str)] = &[
    ("nether_wart", "water", "awkward"),
    ("glowstone_dust", "water", "thick"),
    (
        "redstone sugar rabbit_foot glistering_melon_slice spider_eye magma_cream blaze_powder ghast_tear breeze_rod \
         slime_block stone cobweb",
        "water",
        "mundane",
    ),
    ("sugar", "awkward", "swiftness"),
    ("rabbit_foot", "awkward", "leaping"),
    ("glistering_melon_slice", "awkward", "healing"),
    ("spider_eye", "awkward", "poison"),
    ("pufferfish", "awkward", "water_breathing"),
    ("magma_cream", "awkward", "fire_resistance"),
    ("golden_carrot", "awkward", "night_vision"),
    ("blaze_powder", "awkward", "strength"),
    ("ghast_tear", "awkward", "regeneration"),
    ("turtle_helmet", "awkward", "turtle_master"),
    ("phantom_membrane", "awkward", "slow_falling"),
    ("breeze_rod", "awkward", "wind_charged"),
    ("slime_block", "awkward", "oozing"),
    ("stone", "awkward", "infested"),
    ("cobweb", "awkward", "weaving"),
    ("fermented_spider_eye", "water", "weakness"),
    ("fermented_spider_eye", "swiftness leaping", "slowness"),
    ("fermented_spider_eye", "long_swiftness long_leaping", "long_slowness"),
    ("fermented_spider_eye", "healing poison long_poison", "harming"),
    ("fermented_spider_eye", "strong_healing strong_poison", "strong_harming"),
    ("fermented_spider_eye", "night_vision", "invisibility"),
    ("fermented_spider_eye", "long_night_vision", "long_invisibility"),
];

/// Ingredients that make another form of any potion that has one, and the prefix of that form.
const MODIFIERS: [(&str, &str); 2] = [("redstone", "long_"), ("glowstone_dust", "strong_")];

/// The ingredients that came with the potions of 1.21.
const TRIAL_INGREDIENTS: &str = "breeze_rod slime_block stone cobweb";

/// Whether the tables here are all that the game's own data would say.
fn uses_tables(server: &Server) -> bool {
    !(server.profile().has_fuel_components() && server.resources.index.has_game_data())
}

/// Whether some recipe has this stack as its bottle (0) or as its ingredient (1).
pub(super) fn is_in_recipe(server: &Server, place: usize, stack: &ItemStack) -> bool {
    let accepts = |ingredient: &Ingredient| ingredient.accepts(stack.item());
    let mut recipes = server.resources.data.recipes.values();
    recipes.any(|recipe| {
        matches!(recipe.method, Method::Brewing(_)) && recipe.ingredients.get(place).is_some_and(accepts)
    })
}

pub(super) fn is_ingredient(server: &Server, stack: &ItemStack) -> bool {
    is_in_recipe(server, 1, stack) || is_listed(server, stack.id().path())
}

fn is_listed(server: &Server, ingredient: &str) -> bool {
    uses_tables(server)
        && BOTTLE_MIXES.iter().chain(POTION_MIXES).any(|(names, ..)| is_among(ingredient, names))
        && (!is_among(ingredient, TRIAL_INGREDIENTS) || server.profile().has_data_driven_enchantments())
}

/// What a bottle becomes, if anything.
pub(super) fn mix(server: &Server, bottle: &ItemStack, ingredient: &ItemStack) -> Option<ItemStack> {
    let by_recipe = server.resources.data.recipes.values().find_map(|recipe| {
        let Method::Brewing(tests) = &recipe.method else { return None };
        let mut parts = recipe.ingredients.iter().zip(&**tests).zip([bottle, ingredient]);
        let matches = parts.all(|((items, test), stack)| {
            items.accepts(stack.item()) && test.matches(stack, server.registries())
        });
        recipe.result.as_ref().filter(|_| matches).cloned()
    });
    by_recipe.or_else(|| mix_by_table(server, bottle, ingredient.id().path()))
}

fn mix_by_table(server: &Server, bottle: &ItemStack, ingredient: &str) -> Option<ItemStack> {
    let kind =
        Some(bottle.id().path()).filter(|kind| is_among(kind, BOTTLES) && is_listed(server, ingredient))?;
    let contents = || bottle.component(POTION_CONTENTS)?.as_compound()?.get("potion");
    let potion = contents().or_else(|| bottle.legacy_tag()?.get("Potion")).and_then(Tag::as_str);
    let potion = potion.map(|potion| potion.strip_prefix("minecraft:").unwrap_or(potion));
    if let Some((.., made)) = BOTTLE_MIXES.iter().find(|&&(name, from, _)| name == ingredient && from == kind)
    {
        // A bottle that names no potion is brewed all the same, and comes out as it went in.
        return potion.map_or_else(|| Some(bottle.clone()), |potion| potion_stack(server, made, potion));
    }
    let potion = potion?;
    if let Some((.., made)) =
        POTION_MIXES.iter().find(|(names, from, _)| is_among(ingredient, names) && is_among(potion, from))
    {
        return potion_stack(server, kind, made);
    }
    let (_, prefix) = MODIFIERS.iter().find(|(name, _)| *name == ingredient)?;
    potion_stack(server, kind, &format!("{prefix}{potion}"))
}

/// `None` if there is no such potion.
fn potion_stack(server: &Server, kind: &str, potion: &str) -> Option<ItemStack> {
    let potion = Id::parse(potion).ok().filter(|id| server.registries().contains(Registry::Potion, id))?;
    let mut stack = one_of(server.profile(), kind);
    if server.profile().has_item_components() {
        stack.set_component(POTION_CONTENTS, compound! {"potion" => &potion});
    } else {
        stack.set_custom_data(compound! {"Potion" => &potion});
    }
    Some(stack)
}
