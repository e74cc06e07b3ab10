"""What every rule set shares: the contract, dice, throws, orders and display values. Pure."""
