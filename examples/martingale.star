# Doubles its bet after each loss. It plays by the chart, as it has no play().
# Simulate it to see that no betting system changes the return on each chip bet.

def bet(table):
    stake = table.notes.get("stake", table.min_bet)
    if table.last_net < 0:
        stake = min(2 * stake, table.max_bet)
    elif table.last_net > 0:
        stake = table.min_bet
    table.notes["stake"] = stake
    return stake
