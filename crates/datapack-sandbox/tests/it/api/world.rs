//! Typed questions about the world.

use datapack_sandbox::{BossBarStyle, CollisionRule, Color, EntityFilter, ErrorCode, Result, Sandbox};

use super::{code, run, with_functions};

#[test]
fn a_team_has_its_members_and_the_defaults_of_unset_options() -> Result<()> {
    let mut sandbox = Sandbox::builder().build()?;
    run(&mut sandbox, &["team add red \"The Reds\"", "team join red Steve", "team join red Alex"]);
    run(&mut sandbox, &["team modify red color dark_red", "team modify red friendlyFire false"]);
    let teams = Vec::from_iter(sandbox.world().teams());
    let [team] = &teams[..] else { panic!("{teams:?}") };
    assert_eq!((team.display_name.as_str(), team.color), ("The Reds", Some(Color::DarkRed)));
    assert_eq!(team.members, ["Alex", "Steve"]);
    assert_eq!((team.friendly_fire, team.see_friendly_invisibles), (false, true));
    assert_eq!(team.collision_rule, CollisionRule::Always);
    assert_eq!(sandbox.world().team("blue"), None);
    Ok(())
}

#[test]
fn a_boss_bar_is_found_without_its_namespace() -> Result<()> {
    let mut sandbox = Sandbox::builder().build()?;
    run(&mut sandbox, &["bossbar add raid \"Raid\"", "bossbar set raid value 7"]);
    run(&mut sandbox, &["bossbar set raid style notched_6", "bossbar set raid players Steve"]);
    let bar = sandbox.world().boss_bar("raid").expect("it was added");
    assert_eq!((bar.id.as_str(), bar.name.as_str()), ("minecraft:raid", "Raid"));
    assert_eq!((bar.value, bar.max, bar.style), (7, 100, BossBarStyle::Notched6));
    assert_eq!(bar.players, ["Steve"]);
    Ok(())
}

#[test]
fn schedules_come_in_the_order_in_which_they_will_run() -> Result<()> {
    let mut sandbox = with_functions(&[("demo:a", "say a"), ("demo:b", "say b")]).build()?;
    run(&mut sandbox, &["schedule function demo:a 5t", "schedule function demo:b 2t"]);
    run(&mut sandbox, &["schedule function demo:a 2t append"]);
    let due = sandbox.world().schedules().map(|entry| format!("{} {}", entry.function(), entry.due_tick));
    assert_eq!(Vec::from_iter(due), ["demo:b 2", "demo:a 2", "demo:a 5"]);
    Ok(())
}

#[test]
fn a_border_moves_and_belongs_to_its_dimension() -> Result<()> {
    let mut sandbox = Sandbox::builder().version("26.2").build()?;
    run(&mut sandbox, &["worldborder set 100", "worldborder set 200 1s"]);
    sandbox.run_ticks(5)?;
    let (world, border) = (sandbox.world(), sandbox.world().border());
    assert_eq!((border.size, border.target_size, border.remaining_ticks), (125.0, 200.0, 15));
    assert_eq!(world.border_in("the_nether")?.size, 59_999_968.0);
    assert_eq!(code(world.border_in("demo:nowhere")), Some(ErrorCode::ResourceNotFound));
    Ok(())
}

#[test]
fn the_parts_of_a_snapshot_are_those_of_the_whole() -> Result<()> {
    let mut sandbox = Sandbox::builder().build()?;
    run(&mut sandbox, &["fill -20 14 -3 2 17 1 stone", "setblock 0 15 0 chest{Items:[{id:egg,Slot:1b}]}"]);
    run(&mut sandbox, &["execute in the_nether run setblock 0 1 0 dirt", "summon pig ~ ~ ~ {Tags:[a]}"]);
    run(&mut sandbox, &["data merge storage t:s {list:[1,{a:[B;1b]},[],'x'],none:{}}", "team add red"]);
    let (whole, world) = (sandbox.world_snapshot()?, sandbox.world());
    for (key, part) in whole.as_object().expect("an object") {
        assert_eq!(world.json(&[key])?.to_string(), part.to_string(), "{key}");
    }
    assert_eq!(world.json(&["storage", "t:other", "list"])?, serde_json::Value::Null);

    let mut tagged = EntityFilter::default();
    tagged.tag = Some("a");
    assert_eq!([world.count_entities(tagged), world.count_entities(EntityFilter::default())], [1, 2]);
    Ok(())
}
