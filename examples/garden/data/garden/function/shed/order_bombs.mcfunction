# A player can type the trigger with any number, so it is held to the dialog's range.
execute if score @s garden.bombs matches 17.. run scoreboard players set @s garden.bombs 16
execute store result storage garden:order count int 1 run scoreboard players get @s garden.bombs
scoreboard players reset @s garden.bombs
function garden:shed/give_bombs with storage garden:order
