# Shows the shed to the player, who may take each thing once.
scoreboard players enable @s garden.bombs
scoreboard players enable @s garden.boots
dialog show @s garden:shed
