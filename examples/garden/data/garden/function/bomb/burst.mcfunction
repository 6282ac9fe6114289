# The marker is left where the bomb was a tick before it landed, which is up to two blocks above the ground.
kill @s
execute if block ~ ~-1 ~ minecraft:air positioned ~ ~-1 ~ run return run function garden:bomb/sow
function garden:bomb/sow
