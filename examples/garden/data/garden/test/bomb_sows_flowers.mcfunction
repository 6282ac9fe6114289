# @template ward:empty/9x9x9
# @dummy ~4 ~1 ~1
fill ~ ~ ~ ~8 ~ ~8 minecraft:coarse_dirt
function garden:shed/give_bombs {count: 1}
rotate @s 0 20
dummy @s use item
await entity @e[type=minecraft:marker,tag=garden.seeds]
await not entity @e[type=minecraft:marker,tag=garden.seeds]
assert result 5 run fill ~ ~1 ~ ~8 ~1 ~8 minecraft:air replace #minecraft:small_flowers
