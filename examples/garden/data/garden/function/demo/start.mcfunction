# The scene of the recording: a bomb flies, and a player in the boots goes after it.
fill -1 -1 -1 8 -1 1 minecraft:coarse_dirt
tp @p -1 0 0 -90 0
item replace entity @p armor.feet with minecraft:leather_boots[enchantments={"garden:green_step": 1}]
summon minecraft:snowball 0 1.5 0 {Motion: [0.4d, 0.2d, 0d], Item: {id: "minecraft:snowball", components: {"minecraft:custom_data": {garden: {bomb: true}}}}}
schedule function garden:demo/step 15t
