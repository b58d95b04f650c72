import numpy as np
import pytest

from oddtrick.cards.features import measure_freakness
from oddtrick.cards.notation import parse_hand
from oddtrick.engines.double_dummy.corpus import load_corpus
from oddtrick.engines.freaks import find_freaks
from oddtrick.studies.deals.plan import Plan
from oddtrick.studies.deals.settings import DealSettings

FLAT = "N:AKQJ.T98.765.432 432.AKQJ.T98.765 765.432.AKQJ.T98 T98.765.432.AKQJ"
SUITED = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


@pytest.mark.parametrize(
    ("lengths", "freakness"), [((4, 3, 3, 3), 0), ((5, 3, 3, 2), 2), ((4, 4, 4, 1), 3), ((13, 0, 0, 0), 20)]
)
def test_freakness_is_pavliceks(lengths, freakness):
    hand = parse_hand(".".join("AKQJT98765432"[:length] for length in lengths))
    assert measure_freakness(np.array([hand])).tolist() == [freakness]


def test_a_freak_among_few_deals_is_passed_over_among_many_random_ones():
    deals = load_corpus()[0]
    freaks = deals[measure_freakness(deals).sum(axis=1) >= 24]
    assert find_freaks(freaks).all()
    assert 0.01 < len(freaks) / len(deals) < 0.02
    assert find_freaks(deals).mean() < 0.001


def test_the_command_solves_only_the_freak_exactly(oddtrick, tmp_path):
    (tmp_path / "set.pbn").write_text("".join(f'[Deal "{deal}"]\n\n' for deal in (SUITED, FLAT)))
    answers = oddtrick("tricks", "set.pbn", "--json").json
    assert [answer["engine"] for answer in answers] == ["double-dummy", "fast"]
    assert answers[0]["tricks"]["N"] == {"C": 0, "D": 13, "H": 0, "S": 13, "NT": 0}
    assert oddtrick("tricks", "set.pbn").out.count("freak") == 1


@pytest.mark.parametrize(("length", "solved", "is_warned"), [(9, 0, True), (9, 300, False), (4, 0, False)])
def test_a_run_warns_of_freaks_that_it_will_not_solve(capsys, length, solved, is_warned):
    cards = {"north": "AKQJT98765432"[:length] + "..."}
    Plan(DealSettings(count=300, cards=cards, double_dummy=solved), 1).warn_of_freaks()
    assert ("100.0% of these deals are freaks" in capsys.readouterr().err) == is_warned
