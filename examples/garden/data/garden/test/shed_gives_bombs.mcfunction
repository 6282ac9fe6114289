# @dummy
function garden:shed/open
dummy @s click dialog "Take seed bombs" {count: 3}
await items entity @s weapon.mainhand minecraft:snowball[count=3,custom_data~{garden: {bomb: true}}]
