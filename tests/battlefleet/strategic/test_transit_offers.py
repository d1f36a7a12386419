from random import Random

import pytest

import rulesbook as rb
from rulesbook.battlefleet.strategic.transit_offers import TransitOffers


@pytest.mark.parametrize("burns", [False, True])
def test_offers_that_are_carried_over_or_picked_by_number_are_those_of_the_menus_made_afresh(burns):
    game, rng, compared = rb.new_game("battlefleet", "war", 2, burns=burns, turn_limit=4), Random(2), 0
    while game.to_act:
        offers = game.legal_actions()
        if isinstance(offers, TransitOffers):
            listed = list(TransitOffers.afresh(game.now.state))
            places = rng.sample(range(len(listed)), min(40, len(listed)))
            assert len(offers) == len(listed) and [offers[n] for n in places] == [listed[n] for n in places]
            compared += 1
        game.play(rng.choice(offers))
    assert compared > 100
