# @template ward:empty/9x9x9
# @dummy ~4 ~1 ~1
fill ~ ~ ~ ~8 ~ ~8 minecraft:coarse_dirt
give @s minecraft:snowball
rotate @s 0 20
dummy @s use item
await not entity @e[type=minecraft:snowball]
await delay 2t
assert not run fill ~ ~1 ~ ~8 ~1 ~8 minecraft:air replace #minecraft:small_flowers
