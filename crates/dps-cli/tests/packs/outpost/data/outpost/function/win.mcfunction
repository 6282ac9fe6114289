scoreboard players add @s outpost.wins 1
advancement revoke @s only outpost:beat_guard
tellraw @s {"text":"[Open the gate]","clickEvent":{"action":"run_command","value":"/function outpost:open"}}
