"""The bid tool's script, run under Node on the table that the pipeline writes."""

import json
import random
import shutil
import subprocess
from itertools import cycle, permutations, product
from pathlib import Path

import pytest

from oddtrick.cards.deck import RANKS
from oddtrick.engines.oh_hell.one_card import Card, Solver
from oddtrick.site.page import Page
from oddtrick.stats.frames import make_table
from oddtrick.studies.one_card.exact import list_advice
from oddtrick.studies.one_card.report.tool import index_advice
from oddtrick.studies.one_card.settings import PLAYER_COUNTS, Rules

NODE = shutil.which("node")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not NODE, reason="needs Node.js on PATH")]
SCRIPT = Path(__file__).parents[3] / "reports" / "one-card-bid.js"
SITE = """
class InputError extends Error {}
const document = { querySelector: () => ({}) };
const element = (tag, properties, ...children) => children.join(" ");
function runTool(answer) {
  const ask = (fields) => {
    try {
      return answer(fields);
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  };
  console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(ask)));
}
"""
EXAMPLE = {"players": 5, "card": "SJ", "turned": "S4", "bids": "0 1", "seat": "", "hook": "no"}
SOLVERS = {players: Solver(players, Rules().scores) for players in PLAYER_COUNTS}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    page = Page(tmp_path_factory.mktemp("tool"))
    advice = make_table(row for solver in SOLVERS.values() for row in list_advice(solver))
    page.data("table", index_advice(advice, Rules()))
    table, program = page.folder / "table.js", page.folder / "program.js"
    assert table.stat().st_size < 300_000
    program.write_text(SITE + table.read_text("utf-8") + SCRIPT.read_text("utf-8"), "utf-8")

    def run(queries):
        fields = json.dumps([EXAMPLE | query for query in queries])
        return json.loads(subprocess.check_output([NODE, program], input=fields, encoding="utf-8"))

    return run


def list_queries():
    """Lists each kind of card after all bids at all tables, and each pair of cards in one seat."""
    turned_ranks, queries = cycle(RANKS), []
    for players in PLAYER_COUNTS:
        for bids in (bids for seat in range(players) for bids in product("01", repeat=seat)):
            turned = "H" + next(turned_ranks)
            queries += [
                {
                    "players": players,
                    "card": suit + rank,
                    "turned": turned,
                    "bids": "".join(bids),
                    "hook": hook,
                }
                for suit, rank, hook in product("HC", RANKS, ("no", "yes"))
                if suit + rank != turned
            ]
    pairs = permutations(map("".join, product("SHDC", RANKS)), 2)
    return queries + [EXAMPLE | {"card": card, "turned": turned, "bids": "0"} for card, turned in pairs]


def check(shown, bid, chance, points, ignored):
    verdict, sentence, table, notes = shown
    assert verdict.startswith(f"Bid {bid}")
    assert f"wins {chance:.1%} of the time" in sentence
    assert [word for word in table.split() if "." in word] == [f"{amount:.2f}" for amount in points]
    assert notes.count("No best bidder") == ignored


def test_every_situation_gets_the_solvers_answer(ask):
    queries = list_queries()
    for query, shown in zip(queries, ask(queries), strict=True):
        solver, bids = SOLVERS[query["players"]], tuple(map(int, query["bids"]))
        rank, turned = (RANKS.index(query[name][1]) + 2 for name in ("card", "turned"))
        card = Card.from_ranks(query["card"][0] == query["turned"][0], rank, turned)
        chance, _, ignored = solver.find_posterior(card, bids)
        points = [float(solver.expect_points(bid, chance)) for bid in (0, 1)]
        check(shown, solver.bid(card, bids, query["hook"] == "yes"), float(chance), points, len(ignored))


def test_the_page_and_the_command_agree(ask, oddtrick):
    queries = random.Random(1).sample(list_queries(), 40)
    for query, shown in zip(queries, ask(queries), strict=True):
        flags = [f"--{name}={query[name]}" for name in ("players", "card", "turned", "bids")]
        told = oddtrick(
            "one-card", *flags, "--hook" if query["hook"] == "yes" else "--no-hook", "--json"
        ).json
        ignored = len(told["assumptions"][1:])
        check(shown, told["bid"], told["probability"], told["expected_points_by_bid"], ignored)
        assert ("hook forces" in shown[0]) == told["forced"]


def test_a_card_may_be_typed_as_players_do(ask):
    spellings = ["HT", "10h", "h10", "th", " 10 ♥ ", "♥\ufe0f10", "T♡", "the Ten of Hearts", "heart 10"]
    first, *others = ask([{"card": card, "turned": "4♥", "bids": "0,1", "seat": "3"} for card in spellings])
    assert "♥10 is a trump" in first[1]
    assert all(other == first for other in others)


def test_every_card_may_be_spelled_out(ask):
    ranks = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
    cards = list(product(zip(RANKS, [*ranks, "ace"], strict=True), ["clubs", "diamonds", "hearts", "spades"]))
    spelled = ask([{"card": f"{word} of {suit}"} for (_, word), suit in cards])
    assert spelled == ask([{"card": rank + suit[0]} for (rank, _), suit in cards])


def test_the_leader_may_type_none(ask):
    blank, *others = ask([{"bids": bids} for bids in ("", "none", " None ")])
    assert "In seat 1" in blank[1]
    assert others == [blank, blank]


def test_impossible_input_is_explained(ask):
    problems = {
        "cannot be both": {"card": "4s"},
        "Give your card": {"card": "S1"},
        "Give the turned card": {"turned": ""},
        "must be 0 or 1": {"bids": "0 2"},
        "no seat 6 with 5 players": {"seat": "6"},
        "at most 4": {"bids": "00000"},
        "Too few earlier bids: seat 4 hears 3": {"seat": "4"},
        "Too many earlier bids: seat 1 hears 0": {"seat": "1"},
        "from 2 to 8 players": {"players": ""},
    }
    for problem, message in zip(problems, ask(problems.values()), strict=True):
        assert problem in message
