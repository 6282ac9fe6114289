# @dummy ~ ~ ~2
function outpost:build
function outpost:open
assert block ~ ~ ~ minecraft:chain
loot replace entity @s weapon.mainhand loot outpost:guard
function outpost:open
assert block ~ ~ ~ minecraft:air
