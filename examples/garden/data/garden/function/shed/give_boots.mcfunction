scoreboard players reset @s garden.boots
give @s minecraft:leather_boots[enchantments={"garden:green_step": 1}]
