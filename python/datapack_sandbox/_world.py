"""Teams, boss bars, the schedule and the border, each as it was when asked for. Names and titles are plain text."""

import json
from dataclasses import dataclass
from typing import Literal, TypeAlias

_Visibility: TypeAlias = Literal["always", "never", "hideForOtherTeams", "hideForOwnTeam"]


@dataclass(frozen=True, kw_only=True)
class Team:
    """A team, with its members sorted. An option that was never set has the game's default."""

    name: str
    display_name: str
    members: tuple[str, ...]
    color: str | None
    prefix: str
    suffix: str
    friendly_fire: bool
    see_friendly_invisibles: bool
    nametag_visibility: _Visibility
    death_message_visibility: _Visibility
    collision_rule: Literal["always", "never", "pushOtherTeams", "pushOwnTeam"]


@dataclass(frozen=True, kw_only=True)
class BossBar:
    """A boss bar, with the names of its players sorted. `value` may be more than `max`."""

    id: str
    name: str
    value: int
    max: int
    color: Literal["pink", "blue", "red", "green", "yellow", "purple", "white"]
    style: Literal["progress", "notched_6", "notched_10", "notched_12", "notched_20"]
    visible: bool
    players: tuple[str, ...]


@dataclass(frozen=True)
class Schedule:
    """A function, or `#` and a tag of functions, with the game time at which it will run."""

    function: str
    due_tick: int


@dataclass(frozen=True, kw_only=True)
class Border:
    """A world border. It is `size` wide, and will be `target_size` wide after `remaining_ticks`."""

    center_x: float
    center_z: float
    size: float
    target_size: float
    remaining_ticks: int
    damage_buffer: float
    damage_amount: float
    warning_distance: int
    warning_ticks: int


def teams_from_json(text: str) -> dict[str, Team]:
    return {team["name"]: Team(**team | {"members": tuple(team["members"])}) for team in json.loads(text)}


def boss_bars_from_json(text: str) -> dict[str, BossBar]:
    return {bar["id"]: BossBar(**bar | {"players": tuple(bar["players"])}) for bar in json.loads(text)}
