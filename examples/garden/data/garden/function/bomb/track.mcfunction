# A snowball vanishes when it lands, so a marker rides on it to find the place.
tag @s add garden.seen
execute unless items entity @s contents *[custom_data~{garden: {bomb: true}}] run return fail
summon minecraft:marker ~ ~ ~ {Tags: ["garden.seeds", "garden.new"]}
ride @n[type=minecraft:marker,tag=garden.new] mount @s
execute on passengers run tag @s remove garden.new
