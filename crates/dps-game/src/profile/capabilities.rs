//! What differs between releases, by name. Code outside this crate asks these and never compares versions.

use super::DataSet::*;
use super::Profile;

/// Declares a method per line: its name, the data sets for which it is true, and its documentation.
macro_rules! capabilities {
    ($($name:ident: $range:expr, $doc:literal;)*) => {
        impl Profile {$(
            #[doc = $doc]
            pub fn $name(&self) -> bool {
                ($range).contains(&self.data)
            }
        )*}
    };
}

capabilities! {
    has_item_components: V1_20_5.., "Items are `id[...]`, and stacks have `count` and `components`.";
    has_strict_optional_fields: V1_20_5.., "A malformed optional field is an error, and does not take its default.";
    has_inline_loot: V1_20_5.., "Commands take inline predicates, item modifiers and loot tables.";
    has_snbt_particle_options: V1_20_5.., "Particle options are SNBT after the id, not further arguments.";
    has_renamed_modifier_operations: V1_20_5.., "Operations are `add_value` and `add_multiplied_*`.";
    has_loot_table_entry_value: V1_20_5.., "A nested loot table entry has `value`, not `name`.";
    has_body_slot: V1_20_5.., "The slot `armor.body` replaces `horse.armor`.";
    has_function_line_limit: V1_20_5.., "A command in a function is at most 2,000,000 characters long.";
    has_exact_json_arguments: V1_20_5.., "A JSON argument no longer swallows the one character after it.";
    has_checked_tag_flags: V1_20_5.., "A tag file whose `replace` or `required` is no boolean is refused.";
    has_message_length_limit: V1_20_5.., "The message of `say` and its like is at most 256 characters long.";
    has_double_gravity: V1_20_5.., "The gravity of a projectile is a double, not a float.";

    has_singular_folders: V1_21.., "Pack folders are `function`, `tags/block` and so on, not plural.";
    has_data_driven_enchantments: V1_21.., "Packs can define enchantments.";
    has_modifier_ids: V1_21.., "Attribute modifiers have an `id`, and entities save `attributes`.";
    has_component_removal_syntax: V1_21.., "An item argument can remove a component with `!`.";
    has_nearest_entity_selector: V1_21.., "The selector `@n` exists.";
    has_movement_predicates: V1_21.., "Predicates test `movement`, `periodic_tick`, `can_see_sky` and more.";
    has_game_mode_lists: V1_21.., "A player predicate's `gamemode` is a list.";
    has_attacker_loot_targets: V1_21.., "Loot contexts say `attacker` where they said `killer`.";

    has_attribute_prefixes: ..V1_21_2, "Attribute ids start with `generic.`, `player.` or `zombie.`.";
    has_string_ingredients: V1_21_2.., "A recipe ingredient is an id, a `#tag` or a list of ids.";
    has_boat_type_per_wood: V1_21_2.., "Each wood has its own boat entity type.";
    has_consumable_component: V1_21_2.., "`consumable` is split from `food`.";
    has_checked_text_selectors: V1_21_2.., "A bad selector in a text component is an error.";
    has_checked_scheduled_macros: V1_21_2.., "`schedule` refuses a function that has macro lines.";
    has_lenient_loot_json: V1_21_2..V1_21_6, "Loot, advancement and recipe files may have comments.";
    has_checked_tag_references: V1_21_2.., "Data cannot name a tag that does not exist.";
    has_packed_particle_colors: V1_21_2.., "Dust colours may be integers, and are saved as such.";
    has_lock_predicate: V1_21_2.., "Containers have `lock`, an item predicate, in place of `Lock`.";
    has_only_saved_vehicles: V1_21_2.., "Entities that are never saved, such as leash knots, cannot be ridden.";
    has_death_protection: V1_21_2.., "The component `death_protection` decides what works as a totem.";
    has_relative_teleports: V1_21_2.., "`tp` keeps motion only along relative axes, and adds a relative yaw.";
    has_enchantable_component: V1_21_2.., "An item's enchantability is the component `enchantable`.";
    has_loot_table_per_sheep_color: ..V1_21_2, "A woolly sheep rolls `entities/sheep/<color>`.";
    has_loot_tags: V1_21_2.., "Tags of loot tables, predicates and item modifiers are read.";
    has_input_predicate: V1_21_2.., "Player predicates test `input`.";
    has_empty_loot_table: ..V1_21_2, "The loot table `minecraft:empty` exists.";
    has_drag_before_flight: V1_21_2.., "Thrown items and fireballs change their motion before they move.";
    has_still_stuck_arrows: V1_21_2.., "An arrow that hits a block loses its motion, and backs off along each axis.";
    has_one_carving_step: V1_21_2.., "A biome's `carvers` are one list, not a map of steps.";
    has_swept_block_effects: V1_21_2.., "Blocks act on an entity along its whole step, not only where it ends.";

    has_custom_model_data_lists: V1_21_4.., "`custom_model_data` is `{floats,flags,strings,colors}`.";
    has_equipment_assets: V1_21_4.., "`equippable` has `asset_id` in place of `model`.";
    has_snake_case_furnace_nbt: V1_21_4.., "Furnaces save `lit_time_remaining` and the like.";
    has_shadow_color: V1_21_4.., "Text styles have `shadow_color`.";
    has_weighted_biome_music: V1_21_4.., "A biome's `music` is a weighted list.";
    has_trail_duration: V1_21_4.., "The `trail` particle has a `duration`.";

    has_snbt_text: V1_21_5.., "Text components are SNBT, with `click_event` and `hover_event`.";
    has_resolved_scoreboard_text: V1_21_5.., "`scoreboard` and `team` resolve the text that they are given.";
    has_team_option_for_any_entity: V1_21_5.., "The selector option `team` also finds what is not living.";
    has_modern_snbt: V1_21_5.., "SNBT has mixed lists, richer numbers, `bool()` and `uuid()`.";
    has_converted_number_lists: V1_21_5.., "`Motion` and its like may hold any type of number.";
    has_equipment_nbt: V1_21_5.., "`equipment` and `drop_chances` replace `ArmorItems` and `HandItems`.";
    has_snake_case_fall_distance: V1_21_5.., "`fall_distance`, a double, replaces `FallDistance`.";
    has_position_arrays: V1_21_5.., "Saved positions are arrays: `sleeping_pos`, `block_pos`, `respawn`.";
    has_entity_custom_data: V1_21_5.., "Every entity saves `data`, not only markers.";
    has_entity_components: V1_21_5.., "Predicates test the components of entities and block entities.";
    has_bare_enchantment_maps: V1_21_5.., "The component `enchantments` is a map, with no `levels` around it.";
    has_tooltip_display: V1_21_5.., "`tooltip_display` replaces `show_in_tooltip` and `hide_*`.";
    has_block_data_kept_on_placing: V1_21_5.., "`setblock` and `fill` keep a block's data, and a change to it counts.";
    has_written_properties_kept: V1_21_5.., "`setblock` and `fill` fit only the properties that they leave out.";
    has_destroyed_blocks_counted: V1_21_5.., "`fill … destroy` counts a broken block even if it places nothing.";
    has_grounded_stepping_on: V1_21_5.., "`stepping_on` fails for an entity that is not on the ground.";
    has_saddle_slot: V1_21_5.., "The slot `saddle` replaces `horse.saddle`.";
    has_crossbows_loaded_while_held: V1_21_5.., "A crossbow loads once it is fully drawn, not when it is let go.";
    has_split_potion_entities: V1_21_5.., "`splash_potion` and `lingering_potion` replace `potion`.";
    has_landing_step_in_falls: V1_21_5.., "A fall counts the step that lands, and its damage is rounded down.";
    has_background_ids: V1_21_5.., "An advancement's `background` has no `textures/` and no `.png`.";
    has_trim_recipe_patterns: V1_21_5.., "A recipe that trims armour names its `pattern`.";
    has_potion_duration_scale: V1_21_5.., "`potion_duration_scale` shortens the effects of arrows and clouds.";

    has_strict_json: V1_21_6.., "Every JSON file must keep to the standard.";
    has_dialogs: V1_21_6.., "Dialogs exist, and click events can show them.";
    has_modifier_display: V1_21_6.., "An item's attribute modifiers have `display`.";
    has_shearable_equipment: V1_21_6.., "`equippable` has `can_be_sheared`.";
    has_custom_particle_nbt: V1_21_6.., "Effect clouds save `custom_particle`, not `Particle`.";
    has_growing_hit_margin: V1_21_6.., "The margin by which a projectile hits grows over its first ticks.";
    has_splash_between_boxes: V1_21_6.., "A splash potion weakens with the gap between hitboxes, not positions.";
    has_negative_resting_fire: ..V1_21_6, "The `Fire` of an entity that is not burning rests at -1.";

    has_checked_ranges: V1_21_9.., "A range in a predicate may not have its `min` above its `max`.";
    has_minor_pack_formats: V1_21_9.., "Packs and overlays declare `min_format` and `max_format`.";
    has_world_spawn_in_any_dimension: V1_21_9.., "The world spawn may be outside the overworld.";
    has_peaceful_summon_check: V1_21_9.., "`summon` refuses monsters in peaceful difficulty.";
    has_spawn_pitch: V1_21_9.., "Spawn points have a pitch.";
    has_world_border_per_dimension: V1_21_9.., "Each dimension has its own world border.";
    has_owners_across_dimensions: V1_21_9.., "`execute on origin` and `on owner` look in every dimension.";
    has_object_text: V1_21_9.., "The `object` text component exists.";
    has_tinted_effect_particles: V1_21_9.., "`effect`, `flash` and `dragon_breath` particles have options.";
    has_typed_entity_data: V1_21_9.., "The `id` in `entity_data` and `block_entity_data` must exist.";

    has_gamerule_ids: V1_21_11.., "Gamerules are snake-case ids.";
    has_world_border_ticks: V1_21_11.., "`worldborder` takes times in ticks, not seconds.";
    has_double_sine_index: V1_21_11.., "The sine table is indexed in double precision.";
    has_filtered_branches: V1_21_11.., "`filtered` has `on_pass` and `on_fail` in place of `modifier`.";
    has_component_presence_predicates: V1_21_11.., "Any component is a sub-predicate that tests for its presence.";
    has_fall_flying_flag: V1_21_11.., "Entity predicates test `is_fall_flying` and `is_in_water`.";
    has_environment_attributes: V1_21_11.., "Environment attributes and timelines exist.";
    has_item_atlas: V1_21_11.., "The textures of items are in the atlas `items`, not in `blocks`.";
    has_snake_case_anger_nbt: V1_21_11.., "Neutral mobs save `angry_at`, not `AngryAt`.";

    has_ward: V26_1.., "The test mod Ward exists for the release.";
    has_world_clocks: V26_1.., "Time is kept by world clocks, and `time set` takes time markers.";
    has_food_predicate: V26_1.., "Player predicates test `food`.";
    has_mob_inventory_slots: V26_1.., "The slots `mob.inventory.*` replace `villager.*`.";
    has_saturating_data_get: V26_1.., "`data get` gives the least int for a number below it, not the greatest.";
    has_pretty_nbt_text: V26_1.., "`nbt` text components are pretty-printed unless `plain`.";
    has_sets_in_components: V26_1.., "`damage_resistant` and the like take a set, not only the name of a tag.";
    has_item_templates: V26_1.., "Items in data may be bare ids, and are validated only when created.";
    has_namespaced_save_layout: V26_1.., "Saves keep every dimension under `dimensions/<namespace>/<name>`.";

    has_exact_color_names: V26_2.., "A colour argument is spelled as in text: `dark_red`, not `DarkRed`.";
    has_keyed_entity_predicates: V26_2.., "Entity predicates are maps keyed by id, with `entity_type`.";
    has_owned_vexes: V26_2.., "`execute on owner` finds the evoker of a vex.";
    has_forgiving_loot_defaults: ..V26_2, "A malformed `add`, `bonus_rolls` or `scale` in loot takes its default.";
    has_hurt_by_timestamp: ..V26_2, "Living entities save `HurtByTimestamp`.";
    has_float_air_drag: V26_2.., "Items, TNT and falling blocks are dragged by a float, not a double.";

    has_reloadable_registries: V26_3.., "Loot, advancements and recipes are registries: a fault in one stops loading.";
    has_typed_loot: V26_3.., "Conditions and functions have a `type`, and stand under `condition` and `modifier`.";
    has_context_providers: V26_3.., "A number provider is either an integer or a float provider.";
    has_slot_source_arguments: V26_3.., "`item` and `execute if items` take slot sources.";
    has_trigger_sets: V26_3.., "A trigger takes one predicate, and sets of `blocks`, `recipes` and `loot_tables`.";
    has_checked_backgrounds: V26_3.., "A displayed advancement has a `background` if and only if it is a root.";
    has_fuel_components: V26_3.., "Components say what is fuel and how fast it works, and recipes what brews.";
    has_required_cooking_time: V26_3.., "A cooking recipe must have `cookingtime`.";
    has_optional_transmute_id: V26_3.., "A recipe that transmutes an item or extends a map may keep its id.";
    has_block_state_ids: V26_3.., "Block states are saved as `{id, properties}`, or as the id of a default state.";
    has_pot_decoration_stacks: V26_3.., "A decorated pot has a stack for each side, not a list of items.";
    has_sign_components: V26_3.., "Signs keep their text and wax as items do, and resolve text only if allowed.";
    has_potion_effect_predicates: V26_3.., "A test of `potion_contents` is `{potions, effects}`.";
    has_directional_teleport_particles: V26_3.., "`teleport_randomly` has `directional_particles`.";
    has_team_change_counts: V26_3.., "`team join` and `leave` count only those who joined or left.";
    has_failing_refusals: V26_3.., "`give` past its limit, and a `tick` command that cannot act, fail.";
    has_teleport_ground_tag: V26_3.., "`spreadplayers` lands on `#entities_can_teleport_to`.";
    has_hidden_special_recipes: V26_3.., "`recipe` refuses the special recipes.";
    has_spawn_attributes: V26_3.., "A biome's spawns are an environment attribute, and each has a `count`.";
    has_configured_folders: ..V26_3, "Features and carvers are in `worldgen/configured_*`.";
}
