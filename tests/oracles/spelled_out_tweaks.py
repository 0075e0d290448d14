"""Random mixes of Spelled Out's tweaks beyond the rulebook, which a given table can play."""

from simulator.wordplay.words.vowels import is_vowel

TWEAKS = (
    *("starter", "extra-cards", "mulligan-vowels", "blanks", "pass-trades"),
    *("pass-draws", "refill", "equal-turns", "teams", "rounds"),
)


def tweaks(deck, players, largest_deal, house_rules, rng):
    """Two tables in five have none. The others have small hands and short games, as the oracle is slow."""
    asks_bonus = any("bonus" in rule["when"] for rule in house_rules)  # of every move, in every way
    if rng.random() < 0.4 and not asks_bonus:
        return {}
    deal = max(min(largest_deal * 2 // 3, 6), 1)
    spare = len(deck.cards) - deal * players
    vowels = sum(is_vowel(card.letter) for card in deck.cards) / (len(deck.cards) + 8)
    chosen = {
        "starter": rng.randint(1, players),
        "extra-cards": f"{min(spare, 1)}/{min(spare // 3, 2)}",
        "mulligan-vowels": int(vowels * deal >= 1.5),
        "blanks": rng.choice((1, 1, 2)) * (len(deck.faces) < 64),
        "pass-trades": rng.choice((1, 2, 10)),
        "pass-draws": rng.choice((1, 3)),
        "refill": True,
        "equal-turns": True,
        "teams": rng.choice([teams for teams in (2, 3, 4) if players % teams == 0 < players - teams] or [0]),
        "rounds": rng.choice((2, 2, 3)),
    }
    return {"deal-size": deal, "turn-limit": rng.choice((4, 10))} | {
        name: chosen[name] for name in TWEAKS if rng.random() < 0.55
    }
