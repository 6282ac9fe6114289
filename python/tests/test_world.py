from dataclasses import FrozenInstanceError

import pytest

from datapack_sandbox import BossBar, Sandbox, SandboxError, Schedule, Team


def test_a_team_has_its_members_and_the_defaults_of_unset_options():
    sandbox = Sandbox()
    assert sandbox.teams() == {}
    sandbox.run(
        """
        team add red "The Reds"
        team join red Steve
        team join red Alex
        team modify red color dark_red
        team modify red friendlyFire false
        """
    )
    team = sandbox.teams()["red"]
    assert team == Team(
        name="red",
        display_name="The Reds",
        members=("Alex", "Steve"),
        color="dark_red",
        prefix="",
        suffix="",
        friendly_fire=False,
        see_friendly_invisibles=True,
        nametag_visibility="always",
        death_message_visibility="always",
        collision_rule="always",
    )
    with pytest.raises(FrozenInstanceError):
        team.name = "blue"


def test_boss_bars_go_by_their_whole_id():
    sandbox = Sandbox()
    sandbox.run(
        """
        bossbar add raid "Raid"
        bossbar set raid value 7
        bossbar set raid style notched_6
        bossbar set raid players Steve
        """
    )
    assert sandbox.boss_bars() == {
        "minecraft:raid": BossBar(
            id="minecraft:raid",
            name="Raid",
            value=7,
            max=100,
            color="white",
            style="notched_6",
            visible=True,
            players=("Steve",),
        )
    }


def test_schedules_come_in_the_order_in_which_they_will_run():
    sandbox = Sandbox(functions={"demo:a": "say a", "demo:b": "say b"})
    sandbox.run("schedule function demo:a 5t\nschedule function demo:b 2t")
    assert sandbox.schedules() == [Schedule("demo:b", 2), Schedule("demo:a", 5)]
    sandbox.tick(2)
    assert sandbox.schedules() == [Schedule("demo:a", 5)]


def test_a_border_moves_and_belongs_to_its_dimension():
    sandbox = Sandbox(version="26.2")
    sandbox.run("worldborder set 100\nworldborder set 200 1s")
    sandbox.tick(5)
    border = sandbox.border()
    assert (border.size, border.target_size, border.remaining_ticks) == (125, 200, 15)
    assert sandbox.border(dimension="the_nether").size == 59_999_968
    with pytest.raises(SandboxError, match="unknown dimension"):
        sandbox.border(dimension="demo:nowhere")
