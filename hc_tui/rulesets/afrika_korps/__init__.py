"""The Afrika Korps campaign: a strategic map, an operations map and a table, one inside another."""
