//! Recipes.

use dps_game::{Id, ItemId, Registry, UPGRADE_HINT};
use dps_nbt::{Tag, compound};

use crate::decode::{Decode, DecodeError, Node, Result};
use crate::fields::{bare_tag, non_empty, type_of};
use crate::item::{ItemPredicate, ItemStack, check_potion_predicate};
use crate::{IdSet, Registries};

/// The width and height of a crafting grid.
const GRID: usize = 3;

/// A recipe file.
#[derive(Debug, Clone)]
pub struct Recipe {
    /// Its type, such as `minecraft:smelting`.
    pub kind: Id,
    /// Its ingredients, for the types that list them.
    pub ingredients: Vec<Ingredient>,
    /// How they are put together.
    pub method: Method,
    /// What it makes, unless that depends on what goes in.
    pub result: Option<ItemStack>,
}

/// What a type of recipe asks beyond its ingredients.
#[derive(Debug, Clone)]
pub enum Method {
    /// The ingredients fill these cells, given as column and row from the first that are used.
    Shaped(Vec<[usize; 2]>),
    /// The ingredients are anywhere in a grid.
    Shapeless,
    /// The first ingredient becomes the result and keeps its components, and the second is used up.
    Transmute,
    /// A furnace or its like cooks the ingredient.
    Cooking {
        /// How long that takes.
        ticks: i32,
        /// What each item earns.
        experience: f32,
    },
    /// The second ingredient is brewed into the first. Each must also pass its test.
    Brewing(Box<[ItemPredicate; 2]>),
    /// One that no grid, furnace or brewing stand makes here.
    Other,
}

/// The items that can fill one place in a recipe.
#[derive(Debug, Clone)]
pub struct Ingredient(Vec<IdSet>);

impl Ingredient {
    /// Whether the item can fill it.
    pub fn accepts(&self, item: ItemId) -> bool {
        self.0.iter().any(|set| set.contains_item(item))
    }
}

impl Recipe {
    /// Decodes a recipe file.
    pub fn decode(tag: &Tag, registries: &Registries) -> Result<Self> {
        Self::from_tag(tag, registries)
    }

    /// Whether the recipe is built into the game or brews a potion, and so is in nobody's recipe book.
    pub fn is_special(&self) -> bool {
        let kind = self.kind.path();
        kind.starts_with("crafting_special_") || matches!(kind, "crafting_decorated_pot" | "brewing")
    }

    /// What a furnace makes of the item by this recipe.
    pub fn smelt(&self, item: ItemId) -> Option<&ItemStack> {
        let applies = self.kind.path() == "smelting" && self.ingredients.first()?.accepts(item);
        self.result.as_ref().filter(|_| applies)
    }
}

impl Decode for Recipe {
    fn decode(node: Node<'_>) -> Result<Self> {
        let kind = type_of(node, "type", Registry::RecipeSerializer)?;
        let (ingredients, method) = match kind.path() {
            "smelting" => decode_cooking(node, 200)?,
            "blasting" | "smoking" | "campfire_cooking" => decode_cooking(node, 100)?,
            "stonecutting" => (vec![node.required("ingredient")?], Method::Other),
            "brewing" => {
                let (input, reagent) =
                    (node.required_with("input", brewed)?, node.required_with("reagent", brewed)?);
                (vec![input.0, reagent.0], Method::Brewing(Box::new([input.1, reagent.1])))
            }
            "crafting_shapeless" => (node.required_with("ingredients", decode_shapeless)?, Method::Shapeless),
            "crafting_shaped" => decode_pattern(node)?,
            "crafting_transmute" if !node.has("material_count") => {
                (vec![node.required("input")?, node.required("material")?], Method::Transmute)
            }
            _ => (Vec::new(), Method::Other),
        };
        let result = match kind.path() {
            "brewing" => Some(node.required_with("output", decode_result)?),
            "crafting_transmute" | "crafting_special_mapextending" => {
                node.optional_with("result", transmuted)?.flatten()
            }
            _ if ingredients.is_empty() => node.optional_with("result", decode_result)?,
            _ => Some(node.required_with("result", |result| decode_product(result, &kind))?),
        };
        Ok(Self { kind, ingredients, method, result })
    }
}

fn decode_cooking(node: Node<'_>, default_ticks: i32) -> Result<(Vec<Ingredient>, Method)> {
    let ticks = match node.profile().has_required_cooking_time() {
        true if !node.has("cookingtime") => {
            return Err(node
                .missing("cookingtime")
                .with_hint(format!("since 26.3 it has no default{UPGRADE_HINT}")));
        }
        true => node.required("cookingtime")?,
        false => node.or("cookingtime", default_ticks).unwrap_or(default_ticks),
    };
    let experience = node.or_default("experience").unwrap_or_default();
    Ok((vec![node.required("ingredient")?], Method::Cooking { ticks, experience }))
}

fn brewed(node: Node<'_>) -> Result<(Ingredient, ItemPredicate)> {
    let test = node.optional_with("potion_contents", |test| {
        check_potion_predicate(test)?;
        let tests = compound! {"minecraft:potion_contents" => test.tag().clone()};
        ItemPredicate::from_tag(&compound! {"predicates" => tests}.into(), node.registries())
    })?;
    Ok((node.required("item")?, test.unwrap_or_default()))
}

/// `None` if the result keeps the id of the input.
fn transmuted(node: Node<'_>) -> Result<Option<ItemStack>> {
    let keeps_id = node.profile().has_optional_transmute_id() && node.is_map() && !node.has("id");
    (!keeps_id).then(|| decode_result(node)).transpose()
}

fn decode_shapeless(node: Node<'_>) -> Result<Vec<Ingredient>> {
    let ingredients: Vec<_> = non_empty(node)?;
    match ingredients.len() {
        count if count > GRID * GRID => {
            Err(node
                .error(format!("there are {count} ingredients, and a crafting grid holds {}", GRID * GRID)))
        }
        _ => Ok(ingredients),
    }
}

fn decode_pattern(node: Node<'_>) -> Result<(Vec<Ingredient>, Method)> {
    let key =
        node.required_with("key", |key| key.entries(|name, item| Ok((symbol(item, name)?, item.decode()?))))?;
    let rows = node.required_with("pattern", decode_rows)?;
    let symbols = || rows.iter().flat_map(|row| row.chars()).filter(|&symbol| symbol != ' ');
    let ingredient = |symbol| match key.iter().find(|(defined, _): &&(char, Ingredient)| *defined == symbol) {
        Some((_, ingredient)) => Ok(ingredient.clone()),
        None => Err(node.error(format!("the pattern uses `{symbol}`, which `key` lacks")).in_field("key")),
    };
    let ingredients = symbols().map(ingredient).collect::<Result<_>>()?;
    match key.iter().find(|(defined, _)| symbols().all(|symbol| symbol != *defined)) {
        Some((unused, _)) => {
            let error = node.error(format!("`key` defines `{unused}`, which the pattern does not use"));
            Err(error.in_field(&unused.to_string()).in_field("key"))
        }
        None => Ok((ingredients, Method::Shaped(filled_cells(&rows)))),
    }
}

fn filled_cells(rows: &[String]) -> Vec<[usize; 2]> {
    let mut cells = Vec::new();
    for (row, symbols) in rows.iter().enumerate() {
        let filled = symbols.chars().enumerate().filter(|&(_, symbol)| symbol != ' ');
        cells.extend(filled.map(|(column, _)| [column, row]));
    }
    trim(&mut cells);
    cells
}

fn symbol(node: Node<'_>, name: &str) -> Result<char> {
    match name.parse() {
        Ok(' ') => Err(node.error("a space stands for an empty slot, and cannot be defined")),
        Ok(symbol) => Ok(symbol),
        Err(_) => Err(node.error(format!("a symbol is one character, and `{name}` is not"))),
    }
}

fn decode_rows(node: Node<'_>) -> Result<Vec<String>> {
    let rows: Vec<String> = node.decode()?;
    let widths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
    let beyond_grid = |what: String| Err(node.error(format!("{what}, and a crafting grid has {GRID}")));
    match (widths.iter().copied().min().unwrap_or(0), widths.iter().copied().max().unwrap_or(0)) {
        (_, 0) => Err(node.error("the pattern is empty")),
        _ if rows.len() > GRID => beyond_grid(format!("the pattern has {} rows", rows.len())),
        (_, widest) if widest > GRID => beyond_grid(format!("the pattern has {widest} columns")),
        (narrowest, widest) if narrowest < widest => Err(node
            .error(format!("the rows of the pattern differ in width, from {narrowest} to {widest}"))
            .with_hint("fill the shorter ones with spaces")),
        _ => Ok(rows),
    }
}

/// The result of crafting, cooking or cutting, whose form depends on the version.
fn decode_product(node: Node<'_>, kind: &Id) -> Result<ItemStack> {
    let (profile, is_crafted) = (node.profile(), kind.path().starts_with("crafting_"));
    if profile.has_item_templates() {
        return decode_result(node);
    }
    let (is_id, form) = match profile.has_item_components() {
        true => (false, r#"`{"id": "minecraft:stone"}`"#),
        false if is_crafted => (false, r#"`{"item": "minecraft:stone"}`"#),
        false => (true, r#"`"minecraft:stone"`"#),
    };
    let advise =
        |error: DecodeError| error.with_hint(format!("in {profile} this result is written like {form}"));
    if is_id != node.is_string() {
        return Err(advise(node.expected(if is_id { "the id of an item" } else { "a map" })));
    }
    let (key, other_key) = if profile.has_item_components() { ("id", "item") } else { ("item", "id") };
    if node.has(other_key) && !node.has(key) {
        return Err(advise(node.missing(key)));
    }
    let stack = decode_result(node)?;
    if is_crafted && profile.has_item_components() {
        stack.validate()?;
    }
    Ok(stack)
}

/// Moves cells, given as column and row, up and to the left as far as they go.
pub fn trim(cells: &mut [[usize; 2]]) {
    for axis in 0..2 {
        let first = cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
        cells.iter_mut().for_each(|cell| cell[axis] -= first);
    }
}

fn decode_result(node: Node<'_>) -> Result<ItemStack> {
    if node.is_string() {
        Ok(ItemStack::new(node.profile(), node.decode()?, 1))
    } else if node.profile().has_item_components() {
        node.decode()
    } else {
        Ok(ItemStack::new(node.profile(), node.required("item")?, node.or("count", 1)?))
    }
}

impl Decode for Ingredient {
    fn decode(node: Node<'_>) -> Result<Self> {
        let choices = node.one_or_many(|choice| decode_choice(choice, node.is_list()))?;
        if choices.is_empty() {
            Err(node.error("an ingredient needs at least one item"))
        } else {
            Ok(Self(choices))
        }
    }
}

/// One item, or a tag of them.
fn decode_choice(node: Node<'_>, is_in_list: bool) -> Result<IdSet> {
    let profile = node.profile();
    let item = |item: Node<'_>| match item.decode()? {
        ItemId::AIR => Err(item.error("air cannot be an ingredient")),
        item => Ok(IdSet::new(profile, Registry::Item, None, vec![profile.items().id(item).clone()])),
    };
    let other_form = |expected, form| {
        let upgrade = if profile.has_string_ingredients() { UPGRADE_HINT } else { "" };
        Err(node
            .expected(expected)
            .with_hint(format!("in {profile} an ingredient is written like {form}{upgrade}")))
    };
    match profile.has_string_ingredients() {
        true if node.is_map() => other_form("a string", r##"`"minecraft:stone"` or `"#minecraft:logs"`"##),
        true if node.is_tag_name() && is_in_list => {
            Err(node.error("a list of items cannot have a tag in it"))
        }
        true if node.is_tag_name() => node.id_set(Registry::Item),
        true => item(node),
        false if node.is_string() => {
            other_form("a map", r#"`{"item": "minecraft:stone"}` or `{"tag": "minecraft:logs"}`"#)
        }
        false if node.has("tag") => node.required_with("tag", |name| bare_tag(name, Registry::Item)),
        false => node.required_with("item", item),
    }
}
