$give @s minecraft:snowball[item_name="Seed Bomb",custom_data={garden: {bomb: true}}] $(count)
