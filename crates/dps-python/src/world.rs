//! Teams, boss bars and borders, as the keyword arguments of their Python classes.

use datapack_sandbox::{BorderInfo, BossBarInfo, Color, TeamInfo};
use serde_json::{Value, json};

pub(crate) fn team(team: TeamInfo) -> Value {
    json!({
        "name": team.name,
        "display_name": team.display_name,
        "members": team.members,
        "color": team.color.map(Color::name),
        "prefix": team.prefix,
        "suffix": team.suffix,
        "friendly_fire": team.friendly_fire,
        "see_friendly_invisibles": team.see_friendly_invisibles,
        "nametag_visibility": team.nametag_visibility.name(),
        "death_message_visibility": team.death_message_visibility.name(),
        "collision_rule": team.collision_rule.name(),
    })
}

pub(crate) fn boss_bar(bar: BossBarInfo) -> Value {
    json!({
        "id": bar.id,
        "name": bar.name,
        "value": bar.value,
        "max": bar.max,
        "color": bar.color.name(),
        "style": bar.style.name(),
        "visible": bar.is_visible,
        "players": bar.players,
    })
}

pub(crate) fn border(border: BorderInfo) -> Value {
    json!({
        "center_x": border.center_x,
        "center_z": border.center_z,
        "size": border.size,
        "target_size": border.target_size,
        "remaining_ticks": border.remaining_ticks,
        "damage_buffer": border.damage_buffer,
        "damage_amount": border.damage_amount,
        "warning_distance": border.warning_distance,
        "warning_ticks": border.warning_ticks,
    })
}
