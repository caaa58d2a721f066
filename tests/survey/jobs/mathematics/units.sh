# packages: units
checked units --terse '3 furlongs per fortnight' mm/hour
