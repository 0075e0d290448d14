"""`simulate cards`, end to end."""

from pathlib import Path

import numpy as np
import pytest

import fairdeal
from simulator.metrics import WHOLE_WIN, seat_wins
from tests.command import save, simulate, summary
from tests.support import make, seated

pytestmark = pytest.mark.usefixtures("scratch")


def by_name(found, kind):
    return {card["name"]: card for card in found["cards"] if card["kind"] == kind}


def test_a_planted_overpowered_card_is_found_and_named():
    save("jackpot.toml", '[house-rules.jackpot]\nwhen = { lays-letter = ["j"] }\nthen = { discard = 8 }')
    run = fairdeal.cards(
        config="jackpot.toml", set=["jackpot", "picture-bonus=off"], games=1500, jobs=1, no_styles=True
    )
    assert (run.summary["advice"][0]["name"], run.summary["advice"][0]["fault"]) == ("j", "too strong")
    assert "being dealt j noticeably helps" in run.verdict[0].lower()
    assert run.tables["letters"].set_index("name")["effect"].idxmax() == "j"
    # The pictures are switched off, which is no fault of any one of them.
    assert {advice["kind"] for advice in run.summary["advice"]} == {"letter"}
    assert any("None of the 78 pictures" in sentence for sentence in run.verdict)


def test_a_lopsided_letter_is_asked_of_every_style_and_its_cure_is_played(quick_charts):
    run = fairdeal.cards(set="picture-bonus=off", games=1200, jobs=1, out="run")
    q, (cure, *_) = by_name(run.summary, "letter")["q"], run.summary["changes"]
    assert q["by-style"]["most"] < 0 and len(run.summary["styles"]) >= 6
    assert "q" in cure["cards"] and cure["verdicts"]
    assert "q" not in {card["letter"] for card in simulate(f"deck run/{cure['deck']} --json").json["cards"]}
    deals = [fairdeal.replay("run", number=0, stage=stage, arm="baseline") for stage in ("main", "changes")]
    assert deals[0].story.deal != deals[1].story.deal


def test_the_cards_that_swing_a_game_are_blamed_and_not_those_that_help_their_holder():
    run = fairdeal.cards(game="alphabeetles", games=4000, jobs=1, no_styles=True)
    changes = {one["name"]: one for one in run.summary["changes"]}
    assert next(iter(changes)) == "without double-winner" and changes["without double-winner"]["advised"]
    assert not changes["without swap"]["advised"]
    assert "aking out the double-winner cards narrows the winning margin" in " ".join(run.verdict)


def test_pictures_that_do_nothing_are_not_flagged_at_a_lopsided_table():
    found = summary(
        "cards --no-styles --bots careful,random,casual --deal-size 6/20/12 --set picture-bonus=off", 1000
    )
    judged = [card for card in by_name(found, "picture").values() if card["verdict"]]
    assert len(judged) > 60 and not any(card["direction"] for card in judged)


def test_figures_agree_with_the_game_s_own_and_with_a_plain_count():
    found = summary("cards --no-styles --set picture-bonus", 1000)
    metrics, q = found["arms"][0]["metrics"], by_name(found, "letter")["q"]
    for name, card in by_name(found, "letter").items():
        assert card["stranded"] == pytest.approx(metrics[f"stranded-{name}"])
    match = seated(make(picture_bonus=True, words="age10"), track_cards=True)
    rows, number = match.play(0, 1000), next(card.id for card in match.setup.deck.cards if card.letter == "q")
    held = np.array([rows["dealt"][:, number] == seat + 1 for seat in range(4)])
    wins = np.array([seat_wins(rows, seat) / WHOLE_WIN for seat in range(4)])
    assert q["effect"]["value"] == pytest.approx(wins[held].mean() - wins[~held].mean(), abs=0.005)
    assert by_name(found, "picture")["ant"]["fired"]["value"] == np.mean(rows["fired"][:, 0] > 0)


def test_pictures_are_measured_with_the_optional_rules_and_a_dead_one_is_explained():
    rows = [
        "letter,picture,count",
        "c,cat,4",
        "a,ant,5",
        "t,tsetse,1",
        "t,,4",
        "n,,4",
        "o,ox,3",
        "e,,2",
        "s,,3",
    ]
    save("deck.csv", "\n".join(rows))
    found = summary("cards --no-styles --deck deck.csv --players 2", 200)
    assert found["picture-rules"] == ["picture-bonus", "matching-bonus"]
    assert found["arms"][0]["rules"]["picture-bonus"] is False
    assert by_name(found, "picture")["cat"]["fired"]["value"] > 0
    causes = {
        advice["name"]: advice["cause"] for advice in found["advice"] if advice["fault"] == "never fires"
    }
    assert causes == {"tsetse": "the players do not know the words", "ox": "the deck cannot spell them"}


def test_bonus_cards_are_measured_and_capitals_are_left_to_the_game():
    found = summary("cards --no-styles --game alphabeetles --set swap-cards=0", 500)
    bonuses = by_name(found, "bonus")
    assert set(bonuses) == {"double-winner", "double-card", "wild", "minus"}
    assert all(card["fired"]["value"] > 0 for card in bonuses.values())
    assert by_name(found, "letter")["e"]["copies"] == 8


def test_players_without_whims_are_said_to_be_the_cause_of_the_deal_s_share():
    class First:
        def choose(self, view, moves, rng):
            return moves[0]

    run = fairdeal.cards(
        game="alphabeetles",
        bots=First,
        set="rounds=1 one-card-rule=off swap-cards=0",
        games=200,
        jobs=1,
        no_styles=True,
    )
    assert run.summary["deal"]["decides"]["value"] == 1
    assert "vary their play too little" in " ".join(run.verdict) and "100%" not in " ".join(run.verdict)


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_an_extended_run_equals_one_made_at_once_on_other_cores(game, quick_charts):
    assert simulate(f"cards --no-styles --game {game} --games 150 --jobs 2 --no-report --out run").status == 0
    extended = simulate("resume run --games 300 --jobs 1 --json").json
    del extended["seconds"]
    assert extended == summary(f"cards --no-styles --game {game}", 300)
    assert "How much the deal decides" in Path("run/report.md").read_text(encoding="utf-8")
    assert len(fairdeal.load("run").tables["letters"]) == 26


@pytest.mark.parametrize(
    ("options", "headline"),
    [({"games": 1}, "It takes more than 1 game"), ({"games": 15, "set": "turn-limit=1"}, "Nobody won")],
)
def test_games_that_say_nothing_give_a_report_that_claims_nothing(options, headline):
    run = fairdeal.cards(jobs=1, no_styles=True, out="run", **options)
    assert run.verdict[0].startswith(headline) and run.report.exists()
    assert not [advice for advice in run.summary["advice"] if not advice["cause"]]
