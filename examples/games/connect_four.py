from fairdeal import Option


class ConnectFour:
    """Drop a disc into a column. The first to make a line wins."""

    options = {
        "columns": Option(7, (4, 10), "Columns on the board."),
        "rows": Option(6, (4, 10), "Discs that a column holds."),
        "line": Option(4, (3, 6), "Discs in a row that win."),
        "diagonals": Option(True, meaning="Does a slanting line count?", kind="reading"),
    }

    def __init__(self, rules, rng):
        self.players, self.rows, self.line = rules["players"], rules["rows"], rules["line"]
        self.directions = ((1, 0), (0, 1), (1, 1), (1, -1))[: 4 if rules["diagonals"] else 2]
        self.columns = [[] for _ in range(rules["columns"])]
        self.player, self.winners = 0, None

    def moves(self):
        return [number for number, column in enumerate(self.columns, 1) if len(column) < self.rows]

    def play(self, move, rng):
        x, y = move - 1, len(self.columns[move - 1])
        self.columns[x].append(self.player)
        for dx, dy in self.directions:
            if self.run(x, y, dx, dy) + 1 + self.run(x, y, -dx, -dy) >= self.line:
                self.winners = [self.player]
                return
        if y + 1 == self.rows and not self.moves():
            self.winners = []
        self.player = (self.player + 1) % self.players

    def run(self, x, y, dx, dy):
        """The player's discs in a row beyond (x, y)."""
        count, columns, x, y = 0, self.columns, x + dx, y + dy
        while 0 <= x < len(columns) and 0 <= y < len(columns[x]) and columns[x][y] == self.player:
            count, x, y = count + 1, x + dx, y + dy
        return count

    def describe(self, player):
        return "\n".join(
            " ".join(str(column[y] + 1) if y < len(column) else "." for column in self.columns)
            for y in reversed(range(self.rows))
        )
