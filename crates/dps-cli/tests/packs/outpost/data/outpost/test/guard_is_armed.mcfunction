function outpost:guard {name:"Orm"}
execute store result score #level outpost.wins run data get entity @n[tag=outpost.guard] HandItems[0].components."minecraft:enchantments".levels."minecraft:sharpness"
assert score #level outpost.wins matches 2
assert entity @n[tag=outpost.guard,name=Orm]
