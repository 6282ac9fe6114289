scoreboard objectives add outpost.wins dummy
scoreboard objectives add outpost.crowned dummy

# The siege lasts one endless night, with no raid to disturb it.
gamerule doDaylightCycle false
gamerule disableRaids true
