# @dummy ~ ~ ~
item replace entity @s armor.head with minecraft:golden_helmet[minecraft:custom_name='"Crown"']
await score @s outpost.crowned matches 1..
