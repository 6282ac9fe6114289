# @dummy ~ ~ ~
execute positioned ~2 ~ ~ run function outpost:guard {name:"Orm"}
damage @n[tag=outpost.guard] 5 minecraft:player_attack by @s
await score @s outpost.wins matches 1
await entity @e[type=minecraft:item,distance=..4,nbt={Item:{components:{"minecraft:item_name":'"Gate key"'}}}]
assert not entity @e[type=minecraft:item,distance=..4,nbt={Item:{id:"minecraft:diamond"}}]
