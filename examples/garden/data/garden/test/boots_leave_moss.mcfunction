# @template ward:empty/9x9x9
# @dummy ~4 ~1 ~1
fill ~ ~ ~ ~8 ~ ~8 minecraft:coarse_dirt
function garden:shed/open
dummy @s click dialog "Take boots"
await items entity @s weapon.mainhand minecraft:leather_boots
dummy @s use item
dummy @s walk 3
await block ~4 ~ ~4 minecraft:moss_block
assert block ~4 ~ ~3 minecraft:moss_block
assert block ~5 ~ ~3 minecraft:coarse_dirt
