execute as @p at @s run tp @s ~0.5 ~ ~
execute at @p if block ~1 ~-1 ~ minecraft:coarse_dirt run schedule function garden:demo/step 2t
