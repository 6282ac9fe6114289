scoreboard objectives add garden.bombs trigger
scoreboard objectives add garden.boots trigger
