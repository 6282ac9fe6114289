fill ~-1 ~-1 ~-1 ~1 ~-1 ~1 minecraft:grass_block replace minecraft:coarse_dirt
function garden:bomb/plant {flower: "poppy"}
execute positioned ~1 ~ ~1 run function garden:bomb/plant {flower: "dandelion"}
execute positioned ~-1 ~ ~1 run function garden:bomb/plant {flower: "cornflower"}
execute positioned ~1 ~ ~-1 run function garden:bomb/plant {flower: "cornflower"}
execute positioned ~-1 ~ ~-1 run function garden:bomb/plant {flower: "dandelion"}
