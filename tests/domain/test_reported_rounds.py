"""Situations from other blackjack projects' tests and bug reports, restated under our rules.

Each names its origin. The results are model-labelled, and agree with a separate implementation of the rules.
"""

import pytest

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.script import play_script

# origin, game, options, bets, cards, moves, the dealer's cards, and each seat's outcomes with its profit
PLAYED = [
    ("jojoldu/vacation-homework", "duel", {}, [None], "KD QH 7C KC", "stand", "7C KC", [("win", 0)]),
    ("jojoldu/vacation-homework", "duel", {}, [None], "7C KC KD QH", "stand", "KD QH", [("lose", 0)]),
    (
        "jojoldu/vacation-homework",
        "duel",
        {},
        [None],
        "AD AH 2C 3C AC AS 4C",
        "hit hit stand",
        "2C 3C 4C",
        [("win", 0)],
    ),
    ("jojoldu/vacation-homework", "duel", {}, [None], "AS KH 9C 7D 5D", "stand", "9C 7D 5D", [("win", 0)]),
    ("Cl8D/java-blackjack", "party", {}, [10000], "AH KH 2S 3S", "", "2S 3S", [("blackjack", 15000)]),
    (
        "Cl8D/java-blackjack",
        "party",
        {},
        [10000, 20000],
        "TS QD 7C JC 8H KH",
        "stand stand",
        "8H KH",
        [("win", 10000), ("lose", -20000)],
    ),
    (
        "woowacourse/java-blackjack",
        "party",
        {},
        [10000, 20000],
        "AS KS 9C 9D AH KH",
        "",
        "AH KH",
        [("push", 0), ("lose", -20000)],
    ),
    ("woowacourse/java-blackjack", "party", {}, [1999], "AD QC 9H 8H", "", "9H 8H", [("blackjack", 2998)]),
    ("Cl8D/java-blackjack", "party", {}, [10000], "TC 7C AH 2D 2C 2S", "stand", "AH 2D 2C 2S", [("push", 0)]),
    (
        "Cl8D/java-blackjack",
        "party",
        {},
        [10000, 10000, 10000, 10000, 10000, 10000, 10000],
        "TC TD 9C 9D AS KS 8C 9H TH 6C 5C 6D 2C 3C TS 8D KC QD 4C",
        "stand stand stand hit hit stand hit stand",
        "TS 8D",
        [
            ("win", 10000),
            ("push", 0),
            ("blackjack", 15000),
            ("lose", -10000),
            ("bust", -10000),
            ("win", 10000),
            ("lose", -10000),
        ],
    ),
    (
        "tedyoung/blackjack-ensemble-blue",
        "casino",
        {},
        [10000, 10000],
        "KH JH TH 9H AH 2H 5H",
        "stand",
        "TH 2H 5H",
        [("win", 10000), ("blackjack", 15000)],
    ),
    (
        "kedoska/engine-blackjack",
        "casino",
        {},
        [10000],
        "9S 2C 9D 2H TS TD TD TS",
        "split hit hit",
        "2C 2H",
        [("bust bust", -20000)],
    ),
    ("kedoska/engine-blackjack", "casino", {}, [10000], "3D AH 3D TD", "insure", "AH TD", [("lose", 0)]),
    ("mhluska/blackjack-simulator", "casino", {}, [10000], "AH JH KH AH", "", "JH AH", [("push", 0)]),
    (
        "1andDone/blackjack",
        "casino",
        {},
        [10000],
        "2C 3C 2D 2H 8C QC 8D JC TS 4S",
        "split double double",
        "3C 2H TS 4S",
        [("win win", 40000)],
    ),
    (
        "mmichie/cardsharp",
        "casino",
        {},
        [10000],
        "TH AH 8H 3D 3H",
        "decline stand",
        "AH 3D 3H",
        [("win", 10000)],
    ),
    (
        "mmichie/cardsharp",
        "casino",
        {},
        [1001],
        "TH AS 6S 9D",
        "decline surrender",
        "AS 9D",
        [("surrender", -501)],
    ),
    ("mmichie/cardsharp", "casino", {}, [10000], "TH AS 9H 7D", "insure stand", "AS 7D", [("win", 5000)]),
    ("mmichie/cardsharp", "casino", {}, [10000], "AS AH KH TD", "insure", "AH TD", [("push", 10000)]),
    (
        "mmichie/cardsharp",
        "casino",
        {},
        [10000],
        "8H 6H 8D TD 8C 2H TH 3H 9C TH KC",
        "split split hit stand hit stand stand",
        "6H TD KC",
        [("win win win", 30000)],
    ),
    (
        "DaoCasino/blackjack-game",
        "casino",
        {"peek": False},
        [10000],
        "6D TD 6S 5S 4H 4D 7S AH",
        "split double double",
        "TD AH",
        [("lose lose", -40000)],
    ),
    (
        "DaoCasino/blackjack-game",
        "casino",
        {"peek": False},
        [10000],
        "AD 2C TS 7C",
        "",
        "2C 7C",
        [("blackjack", 15000)],
    ),
    (
        "DaoCasino/blackjack-game",
        "casino",
        {"peek": False},
        [10000],
        "JD TD JS AS AD 7S",
        "split",
        "TD 7S",
        [("win win", 20000)],
    ),
    (
        "DankMemer/dank-memer-suggestions-and-bugs#377",
        "duel",
        {},
        [None],
        "AC AD 9C 9D TS 7H",
        "hit hit stand",
        "9C 9D",
        [("win", 0)],
    ),
    (
        "InternationalGangsters/issues#12",
        "party",
        {},
        [10000],
        "TC 8C AH 4D 7S 8D",
        "stand",
        "AH 4D 7S 8D",
        [("lose", -10000)],
    ),
    (
        "New-Chance-RP/Feedback#729",
        "casino",
        {},
        [10000],
        "TC 9D 2C 5D KS",
        "stand",
        "9D 5D KS",
        [("win", 10000)],
    ),
    (
        "Josie29/project-11-game-week#11",
        "casino",
        {"hit_soft_17": True},
        [10000],
        "TC 6D 7C AD KS",
        "stand",
        "6D AD KS",
        [("push", 0)],
    ),
    (
        "Xinerki/kgv-blackjack#22",
        "casino",
        {},
        [10000],
        "AC 9D AD TD KS 5H",
        "split",
        "9D TD",
        [("win lose", 0)],
    ),
    (
        "kedoska/engine-blackjack#17",
        "casino",
        {},
        [10000],
        "AC TD AD 8D KS QS",
        "split",
        "TD 8D",
        [("win win", 20000)],
    ),
    (
        "hawkthorne/hawkthorne-journey#2550",
        "casino",
        {},
        [10000],
        "AC AD KC QD",
        "decline",
        "AD QD",
        [("push", 0)],
    ),
    (
        "1andDone/blackjack#11",
        "casino",
        {},
        [10000, 10000],
        "TC 9H AD 9C 9S KD",
        "insure decline",
        "AD KD",
        [("lose", 0), ("lose", -10000)],
    ),
    (
        "danielyxie/bitburner#1766",
        "casino",
        {},
        [10000, 10000],
        "TC TH TD 7C 9H 9D",
        "stand stand",
        "TD 9D",
        [("lose", -10000), ("push", 0)],
    ),
]
REFUSED = [
    ("Cl8D/java-blackjack", "party", {}, [100000001], "KD 9H 7S JC", "stand", "BET_TOO_LARGE"),
    ("tedyoung/blackjack-ensemble-blue", "casino", {}, [10000], "KH 2H AH 8H TH", "hit", "MOVES_LEFT_OVER"),
    ("mhluska/blackjack-simulator", "casino", {}, [10000], "6H QH JH JH 2H", "hit surrender", "MOVE_ILLEGAL"),
    (
        "mmichie/cardsharp",
        "casino",
        {"double_after_split": False},
        [10000],
        "8H 7H 8D KH 3C 5H TS",
        "split double stand",
        "MOVE_ILLEGAL",
    ),
    (
        "mmichie/cardsharp",
        "casino",
        {"double_on": "10-11"},
        [10000],
        "5H TC 4D 8C TS",
        "double",
        "MOVE_ILLEGAL",
    ),
    ("veldlabs/miki-bot#218", "casino", {}, [0], "KD 7S 9H JC", "stand", "BET_TOO_SMALL"),
]


def play(game, options, bets, cards, moves):
    seats = [{"name": f"p{index}", "bet": bet} for index, bet in enumerate(bets)]
    return play_script(
        {"game": game, "rules": options, "seats": seats, "cards": cards, "moves": moves.split()}
    )


@pytest.mark.parametrize("case", PLAYED, ids=lambda case: case[0])
def test_round_ends_as_reported(case):
    _origin, *script, dealer_cards, seats = case

    result = play(*script)

    assert result["dealer"]["cards"] == dealer_cards
    assert result["dealer"]["profit"] == -sum(profit for _, profit in seats)
    assert [(" ".join(hand["outcome"] for hand in s["hands"]), s["profit"]) for s in result["seats"]] == seats


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case[0])
def test_round_that_breaks_a_rule_is_refused(case):
    _origin, *script, reason = case

    with pytest.raises(RefusalError) as refusal:
        play(*script)

    assert refusal.value.reason.name == reason
