"""The key for each move, in either language. The chart uses the same letters."""

from blackjack_app.domain.moves import Move

MOVE_KEYS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
INSURANCE_KEYS = {Move.INSURE: "Y", Move.DECLINE: "N"}
