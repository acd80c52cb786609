from core.bolas.game import BOLAS


def after_hands(*deals):
    """In each, the mano closes with the 1, and takes the other's points and a pot of 20."""
    state = BOLAS.start(2, {"highest": 6, "copies": 1, "hands": 5})
    for hands in deals:
        state = BOLAS.apply(state, {"type": "deal", "hands": hands})
        state = BOLAS.apply(state, {"type": "play", "seat": state.turn, "ball": 1})
    return BOLAS.figures(BOLAS.view(state, None))


def hand(number, seat, cents):
    return {"seat": seat, "kind": "hand", "text": str(number), "score": cents}


def test_there_are_none_before_a_hand_has_ended():
    assert after_hands() == {"last": None, "best": []}


def test_someone_who_has_only_lost_has_no_best_hand():
    won = hand(1, 0, 150 + 20 - 10)
    assert after_hands([[1, 2, 3], [4, 5, 6]]) == {"last": won, "best": [won]}


def test_they_name_the_winner_of_the_last_hand_and_each_players_biggest():
    figures = after_hands([[1, 2, 3], [4, 5, 6]], [[3, 4, 6], [1, 2, 5]], [[1, 2, 6], [3, 4, 5]])
    assert figures == {"last": hand(3, 0, 130), "best": [hand(1, 0, 160), hand(2, 1, 140)]}
