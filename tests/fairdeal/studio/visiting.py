"""A visitor to the studio, through Flask's test client."""

import html
import io
import re

from flask.testing import FlaskClient

from fairdeal.studio.app import create_app
from fairdeal.studio.guards import Guard

GUARD = Guard(8123, "open-sesame")
BASE = "http://127.0.0.1:8123"
HOSTILE = '<img src=x onerror="alert(1)">'
PIG = '''
class Pig:
    """Roll as often as you dare."""

    options = {"players": 2, "goal": 12}

    def __init__(self, rules, rng):
        self.goal, self.scores = rules["goal"], [0] * rules["players"]
        self.player, self.pot, self.winners = 0, 0, None

    def moves(self):
        return ["roll", "hold"] if self.pot else ["roll"]

    def play(self, move, rng):
        die = rng.randint(1, 6) if move == "roll" else 0
        self.pot = 0 if die == 1 else self.pot + die
        if self.scores[self.player] + self.pot >= self.goal:
            self.scores[self.player] += self.pot
            self.winners = [self.player]
        elif die < 2:
            self.scores[self.player] += self.pot
            self.player, self.pot = (self.player + 1) % len(self.scores), 0

    def describe(self, player):
        return f"<b>Pot</b> {self.pot}, yours {self.scores[player]}"
'''

_APP = create_app(GUARD)
_APP.config.update(TESTING=True, SERVER_NAME="127.0.0.1:8123")


class Visitor(FlaskClient):
    def open(self, *arguments, **keywords):
        keywords.setdefault("buffered", True)
        return super().open(*arguments, **keywords)

    def send(self, address, fields=None):
        return self.post(address, data=fields or {}, follow_redirects=True)

    def bring(self, kind, name, data, game=""):
        return self.send(f"/materials/{kind}{game and f'?game={game}'}", {"file": (io.BytesIO(data), name)})


def stranger():
    return Visitor(_APP, _APP.response_class, use_cookies=True)


def owner():
    visitor = stranger()
    visitor.get(f"/materials?token={GUARD.token}")
    return visitor


def words_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def mistakes_of(response):
    found = re.findall(r'id="([^"]+)\.mistake">(.*?)</p>', response.text, re.S)
    return {name: html.unescape(message) for name, message in found}


def value_of(response, name):
    """Of a box, or of the item that a menu has selected."""
    quoted = re.escape(name)
    menu = re.search(rf'<select [^>]*name="{quoted}".*?</select>', response.text, re.S)
    pattern = r'value="([^"]*)" selected' if menu else rf'name="{quoted}"[^>]* value="([^"]*)"'
    return html.unescape(re.search(pattern, menu[0] if menu else response.text)[1])
