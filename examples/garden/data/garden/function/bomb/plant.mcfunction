$execute if block ~ ~-1 ~ minecraft:grass_block run setblock ~ ~ ~ minecraft:$(flower) keep
