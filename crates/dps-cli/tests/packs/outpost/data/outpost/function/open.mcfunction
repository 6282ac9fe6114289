execute unless predicate outpost:holds_key run return fail
fill ~ ~ ~ ~ ~ ~ minecraft:air replace #outpost:gate
