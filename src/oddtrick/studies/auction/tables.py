"""The result tables of the auction study, from merged counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import polars as pl

from oddtrick.bridge.payoffs import OBJECTIVES
from oddtrick.bridge.schemes import Scheme
from oddtrick.engines.registry import ENGINES
from oddtrick.stats.estimates import Summary
from oddtrick.stats.frames import Row, make_table
from oddtrick.stats.multiple import add_holm_p_values
from oddtrick.studies.auction.audit import list_break_evens
from oddtrick.studies.auction.experiments import split_counts
from oddtrick.studies.auction.observed_audit import audit_scheme, estimate_level_gains
from oddtrick.studies.auction.statistics import Study
from oddtrick.studies.auction.style_game import StyleGames

_TEXT_COLUMNS = (
    "engine",
    "unit",
    "scheme",
    "family",
    "parameter",
    "declarer",
    "strain",
    "dominant",
    "exact",
    "objective",
)
# These have no rows when no score can be fitted.
_FIT_COLUMNS = {
    "fit_parameters": ["engine", "unit", "scheme", "family", "parameter", *Summary._fields],
    "fit_quantiles": ["engine", "unit", "scheme", "family", "quantile", "observed", "fitted"],
}


def tabulate_study(
    counts: pl.DataFrame, schemes: Mapping[str, Scheme], baseline: str, score_bands: Sequence[float]
) -> dict[str, pl.DataFrame]:
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for engine in ENGINES:
        if experiments := split_counts(counts.filter(engine=engine)):
            for name, found in _list_rows(Study(experiments, schemes, baseline, score_bands)).items():
                rows[name] += [{"engine": engine} | row for row in found]
    rows["break_even"] = [
        {"scheme": name} | row for name in schemes for row in list_break_evens(schemes[name])
    ]
    rows["scheme_terms"] = list(_list_terms(schemes, baseline))

    tables = {
        name: make_table(found, _TEXT_COLUMNS)
        if found
        else make_table([dict.fromkeys(_FIT_COLUMNS[name])], _TEXT_COLUMNS).clear()
        for name, found in rows.items()
    }
    for name in ("scheme_tests", "moment_tests", "scheme_effects", "payoff_changes"):
        tables[name] = tables[name].filter(pl.col("scheme") != baseline)
    for name, kind in ("scheme_tests", "test"), ("moment_tests", "moment"):
        tables[name] = add_holm_p_values(tables[name], ["engine", "unit", kind])
    # The three seats' rows repeat one test, so each seat's rows are corrected apart.
    tables["seats"] = add_holm_p_values(tables["seats"], ["engine", "dealer", "seat"])
    return tables


def _list_rows(study: Study) -> dict[str, Iterable[Row]]:
    def against_baseline(compare: Callable[[str], Iterable[Row]]) -> Iterator[Row]:
        # The baseline's own rows are dropped later. They give a table its columns when it is the only scheme.
        for name in study.schemes:
            yield from ({"scheme": name, "baseline": study.baseline} | row for row in compare(name))

    games, main = StyleGames(study.experiments["game"], study.schemes), study.experiments["main"]
    return {
        "results": study.list_results(),
        "auctions": [*study.describe_auctions(), *study.describe_ties()],
        "strains": study.describe_strains(),
        "score_distribution": study.list_scores(),
        "payoffs": study.estimate_payoffs(),
        "payoff_changes": against_baseline(study.compare_payoffs),
        "scheme_tests": against_baseline(study.run_tests),
        "scheme_effects": against_baseline(study.estimate_effects),
        "moments": study.estimate_moments(),
        "moment_tests": against_baseline(study.compare_moments),
        "fits": study.fit_distributions(),
        "fit_parameters": study.list_fitted_parameters(),
        "fit_quantiles": study.list_quantiles(),
        "fairness": study.estimate_fairness(),
        "seats": study.compare_seats(),
        "sensitivity": study.estimate_sensitivity(),
        "game_payoffs": games.list_payoffs(),
        "game_gains": games.list_gains(),
        "game_dominance": games.list_dominance(),
        "game_equilibria": games.list_equilibria(),
        "audit": [
            {"scheme": name} | finding._asdict()
            for name, scheme in study.schemes.items()
            for finding in audit_scheme(scheme, main)
        ],
        "level_gains": [
            {"scheme": name} | row
            for name, scheme in study.schemes.items()
            for objective in OBJECTIVES
            for row in estimate_level_gains(scheme, main, objective)
        ],
    }


def _list_terms(schemes: Mapping[str, Scheme], baseline: str) -> Iterator[Row]:
    """Yields the rules in force. A scheme's trick values come first, as a term with no ending or role."""
    for name, scheme in schemes.items():
        key: Row = {"scheme": name, "is_baseline": name == baseline}
        values = ", ".join("none" if value is None else f"{float(value):g}" for value in scheme.trick_values)
        yield key | {"ending": "", "role": "", "term": "trick_value", "formula": values}
        for parameter, value in scheme.parameters.items():
            yield key | {
                "ending": "parameters",
                "role": "",
                "term": parameter,
                "formula": f"{float(value):.15g}",
            }
        for term in sorted(scheme.terms, key=lambda term: (term.ending != "made", term.role)):
            yield key | {"ending": term.ending, "role": term.role, "term": term.name, "formula": term.formula}
        for (ending, *role, label), formula, _ in scheme.constants:
            yield key | {"ending": ending, "role": "".join(role), "term": label, "formula": formula}
        if scheme.below_the_line:
            counted = " + ".join(scheme.below_the_line)
            yield key | {"ending": "rubber", "role": "", "term": "below_the_line", "formula": counted}
