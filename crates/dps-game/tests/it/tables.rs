//! Every table of every release decodes, and agrees with the others.

use dps_game::{BlockState, GameruleId, GameruleValue, Profile, Registry};

#[test]
fn every_tag_names_known_entries() {
    for profile in Profile::all() {
        for &registry in Registry::ALL {
            let (ids, tags) = (profile.registry(registry), profile.tags(registry));
            for tag in tags.ids().iter() {
                let members = tags.flatten(tag).unwrap_or_else(|| panic!("{profile}: {registry} #{tag}"));
                assert!(members.iter().all(|id| ids.contains(id)), "{profile}: {registry} #{tag}");
            }
        }
    }
}

#[test]
fn fixed_indexes_hold_in_every_release() {
    for profile in Profile::all() {
        assert_eq!(profile.blocks().state_text(BlockState::AIR), "minecraft:air");
        assert_eq!(profile.items().get("air"), Some(dps_game::ItemId::AIR));
        assert_eq!(profile.entity_types().get("player"), Some(profile.entity_types().player()));
        let rules = profile.gamerules();
        for (id, name, default) in [
            (GameruleId::MAX_COMMAND_SEQUENCE_LENGTH, "maxCommandChainLength", GameruleValue::Int(65536)),
            (GameruleId::MAX_COMMAND_FORKS, "max_command_forks", GameruleValue::Int(65536)),
            (GameruleId::MAX_BLOCK_MODIFICATIONS, "max_block_modifications", GameruleValue::Int(32768)),
            (GameruleId::IMMEDIATE_RESPAWN, "doImmediateRespawn", GameruleValue::Bool(false)),
            (GameruleId::KEEP_INVENTORY, "minecraft:keep_inventory", GameruleValue::Bool(false)),
        ] {
            assert_eq!(rules.get_by_either_name(name), Some((id, false)), "{profile}");
            assert_eq!(rules[id].default, default);
        }
    }
}

#[test]
fn small_tables_list_their_registries() {
    for profile in Profile::all() {
        let listed = |registry| profile.registry(registry).iter();
        assert!(profile.effects().iter().map(|(id, _)| id).eq(listed(Registry::MobEffect)));
        assert!(profile.enchantments().iter().map(|(id, _)| id).eq(listed(Registry::Enchantment)));
        assert!(profile.dimension_types().iter().map(|(id, _)| id).eq(listed(Registry::DimensionType)));
        assert!(profile.timelines().iter().map(|(id, _)| id).eq(listed(Registry::Timeline)));
        assert!(profile.commands().root().literal("say").is_some());
        assert!(profile.blocks().collision_boxes(BlockState::AIR).is_empty());
    }
}

#[test]
fn every_items_components_decode_and_exist_in_its_release() {
    for profile in Profile::all() {
        let (items, kinds) = (profile.items(), profile.registry(Registry::DataComponentType));
        for (item, _) in items.iter() {
            let components = items.default_components(item);
            assert_eq!(components.is_empty(), !profile.has_item_components());
            assert!(components.iter().all(|(kind, _)| kinds.contains(&**kind)));
        }
    }
}

#[test]
fn a_renamed_gamerule_says_when_its_meaning_is_inverted() {
    let (old, new) = (Profile::all()[0].gamerules(), Profile::default_release().gamerules());
    assert_eq!(new.get("disableRaids"), None);
    assert_eq!(new.get_by_either_name("disableRaids"), new.get("raids").map(|rule| (rule, true)));
    assert_eq!(old.get_by_either_name("raids"), old.get("disableRaids").map(|rule| (rule, true)));
    assert_eq!(new.get("raids").map(|rule| new[rule].default), Some(GameruleValue::Bool(true)));
    assert_eq!(old.get("disableRaids").map(|rule| old[rule].default), Some(GameruleValue::Bool(false)));
}

#[test]
fn a_list_is_complete_only_where_its_ids_are_known() {
    let (old, new) = (&Profile::all()[0], Profile::default_release());
    assert!(!old.registry(Registry::LootTable).is_complete());
    assert!(new.registry(Registry::LootTable).is_complete());
    assert!(new.registry(Registry::LootTable).contains("minecraft:chests/simple_dungeon"));
    assert!(new.registry(Registry::JukeboxSong).contains("13"));
    assert!(!new.registry(Registry::StructureTemplate).is_complete());
    assert!(!new.registry(Registry::Item).contains("other:stone"));
}

#[test]
fn folders_became_singular_in_1_21() {
    let folders = |version| {
        let profile = Profile::by_id(version).expect("a supported release");
        (
            profile.folder(Registry::Function),
            profile.folder(Registry::Enchantment),
            profile.tag_folder(Registry::Block),
        )
    };
    assert_eq!(folders("1.20.6"), (Some("functions"), None, "blocks"));
    assert_eq!(folders("1.21"), (Some("function"), Some("enchantment"), "block"));
}

#[test]
fn base_attributes_are_found_under_either_id() {
    for profile in Profile::all() {
        let (types, attributes) = (profile.entity_types(), profile.attributes());
        let base = |kind, name| types[types.get(kind)?].base_attribute(attributes.get_unprefixed(name)?);
        assert_eq!(base("player", "movement_speed"), Some(f64::from(0.1_f32)));
        assert_eq!(base("zombie", "max_health"), Some(20.0));
        assert_eq!(base("cow", "attack_damage"), None);
        assert_eq!(attributes.get("generic.max_health").is_some(), profile.has_attribute_prefixes());
    }
}

#[test]
fn releases_are_listed_in_order_and_the_default_stays() {
    assert!(Profile::all().is_sorted_by(|older, newer| older.data_version() < newer.data_version()));
    assert_eq!(Profile::default_release().id(), "26.2");
}
