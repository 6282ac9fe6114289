execute as @a[scores={garden.bombs=1..}] run function garden:shed/order_bombs
execute as @a[scores={garden.boots=1..}] run function garden:shed/give_boots
execute as @e[type=minecraft:snowball,tag=!garden.seen] at @s run function garden:bomb/track
execute as @e[type=minecraft:marker,tag=garden.seeds] at @s unless function garden:bomb/is_flying run function garden:bomb/burst
