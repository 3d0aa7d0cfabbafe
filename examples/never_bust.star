# Plays by the chart, but never takes a card that could bust it.

def play(table):
    move = basic(table)
    if move in ("hit", "double") and table.hand.total >= 12 and not table.hand.soft:
        return "stand"
    return move
