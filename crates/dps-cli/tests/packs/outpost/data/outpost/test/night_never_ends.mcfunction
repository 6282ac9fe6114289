execute store result score #cycle outpost.wins run gamerule doDaylightCycle
assert score #cycle outpost.wins matches 0
