scoreboard players add @a[nbt={Inventory:[{Slot:103b,id:"minecraft:golden_helmet"}]}] outpost.crowned 1
