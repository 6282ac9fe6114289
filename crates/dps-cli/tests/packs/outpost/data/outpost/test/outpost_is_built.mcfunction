function outpost:build
assert block ~ ~ ~ #outpost:gate
assert data block ~1 ~ ~ {CustomName:'{"color":"gold","text":"Spoils"}'}
assert entity @e[tag=outpost.flag,distance=..3,nbt={block_state:{Name:"minecraft:red_wool"}}]
