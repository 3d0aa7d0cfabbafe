# Puts a chip on each side bet that the table offers, and goes all in to catch up at the end of a match.
# Simulate it with --rule side_bets=perfect_pairs,21+3 to see what they cost.

def side_bets(table):
    return {name: 1 for name in table.rules.side_bets}

def bet(table):
    if table.match and table.match.rounds_left == 1 and table.match.place > 1:
        return table.chips
    return table.min_bet
