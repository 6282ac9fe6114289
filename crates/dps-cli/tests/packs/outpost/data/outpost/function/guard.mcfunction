$summon minecraft:husk ~ ~ ~ { \
    Tags: ["outpost.guard"], \
    NoAI: true, \
    Health: 1f, \
    CustomName: '{"text":"$(name)","color":"red"}', \
    HandItems: [{id: "minecraft:iron_axe", count: 1, components: {enchantments: {levels: {sharpness: 2}}}}, {}], \
    HandDropChances: [0f, 0f], \
    DeathLootTable: "outpost:guard" \
}
