"""What every registered game promises to the runner, the bots, the analyses and the reports."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from simulator.games import GAME_FOLDERS, find_game
from simulator.games.game import Dealing
from strategies.kits import kit_of
from strategies.registry import named_bots
from tests.support import (
    HOUSE_EXAMPLES,
    entries_of,
    example_house_rules,
    make,
    on_a_budget,
    same_rows,
    seated,
)

EVERY_BOT = [(game, bot) for game in GAME_FOLDERS for bot in named_bots(game)]
CHANCE = ("got", "forgot")  # what a transcript's entry tells that the player did not choose
CARD_COLUMNS = {"dealt", "stranded", "fired"}


@cache
def plain_setup(game):
    return make(game, words="age6", players=3, deal_size=7)


@cache
def busy_setup(game):
    """Every optional rule, another reading of each unclear one, and the example house rules."""
    options = find_game(game).options.values()
    rules = {option.name: True for option in options if option.kind == "optional"}
    rules |= {option.name: option.readings[-1] for option in options if option.readings}
    house = example_house_rules(game) if (HOUSE_EXAMPLES / f"{game}.toml").exists() else {}
    return make(game, words=["age6", "age8", "age6"], house=house, players=3, deal_size="9/12/10", **rules)


@pytest.fixture(params=GAME_FOLDERS)
def game(request):
    return request.param


@pytest.fixture(params=[plain_setup, busy_setup], ids=["plain", "busy"])
def set_up(request):
    return request.param


class Table:
    """Steps games from Python, with one compiled bot in every seat."""

    def __init__(self, setup, bot="casual"):
        self.engine = setup.game.engine(setup)
        self.step = kit_of(setup.game_name).seat(self.engine, seated(setup, bot).bots).step

    def play(self, number, decisions=None, dealing=None):
        """The game after that many decisions, or at its end."""
        play, made = self.engine.deal(dealing or Dealing(), number, record=True), 0
        while not play.over and made != decisions:
            self.step(play)
            made += 1
        return play


@cache
def varied_positions(set_up, game):
    """(game, decisions made) between random players: a few positions that offer each kind of move."""
    table, found = Table(set_up(game), "random"), defaultdict(list)
    for number in range(10):
        play, made = table.play(number, 0), 0
        while not play.over and made < 40:
            for kind in {move.kind for move in play.moves()}:
                found[kind].append((number, made))
            table.step(play)
            made += 1
    return sorted({at for places in found.values() for at in places[:: len(places) // 5 + 1]})


def joined(chunks):
    return {column: np.concatenate([rows[column] for rows in chunks]) for column in chunks[0]}


class TestDeterminism:
    @pytest.mark.parametrize(("game", "bot"), EVERY_BOT)
    def test_stepping_equals_bulk_play(self, game, bot, set_up):
        match = seated(set_up(game), on_a_budget(game, bot), seed=5, reseed=1, track_cards=True)
        table, games = Table(match.setup, match.bots[0]), 1 if match.bots[0].playouts else 8
        stepped = [table.play(number, dealing=match.dealing).row() for number in range(games)]
        assert same_rows(joined(stepped), match.play(0, games))

    @pytest.mark.parametrize(("game", "bot"), EVERY_BOT)
    def test_a_game_depends_only_on_the_seed_and_its_number(self, game, bot, set_up):
        match = seated(set_up(game), on_a_budget(game, bot), track_cards=True)
        games = 2 if match.bots[0].playouts else 50
        backwards = [match.play(number, number + 1) for number in reversed(range(games))]
        assert same_rows(joined(backwards[::-1]), match.play(0, games))

    def test_chunking_changes_nothing(self, game, set_up):
        match = seated(set_up(game), ["random", "casual", "careful"])
        chunks = [match.play(start, stop) for start, stop in ((0, 1), (1, 1), (1, 130), (130, 300))]
        assert same_rows(joined(chunks), match.play(0, 300))

    def test_no_two_seeds_or_numbers_share_a_game(self, game):
        setup, far = make(game, words="age6"), 2**32
        chunks = [seated(setup, "random", seed).play(at, at + 50) for seed in (0, 1, far) for at in (0, far)]
        assert len(set(joined(chunks)["course"].tolist())) == 300
        assert chunks[1]["number"].tolist() == list(range(far, far + 50))

    def test_other_luck_and_other_bots_keep_the_deal(self, game):
        setup = make(game, words="age6")
        base = seated(setup, track_cards=True).play(0, 50)
        for match in (seated(setup, reseed=1, track_cards=True), seated(setup, "random", track_cards=True)):
            rows = match.play(0, 50)
            assert np.array_equal(rows["dealt"], base["dealt"])
            assert np.array_equal(rows["first"], base["first"])
            assert (rows["course"] != base["course"]).mean() > 0.5


class TestHiddenCards:
    @pytest.mark.parametrize(("game", "bot"), EVERY_BOT)
    def test_redrawing_them_changes_neither_view_nor_moves_nor_choice(self, game, bot, set_up):
        setup = set_up(game)
        guide, table = Table(setup, "random"), Table(setup, on_a_budget(game, bot))
        for number, made in varied_positions(set_up, game):
            real, redrawn = guide.play(number, made), guide.play(number, made)
            redrawn.redraw_hidden(seed=made)
            assert redrawn.view() == real.view()
            assert list(redrawn.moves()) == list(real.moves())
            assert self.choice(table, redrawn) == self.choice(table, real), (number, made)

    @staticmethod
    def choice(table, play):
        written, picking = len(entries_of(play.transcript())), play.moves()[0].kind == "take"
        table.step(play)
        if picking:
            return sorted(card.letter or card.kind for card in play.view().hand)
        while (
            len(entries_of(play.transcript())) == written
        ):  # an entry of two decisions is written after both
            table.step(play)
        return {
            key: value for key, value in entries_of(play.transcript())[written].items() if key not in CHANCE
        }

    def test_a_redraw_moves_every_card_that_the_seat_cannot_see(self, game):
        setup = plain_setup(game)
        table, met = Table(setup, "random"), set()
        start = table.play(0, 0)
        for seed in range(250):
            play = table.play(0, 0)
            play.redraw_hidden(seed)
            while play.seat == start.seat:
                table.step(play)
            met |= {card.id for card in play.view().hand}
        in_play = np.flatnonzero(seated(setup, "random", track_cards=True).play(0, 200)["dealt"].any(axis=0))
        assert met | {card.id for card in start.view().hand} == set(in_play.tolist())


class TestStepping:
    def test_a_view_and_its_moves_have_what_a_python_bot_relies_on(self, game, set_up):
        table = Table(set_up(game), "random")
        for position in varied_positions(set_up, game):
            play = table.play(*position)
            view, moves = play.view(), play.moves()
            assert isinstance(moves, Sequence) and isinstance(view.hand_sizes, Sequence)
            assert view.hand_sizes[play.seat] == len([card.letter for card in view.hand])
            assert view.rules["players"] == len(view.hand_sizes) == 3
            listed = list(moves)
            assert len(set(listed)) == len(moves) > 0
            assert (moves[-1], list(moves[:2])) == (listed[-1], listed[:2])
            assert all(move in moves and replace(move) in moves for move in listed[:: len(listed) // 20 + 1])
            assert all((move.word is None) == (move.kind == "pass") for move in listed)

    def test_a_view_is_a_read_only_copy(self, game):
        table = Table(plain_setup(game))
        play = table.play(0, 0)
        view, moves = play.view(), play.moves()
        with pytest.raises(AttributeError):
            view.hand = ()
        with pytest.raises(AttributeError):
            view.hand[0].letter = "z"
        for shared, key in ((view.rules, "players"), (view.hand_sizes, 0), (view.hand, 0)):
            with pytest.raises(TypeError):
                shared[key] = 1
        while not play.over:
            table.step(play)
        assert view == table.play(0, 0).view()
        assert list(moves) == list(table.play(0, 0).moves())

    def test_an_illegal_move_is_refused_and_changes_nothing(self, game, set_up):
        table = Table(set_up(game), "random")
        others = [move for number in range(1, 6) for move in list(table.play(number, number).moves())[::7]]
        play, refused = table.play(0, 0), 0
        while not play.over:
            legal = list(play.moves())
            forged = [replace(legal[0], word="zzzz"), replace(legal[0], kind="cheat")]
            for move in (
                None,
                "pass",
                0,
                [],
                legal,
                *forged,
                *(move for move in others[:20] if move not in legal),
            ):
                assert move not in play.moves()
                with pytest.raises(ValueError, match="legal"):
                    play.apply(move)
                refused += 1
            table.step(play)
        assert refused > 20
        assert play.transcript() == table.play(0).transcript()

    def test_a_finished_game_takes_no_move(self, game):
        table = Table(plain_setup(game))
        play = table.play(0)
        assert len(play.moves()) == 0
        with pytest.raises(ValueError):
            play.apply(table.play(0, 0).moves()[0])

    def test_games_of_one_engine_do_not_disturb_each_other(self, game, set_up):
        table = Table(set_up(game))
        plays = [table.play(number, 0) for number in range(3)]
        while going := [play for play in plays if not play.over]:
            for play in going:
                table.step(play)
        assert [play.transcript() for play in plays] == [
            table.play(number).transcript() for number in range(3)
        ]


class TestResults:
    def test_the_promised_metrics_exist(self, game):
        metrics = plain_setup(game).metrics()
        places = {f"win-rate-{by}-{place}" for by in ("seat", "order") for place in (1, 2, 3)}
        common = {"turns", "first-mover-edge", "order-spread", "stalemate-rate", "turn-limit-rate"}
        assert common | places <= set(metrics)
        assert {metric.primary for metric in metrics.values()} == {"", "length", "finishing", "fairness"}

    def test_every_metric_is_made_of_whole_numbers_and_shares_lie_between_0_and_1(self, game, set_up):
        setup = set_up(game)
        rows = seated(setup).play(0, 200)
        assert all(values.dtype.kind in "iu" and len(values) == 200 for values in rows.values())
        for name, metric in setup.metrics().items():
            terms = [np.broadcast_to(term, 200) for term in metric.terms(rows)]
            assert all(term.dtype.kind in "iub" for term in terms), name
            assert metric.label and metric.meaning.endswith("."), name
            if metric.unit == "share":
                top, bottom = terms
                assert (top >= 0).all() and (top <= bottom).all(), name

    def test_a_transcript_is_plain_json(self, game, set_up):
        transcript = seated(set_up(game)).transcript(7)
        assert json.loads(json.dumps(transcript)) == transcript
        assert transcript["number"] == 7

    def test_a_story_tells_every_turn(self, game, set_up):
        match = seated(set_up(game), "random")
        for number, turns in enumerate(match.play(0, 15)["turns"].tolist()):
            story = match.story(number)
            assert story.number == number
            assert len({step.turn for step in story.steps} - {0}) == turns
            assert all(
                text.strip() for text in (story.opening, story.ending, *(step.text for step in story.steps))
            )
            dealt = [len(spread.faces) for spread in story.deal]
            assert all(size in dealt for size in match.setup.hand_sizes)

    def test_tracking_cards_adds_three_columns_and_changes_no_other(self, game, set_up):
        setup = set_up(game)
        plain, tracked = (seated(setup, track_cards=track).play(0, 100) for track in (False, True))
        assert set(tracked) - set(plain) == CARD_COLUMNS
        assert same_rows({column: tracked[column] for column in plain}, plain)
        assert {tracked[column].shape for column in CARD_COLUMNS} == {(100, len(setup.deck.cards))}
        for seat, size in enumerate(setup.hand_sizes, 1):
            assert ((tracked["dealt"] == seat).sum(axis=1) == size).all()
