return run execute on vehicle if entity @s
