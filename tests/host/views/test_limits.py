from tracetable.views.web.shared.limits import MOST_REMEMBERED, RateLimit


def test_a_long_wait_saves_up_no_more_than_one_burst():
    allowance = RateLimit(burst=2, seconds=10)
    allowance.spend("guesser", 0)
    assert [allowance.spend("guesser", 9000) for _ in range(3)] == [True, True, False]


def test_a_crowd_does_not_make_it_forget_who_has_no_tries_left():
    allowance = RateLimit(burst=1, seconds=10)
    for visitor in range(MOST_REMEMBERED - 1):
        allowance.spend(visitor, 0)
    assert allowance.spend("guesser", 20) and allowance.spend("one too many", 21)
    assert not allowance.spend("guesser", 22)
