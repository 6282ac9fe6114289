//! Command blocks.

use dps_diagnostic::Result;
use dps_game::math::Rotation;
use dps_nbt::{Tag, compound};
use dps_world::block_entity::BlockEntity;
use dps_world::{Site, TICKS_PER_SECOND, World};

use super::inventory::data_at;
use super::yaw_of;
use crate::context::{Completion, Driver, Server, Source, count, is_rule_on};
use crate::query::{Block, is_among};

/// What one with no `CustomName` is called.
const NAME: &str = "@";
const CHAIN: &str = "chain_command_block";
const REPEATING: &str = "repeating_command_block";

pub(in crate::blocks) fn set_powered(world: &mut World, site: Site, is_on: bool) {
    if flag(world, site, "powered") != is_on {
        store(world, site, "powered", is_on);
        if is_on && !flag(world, site, "auto") {
            start(world, site);
        }
    }
}

/// For one that has just been set to need no power.
pub(in crate::blocks) fn start_unless_powered(world: &mut World, site: Site) {
    if !flag(world, site, "powered") {
        start(world, site);
    }
}

fn start(world: &mut World, site: Site) {
    let block = Block::at(world, site);
    if block.name() != CHAIN {
        check_condition(world, site, block);
        world.schedule_block_tick(site, block.id(), 1);
    }
}

/// Its scheduled tick. It goes by the condition as that was when the tick was scheduled.
pub(in crate::blocks) fn tick(
    server: &mut Server,
    driver: &mut dyn Driver,
    site: Site,
    block: Block,
) -> Result<()> {
    let (is_met, repeats) = (flag(server.world, site, "conditionMet"), block.name() == REPEATING);
    if repeats {
        check_condition(server.world, site, block);
    }
    if is_met {
        run(server, driver, site, block)?;
        run_chain(server, driver, site, block)?;
    } else {
        store(server.world, site, "SuccessCount", 0);
    }
    if repeats && is_active(server.world, site) {
        server.world.schedule_block_tick(site, block.id(), 1);
    }
    Ok(())
}

fn run_chain(server: &mut Server, driver: &mut dyn Driver, mut site: Site, mut block: Block) -> Result<()> {
    for _ in 0..server.max_chain_length() {
        site = site.neighbour(block.facing());
        block = Block::at(server.world, site);
        if block.name() != CHAIN {
            break;
        }
        if !is_active(server.world, site) {
            continue;
        }
        if !check_condition(server.world, site, block) {
            store(server.world, site, "SuccessCount", 0);
        } else if !run(server, driver, site, block)? {
            break;
        }
    }
    Ok(())
}

/// False if it has had its one run of this tick.
fn run(server: &mut Server, driver: &mut dyn Driver, site: Site, block: Block) -> Result<bool> {
    let now = server.world.game_time();
    let Some(data) = data_at(server.world, site) else { return Ok(false) };
    let runs_once = data.flag("UpdateLastExecution");
    if runs_once && data.stored("LastExecution").and_then(Tag::as_i64) == Some(now) {
        return Ok(false);
    }
    let command = data.stored("Command").and_then(Tag::as_str).unwrap_or_default();
    let command = command.strip_prefix('/').unwrap_or(command).to_owned();
    let name = data.custom_name(server.registries()).map_or_else(|| NAME.to_owned(), |name| name.plain());
    let mut successes = 0;
    if !command.is_empty() && is_rule_on(server.world, "command_blocks_work") {
        let rotation = Rotation { yaw: yaw_of(block.facing()), pitch: 0.0 };
        let source = Source { pos: site.pos.center(), dimension: site.dimension, rotation, ..Source::SERVER };
        server.books.sender = Some(name);
        let outcomes = driver.run_command_block(server, &command, &source);
        server.books.sender = None;
        let outcomes = outcomes?;
        successes = count(outcomes.iter().filter(|outcome| outcome.success).count());
        track_output(server.world, site, &command, &outcomes);
    }
    store(server.world, site, "SuccessCount", successes);
    if runs_once {
        store(server.world, site, "LastExecution", now);
    }
    Ok(true)
}

/// Writes the time of day with which the game starts a command's feedback. The clock runs on game time, as
/// stopwatches do, and the feedback itself is left out.
fn track_output(world: &mut World, site: Site, command: &str, outcomes: &[Completion]) {
    let reports_success = is_rule_on(world, "send_command_feedback") && !is_chat(command);
    let has_output =
        flag(world, site, "TrackOutput") && outcomes.iter().any(|it| reports_success || !it.success);
    if has_output {
        let seconds = (world.game_time() / TICKS_PER_SECOND).rem_euclid(24 * 3600);
        let stamp = format!("[{:02}:{:02}:{:02}] ", seconds / 3600, seconds / 60 % 60, seconds % 60);
        let output = if world.profile().has_snbt_text() {
            compound! {"text" => stamp.as_str()}.into()
        } else {
            Tag::from(format!(r#"{{"text":"{stamp}"}}"#).as_str())
        };
        store(world, site, "LastOutput", output);
    } else if data_at(world, site).is_some_and(|data| data.stored_if_set("LastOutput").is_some())
        && let Some(data) = world.machine_mut(site)
    {
        data.reset("LastOutput");
    }
}

/// Whether it only sends a message, and so gives no feedback.
fn is_chat(mut command: &str) -> bool {
    while command.starts_with("execute ")
        && let Some((_, tail)) = command.split_once(" run ")
    {
        command = tail;
    }
    command.split(' ').next().is_some_and(|name| is_among(name, "say me msg tell w teammsg tm tellraw"))
}

/// Notes and says whether it may run: a conditional one needs the block behind it to have succeeded.
fn check_condition(world: &mut World, site: Site, block: Block) -> bool {
    let behind = data_at(world, site.neighbour(block.facing().opposite()));
    let is_met = !block.is("conditional") || behind.is_some_and(|data| data.int("SuccessCount") > 0);
    store(world, site, "conditionMet", is_met);
    is_met
}

fn is_active(world: &World, site: Site) -> bool {
    flag(world, site, "powered") || flag(world, site, "auto")
}

fn flag(world: &World, site: Site, key: &str) -> bool {
    data_at(world, site).is_some_and(|data| data.flag(key))
}

/// Its own command may have replaced the block, and then there may be no such key.
fn store(world: &mut World, site: Site, key: &str, value: impl Into<Tag>) {
    let value = value.into();
    let differs = |data: &BlockEntity| data.stored(key) != Some(&value);
    if data_at(world, site).is_some_and(differs)
        && let Some(data) = world.machine_mut(site)
    {
        data.store(key, value);
    }
}
