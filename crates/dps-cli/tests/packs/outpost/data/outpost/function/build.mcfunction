setblock ~ ~ ~ minecraft:chain
setblock ~1 ~ ~ minecraft:chest{CustomName:'{"text":"Spoils","color":"gold"}'}
summon minecraft:block_display ~ ~1 ~ {Tags:["outpost.flag"],block_state:{Name:"minecraft:red_wool"}}
