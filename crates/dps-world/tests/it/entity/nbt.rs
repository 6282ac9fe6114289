use dps_model::EquipmentSlot;
use dps_nbt::NbtPath;
use dps_world::entity::{Edited, SummonError, offline_uuid};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn unknown_keys_are_dropped_and_reported() {
    let mut world = world("26.2");
    let pig = summon(&mut world, "pig", "{}");
    let dropped = merge(&mut world, pig, "{NoAi:1b,Health:'lots'}");
    let messages: Vec<_> = dropped.iter().map(ToString::to_string).collect();
    assert_eq!(
        messages,
        ["unknown key `NoAi` is dropped", "the value of `Health` is dropped: expected a number"]
    );
    assert_eq!(dropped[0].hint().unwrap(), "did you mean `NoAI`?");
    assert_eq!(world.entity_nbt_key(pig, "NoAi"), None);
}

#[test]
fn values_take_their_type_and_range() {
    let mut world = world("26.2");
    let pig = summon(
        &mut world,
        "pig",
        "{NoAI:5,Health:400,Motion:[11.0,2.0,0.0],Rotation:[370f,100f],Pos:[9.0,9.0,9.0]}",
    );
    assert_nbt(&world, pig, "{NoAI:1b,Health:10f,Air:300s,variant:'minecraft:temperate'}");
    assert_eq!(world.entity_nbt_key(pig, "Motion"), Some(tag("[0.0,2.0,0.0]")));
    assert_eq!(world.entity_nbt_key(pig, "Rotation"), Some(tag("[10f,90f]")));
    assert_eq!(entity(&world, pig).pos, ORIGIN);
}

#[test]
fn keys_follow_the_version() {
    let nbt = "{data:{a:1},ArmorItems:[{},{},{},{id:'stone',Count:1b}],equipment:{head:{id:'dirt'}}}";
    let mut old = world("1.20.4");
    let stand = summon(&mut old, "armor_stand", nbt);
    assert_nbt(&old, stand, "{FallDistance:0f,ArmorItems:[{id:'minecraft:stone',Count:1b}]}");
    assert_eq!(old.entity_nbt_key(stand, "data"), None);
    let marker = summon(&mut old, "marker", "{}");
    assert_eq!(old.entity_nbt_key(marker, "data"), Some(tag("{}")));

    let mut new = world("1.21.5");
    let stand = summon(&mut new, "armor_stand", nbt);
    assert_nbt(&new, stand, "{fall_distance:0d,data:{a:1},equipment:{head:{id:'minecraft:dirt',count:1}}}");
    assert_eq!(new.entity_nbt_key(stand, "ArmorItems"), None);
}

#[test]
fn a_uuid_is_fixed_and_unique() {
    let mut world = world("26.2");
    let marker = summon(&mut world, "marker", "{UUID:[I;1,2,3,4]}");
    merge(&mut world, marker, "{UUID:[I;5,6,7,8]}");
    assert_nbt(&world, marker, "{UUID:[I;1,2,3,4]}");

    let kind = world.profile().entity_types().get("pig").unwrap();
    let nbt = compound("{Passengers:[{id:'pig',UUID:[I;1,2,3,4]}]}");
    let refused = world.summon(kind, DimensionId::OVERWORLD, ORIGIN, Some(&nbt));
    assert_eq!(refused, Err(SummonError::DuplicateUuid(entity(&world, marker).uuid)));
    assert_eq!(world.entity_ids().len(), 1);
}

#[test]
fn passengers_nest_and_are_saved() {
    let mut world = world("26.2");
    let root =
        summon(&mut world, "item_display", "{Passengers:[{id:'pig',Passengers:[{id:'marker'}]},{id:'cow'}]}");
    assert_nbt(
        &world,
        root,
        "{Passengers:[{id:'minecraft:pig',Passengers:[{id:'minecraft:marker'}]},{id:'minecraft:cow'}]}",
    );
    let order: Vec<_> = world.entities().map(|(_, entity)| entity.type_id().path()).collect();
    assert_eq!(order, ["item_display", "pig", "marker", "cow"]);
}

#[test]
fn every_type_loads_what_it_saves() {
    for version in ["1.20.4", "1.21.1", "1.21.5", "26.2"] {
        let mut world = world(version);
        let types = world.profile().entity_types();
        for (kind, _) in types.iter().filter(|(_, info)| info.is_summonable) {
            let id = world.summon(kind, DimensionId::OVERWORLD, ORIGIN, None).unwrap().id;
            let before = world.entity_nbt(id);
            assert_eq!(merge(&mut world, id, "{}"), [], "{} in {version}", types.id(kind));
            assert_eq!(world.entity_nbt(id), before, "{} in {version}", types.id(kind));
        }
    }
}

const KINDS: [&str; 12] = [
    "marker",
    "zombie",
    "armor_stand",
    "item",
    "item_frame",
    "item_display",
    "text_display",
    "slime",
    "llama",
    "chest_minecart",
    "villager",
    "snowball",
];

const VALUES: [&str; 20] = [
    "0b",
    "1b",
    "3",
    "-40s",
    "2.5f",
    "1e9d",
    "'text'",
    "'\"text\"'",
    "[]",
    "{}",
    "['a','b']",
    "[1.5,70.0,-3.0]",
    "[400f,-100f]",
    "{id:'stone',count:2,Count:2b}",
    "[{id:'stone',count:2,Count:2b,Slot:7b}]",
    "{head:{id:'stone'}}",
    "[{id:'minecraft:speed',duration:5}]",
    "[{id:'max_health',base:3d},{Name:'generic.max_health',Base:3d}]",
    "[2f,1f,0f,1f,0f,3f,0f,2f,1f,0f,4f,3f,0f,0f,0f,2f]",
    "[I;1,64,2]",
];

/// Keys that are not saved by default.
const OPTIONAL_KEYS: [&str; 9] =
    ["data", "Tags", "CustomName", "item", "equipment", "active_effects", "Items", "LootTable", "NoAI"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn editing_one_key_equals_reloading_everything(
        version in select(&["1.20.4", "1.21.1", "26.2"][..]),
        kind in select(&KINDS[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::option::weighted(0.9, select(&VALUES[..]))), 1..30),
    ) {
        let mut quick = world(version);
        let id = summon(&mut quick, kind, "{Item:{id:'stone',Count:1b},ChestedHorse:1b}");
        let mut plain = quick.clone();
        for (choice, value) in edits {
            let saved = plain.entity_nbt(id).unwrap();
            let keys: Vec<&str> = saved.keys().chain(OPTIONAL_KEYS).collect();
            let key = *choice.get(&keys);
            let edit = |nbt: &mut Compound| {
                Ok::<_, EditError>(match value {
                    Some(value) => nbt.insert(key, tag(value)),
                    None => nbt.remove(key),
                })
            };
            prop_assert_eq!(quick.entity_nbt_key(id, key), saved.get(key).cloned());
            prop_assert_eq!(quick.edit_entity_nbt(id, Some(key), edit), plain.edit_entity_nbt(id, None, edit));
            prop_assert_eq!(quick.entity_nbt(id), plain.entity_nbt(id), "after setting {} to {:?}", key, value);
            prop_assert_eq!(quick.contains_entity(id), plain.contains_entity(id));
        }
    }

    #[test]
    fn merging_some_keys_equals_reloading_everything(
        version in select(&["1.20.4", "1.21.1", "26.2"][..]),
        kind in select(&KINDS[..]),
        patches in prop::collection::vec(prop::collection::vec((any::<prop::sample::Index>(), select(&VALUES[..])), 0..4), 1..12),
    ) {
        let mut quick = world(version);
        let id = summon(&mut quick, kind, "{Item:{id:'stone',Count:1b},ChestedHorse:1b}");
        quick.edit_entity(id, |entity| (entity.rotation.yaw, entity.body.motion.x) = (400.0, 11.0));
        let mut plain = quick.clone();
        for patch in patches {
            let saved = plain.entity_nbt(id).unwrap();
            let keys: Vec<&str> = saved.keys().chain(OPTIONAL_KEYS).collect();
            let patch: Compound = patch.into_iter().map(|(choice, value)| (*choice.get(&keys), tag(value))).collect();
            let reload = |world: &mut World| {
                let mut merged = saved.clone();
                let value = merged.merge(&patch);
                Edited { value, dropped: if value { world.load_entity_nbt(id, &merged) } else { Vec::new() } }
            };
            let edited = quick.merge_entity_keys(id, &patch).unwrap_or_else(|| reload(&mut quick));
            prop_assert_eq!(edited, reload(&mut plain));
            prop_assert_eq!(quick.entity_nbt(id), plain.entity_nbt(id), "after merging {:?}", patch);
        }
    }
}

#[test]
fn one_coordinate_is_set_as_an_edit_would_set_it() {
    let paths =
        ["Pos[0]", "Pos[1]", "Pos[3]", "Pos[-1]", "Motion[2]", "Rotation[0]", "Rotation[1]", "Rotation[2]"];
    let values = ["0d", "2.5d", "11d", "1e9d", "0f", "100f", "-400f", "3"];
    let mut taken = 0;
    for (version, kind) in
        ["1.20.4", "26.2"].into_iter().flat_map(|version| KINDS.map(|kind| (version, kind)))
    {
        let mut quick = world(version);
        let id = summon(&mut quick, kind, "{Item:{id:'stone',Count:1b}}");
        for (path, value) in paths.into_iter().flat_map(|path| values.map(|value| (path, tag(value)))) {
            let path = NbtPath::parse(path, quick.profile().snbt_dialect()).unwrap();
            let mut plain = quick.clone();
            let Some(is_changed) = quick.set_entity_vector_element(id, &path, &value) else { continue };
            let edited =
                plain.edit_entity_nbt(id, None, |nbt| Ok::<_, EditError>(path.set(nbt, value))).unwrap();
            assert_eq!((edited.value, edited.dropped), (Ok(is_changed.into()), Vec::new()), "{kind} {path}");
            assert_eq!(quick.entity_nbt(id), plain.entity_nbt(id), "{kind} {path}");
            taken += 1;
        }
    }
    assert!(taken > 100, "only {taken} took the short way");
}

#[test]
fn patterns_and_paths_see_what_saving_writes() {
    const GEAR: &str = "{Tags:[a,b],HurtTime:10s,data:{n:1},Item:{id:'bow',Count:1b},item:{id:'bow'},ChestedHorse:1b,\
        Items:[{Slot:3b,id:'stone',count:2,Count:2b,components:{custom_data:{n:1}},tag:{n:1}},{Slot:4b,id:'bow',Count:1b}]}";
    let stacks = [
        "{}",
        "{id:'minecraft:bow'}",
        "{id:'bow'}",
        "{count:2}",
        "{Count:2b}",
        "{Slot:3b}",
        "{Slot:103b,id:'minecraft:bow'}",
        "{Slot:-106b}",
        "{components:{}}",
        "{components:{'minecraft:custom_data':{n:1}}}",
        "{tag:{n:1}}",
        "1",
    ];
    let mut patterns = Vec::from(
        ["{Tags:[]}", "{Tags:[b]}", "{Tags:[a,a,a]}", "{Tags:[c]}", "{HurtTime:10s}"].map(String::from),
    );
    patterns.extend(
        ["{HurtTime:10}", "{data:{}}", "{data:{n:2}}", "{Air:300s}", "{NoGravity:0b}", "{Nothing:1}"]
            .map(String::from),
    );
    patterns.extend(
        ["{equipment:{}}", "{equipment:{hat:{}}}", "{Items:[]}", "{Inventory:[]}", "{Items:[{},{},{}]}"]
            .map(String::from),
    );
    let mut paths = Vec::from(
        ["Pos[1]", "Pos[-1]", "Rotation[1]", "Rotation[2]", "UUID[3]", "data.n", "Items[0].id"]
            .map(String::from),
    );
    for stack in stacks {
        patterns.extend(["Item", "item", "SelectedItem"].map(|key| format!("{{{key}:{stack}}}")));
        patterns.extend(["Items", "Inventory", "EnderItems"].map(|key| format!("{{{key}:[{stack}]}}")));
        patterns.extend(["head", "mainhand"].map(|slot| format!("{{equipment:{{{slot}:{stack}}}}}")));
        paths.extend(
            ["Items", "Inventory"]
                .into_iter()
                .filter(|_| stack != "1")
                .map(|key| format!("{key}[{stack}].id")),
        );
    }
    for version in ["1.20.4", "1.21.1", "26.2"] {
        let mut world = world(version);
        let profile = world.profile();
        let mut ids = Vec::from(KINDS.map(|kind| summon(&mut world, kind, GEAR)));
        ids.extend(world.spawn(Entity::new_player(profile, "Alex", offline_uuid("Alex"))));
        let bow = ItemStack::new(profile, profile.items().get("bow").unwrap(), 1);
        for id in ids {
            for slot in [EquipmentSlot::Head, EquipmentSlot::MainHand, EquipmentSlot::OffHand] {
                world.edit_entity(id, |entity| entity.equip(slot, bow.clone()));
            }
            let saved = world.entity_nbt(id).unwrap();
            for pattern in patterns.iter().map(|pattern| compound(pattern)) {
                assert_eq!(
                    world.entity_nbt_matches(id, &pattern),
                    saved.matches(&pattern),
                    "{pattern:?} in {saved:?}"
                );
            }
            for path in paths.iter().map(|path| NbtPath::parse(path, profile.snbt_dialect()).unwrap()) {
                let along = world.entity_nbt_along(id, &path).unwrap_or_default();
                assert_eq!(path.get(&along), path.get(&saved), "{path} in {saved:?}");
                if path.is_single() {
                    assert_eq!(world.entity_nbt_at(id, &path).as_ref(), path.get_one(&saved).ok().as_deref());
                }
            }
        }
    }
}

#[test]
fn an_item_frame_holds_one_item_in_one_of_eight_turns() {
    let mut world = world("26.2");
    let frame = summon(&mut world, "item_frame", "{Item:{id:'stone',count:5},ItemRotation:11b}");
    assert_nbt(&world, frame, "{Item:{count:1},ItemRotation:3b}");
}
