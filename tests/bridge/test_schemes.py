import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import make_schemes, read_reference

from oddtrick.bridge.outcomes import OUTCOMES, parse_outcome
from oddtrick.bridge.payoffs import pay_roles, pay_seats
from oddtrick.bridge.results import THROWN_IN, list_results, read_results
from oddtrick.bridge.schemes import SchemeRules, parse_formula, tabulate_schemes
from oddtrick.errors import InputError

SCHEMES = make_schemes()


def pay(scheme, contract, tricks):
    place = parse_outcome(contract, str(tricks)).place
    return scheme.declarer[place], scheme.defender[place]


@pytest.mark.parametrize("hand", read_reference("recorded-hands"), ids=lambda hand: hand["hand"])
def test_the_defaults_give_each_recorded_hand(hand):
    recorded = [sorted(float(hand[f"{name}_{player}"]) for player in "abc") for name in SCHEMES]
    matches = [
        outcome
        for place, outcome in enumerate(OUTCOMES)
        if [sorted([s.declarer[place], s.defender[place], s.defender[place]]) for s in SCHEMES.values()]
        == recorded
    ]
    if hand["inferred_contract"]:
        assert matches == [parse_outcome(hand["inferred_contract"], hand["inferred_tricks"])]
    else:
        assert matches
        assert not any(outcome.is_made for outcome in matches)


def test_the_defaults_follow_the_rules_on_every_outcome():
    for place, (level, strain, doubles, tricks) in enumerate(OUTCOMES):
        value, times, book = 6 + strain, 2**doubles, 6 + level
        bonus = (0, 25, 50)[doubles] + {6: 50, 7: 100}.get(level, 0) * times
        if tricks >= book:
            modified = book * value * times + (tricks - book) * value / 2 * times
            expected = [(level * value * times + bonus, 0), (modified + bonus, 0)]
        else:
            expected = [(0, 25 * times * (book - tricks))] * 2
        assert [(s.declarer[place], s.defender[place]) for s in SCHEMES.values()] == expected


def test_a_change_passes_down_a_line_of_schemes():
    schemes = make_schemes(
        traditional={"trick_value": {"NT": 20}},
        house={"extends": "modified", "made": {"declarer": {"insult": None}, "defender": {"toll": "-level"}}},
    )
    assert pay(schemes["modified"], "1NTx", 7) == (7 * 20 * 2 + 25, 0)
    assert pay(schemes["house"], "1NTx", 7) == (7 * 20 * 2, -1)


def test_a_term_is_only_worked_out_where_it_is_paid():
    schemes = make_schemes(modified={"down": {"defender": {"penalty": "100 / undertricks"}}})
    assert pay(schemes["modified"], "4S", 7) == (0, Fraction(100, 3))


def test_seats_and_margins_agree_with_the_table():
    scheme = make_schemes(modified={"down": {"declarer": {"loss": "-7"}}})["modified"]
    results, seats, margins = list_results(), pay_seats(scheme), pay_roles(scheme, "margin")
    assert read_results(results).tolist() == list(range(THROWN_IN + 1))
    for number, (declarer, level, strain, multiplier, tricks) in enumerate(results.rows()[:-1]):
        own, other = pay(scheme, f"{level}{strain}{'x' * (multiplier // 2)}", tricks)
        assert seats[number].tolist() == [own if seat == declarer else other for seat in "NEW"]
        assert margins[number].tolist() == [own - other, other - (own + other) / 2]
    assert not seats[THROWN_IN].any()


ARITHMETIC = st.recursive(
    st.sampled_from(["level", "tricks", "2", "7", "0.5"]),
    lambda part: (
        st.builds(
            "({} {} {})".format,
            part,
            st.sampled_from(["+", "-", "*", "/", "<", "==", ">=", "and", "or"]),
            part,
        )
        | st.builds("({} if {} else {})".format, part, part, part)
        | st.builds("(-{})".format, part)
        | st.builds("abs({})".format, part)
        | st.builds("{}({}, {}, {})".format, st.sampled_from(["min", "max"]), part, part, part)
    ),
    max_leaves=8,
)


@given(ARITHMETIC)
def test_a_formula_means_what_python_means(text):
    values = {"level": 4, "tricks": 8}
    try:
        expected = eval(text, {}, values)
    except ZeroDivisionError:
        with pytest.raises(InputError, match="divides by zero"):
            parse_formula(text).evaluate(values)
    else:
        assert parse_formula(text).evaluate(values) == pytest.approx(expected + 0)


EXACT = st.recursive(
    st.sampled_from(
        ["level", "undertricks", "doubles", "trick_value", "(tricks - 4)", "(3)", "(0.3)", "(0)"]
    ),
    lambda part: (
        st.builds(
            "({} {} {})".format,
            part,
            st.sampled_from(["+", "-", "*", "/", "//", "%", "<", "!=", "and", "or"]),
            part,
        )
        | st.builds(
            str.format,
            st.sampled_from(
                ["({} if {} else {})", "({} < {} <= {})", "({} in ({}, {}))", "({} not in ({}, {}))"]
            ),
            part,
            part,
            part,
        )
        | st.builds(str.format, st.sampled_from(["(-{})", "(not {})", "({} ** 2)", "({} ** -1)"]), part)
    ),
    max_leaves=8,
)


@pytest.mark.slow
@settings(max_examples=80)
@given(EXACT)
def test_a_term_pays_what_python_works_out_in_fractions_on_each_outcome(text):
    values = {"C": 6, "D": 7.5, "H": 0, "S": -9, "NT": 10}
    rules = {"new": SchemeRules(trick_value=values, down={"defender": {"term": text}})}
    code = compile(re.sub(r"(?<!in )\(", "F(", text).replace("0.3", "'0.3'"), "", "eval")
    expected = []
    for outcome in OUTCOMES:
        names = {
            name: Fraction(getattr(outcome, name)) for name in ("level", "undertricks", "doubles", "tricks")
        }
        names["trick_value"] = Fraction(values[outcome.strain.name])
        try:
            expected.append(0 if outcome.is_made else eval(code, {"F": Fraction}, names))
        except ZeroDivisionError:
            with pytest.raises(InputError, match=f"divides by zero on {outcome}$"):
                tabulate_schemes(rules)
            return
    assert list(tabulate_schemes(rules)["new"].defender) == expected


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ("10 if strain in ('H', 's') else 0", 10),
        ("(strain >= 'H') * 3 + (1 < level <= 4)", 4),
        ("level >= 4 and 50 or 0", 50),
        ("0.1 + 0.2 == 0.3", 1),
        ("2 ** level × 3 − 1_000", -952),
        ("level ** 0.5 + tricks // 3 + tricks % 3", 6),
        ("level in [3, 4] and not doubles", 1),
    ],
)
def test_formulas_that_designers_write(formula, points):
    assert pay(make_schemes(new={"made": {"declarer": {"all": formula}}})["new"], "4S", 10) == (points, 0)
