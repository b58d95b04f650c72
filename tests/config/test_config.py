import pytest

from oddtrick.config.describe import write_template
from oddtrick.config.model import Config, load_config
from oddtrick.errors import InputError


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "mine.yaml")

    return write_and_load


def with_term(formula):
    return (
        f"auction:\n  schemes:\n    modified:\n      made:\n        declarer:\n          extra: {formula}\n"
    )


def test_the_template_holds_the_defaults(load):
    assert load(write_template()) == Config() == load("") == load("deals:\n# count: 5\n")


@pytest.mark.parametrize(
    "count", ["1e6", "1E+6", "1_000_000", "1,000,000", "1000000.0", "'1000000'", "01000000"]
)
def test_numbers_as_people_write_them(load, count):
    assert load(f"deals:\n  count: {count}\n").deals.count == 10**6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("indent", ["  ", "\t", "\u00a0\u00a0"])
def test_files_as_windows_saves_them(load, encoding, indent):
    text = "# règles\nseed: 5\t# mine\nauction:\n  schemes:\n    Zoë’s:\n      extends: modified\n"
    config = load(text.replace("  ", indent).replace("\n", "\r\n"), encoding)
    assert (config.seed, list(config.auction.schemes)) == (5, ["traditional", "modified", "Zoë’s"])


def test_null_removes_a_scheme(load):
    assert list(load("auction: {schemes: {modified: null, mine: null}}").auction.schemes) == ["traditional"]


def test_words_that_yaml_would_change_stay_names(load):
    config = load("auction: {schemes: {no: &a {extends: modified}, 1925: {<<: *a}}, baseline: no}")
    assert (list(config.auction.schemes)[2:], config.auction.baseline_scheme) == (["no", "1925"], "no")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deals:\n  cuont: 5", "line 2: deals.cuont: unknown key. Did you mean 'count'?"),
        ("seed: 1\nseed: 2", "line 2: seed: duplicate key, first on line 1"),
        ("deals: {count: many}", "deals.count: must be a whole number from 1 to 1,000,000,000, not 'many'"),
        ("deals: {count: true}", "deals.count: must be a whole number"),
        ("deals: {count: 0}", "deals.count: must be a whole number"),
        ("deals: {count: 2.5}", "deals.count: must be a whole number"),
        ("deals: {count: 1e999}", "deals.count: must be a whole number"),
        (
            "deals: {double_dummy: all}",
            "deals.double_dummy: must be a whole number from 0 to 1,000,000, or auto",
        ),
        ("deals: {shard_size: 1}", "deals.shard_size: must be at least 5 "),
        ("deals: 5", "deals: must be a section"),
        ("deals:\n\tcount: 5\n  shard_size: 5", "line 2: not valid YAML: this line is indented with a tab"),
        ("- seed", "must hold 'key: value' lines"),
        ("seed: [1", "line 1: not valid YAML"),
        ("seed: !!python/name:os.getcwd ''", "seed: the YAML tag"),
        ("seed: &a [*a]", "levels deep"),
        ("#" * 200_000, "larger than the limit"),
        ("one_card: {players: [5, 9]}", "one_card.players: must be a whole number from 2 to 8"),
        ("one_card: {rules: {hook: maybe}}", "one_card.rules.hook: must be true or false"),
        ("auction: {bidding: {level_hcp: [13, 10]}}", "auction.bidding.level_hcp: must list"),
        ("auction: {baseline: modifed}", "auction.baseline: there is no scheme 'modifed'. Did you mean"),
        ("auction: {schemes: {a: {extends: b}}}", "auction.schemes.a.extends: there is no scheme 'b'"),
        ("auction: {schemes: {traditional: null}}", "cannot be removed while 'modified' extends"),
        ("auction: {schemes: {traditional: {extends: modified}}}", "extends: is circular"),
        ("auction: {schemes: {traditional: null, modified: null}}", "auction.schemes: must leave 1 to"),
        ("auction: {schemes: {modifed: null}}", "no such scheme to remove. Did you mean 'modified'?"),
        ("auction: {schemes: {modified: {made: {declarer: {slm: null}}}}}", "Did you mean 'slam'?"),
        ("auction: {schemes: {modified: {down: null}}}", "modified.down: is empty"),
        ("auction: {schemes: {a: {made: {declarer: {b: trick_value}}}}}", "the scheme has none for C, D"),
        ("auction: {schemes: {modified: {trick_value: {X: 1}}}}", "trick_value.X: cannot be 'X'"),
        (
            with_term("levle"),
            "line 6: auction.schemes.modified.made.declarer.extra: unknown name 'levle'. Did",
        ),
        (with_term("max(level, 2)"), "extra: a formula cannot call 'max'"),
        (with_term("__import__('os').getcwd()"), "extra: a formula cannot call"),
        ("auction: {schemes: {modified: {made: {declarer: {overtrick: 5}}}}}", "Did you mean 'overtricks'?"),
        ("auction: {schemes: {Modified: {made: {declarer: {a: 5}}}}}", "Did you mean 'modified'?"),
        ("auction: {schemes: {modified: {down: {declarer: {penalty: null}}}}}", "but under down.defender"),
        (with_term("1,000"), "a comma has no meaning"),
        (with_term("level.real"), "is not arithmetic"),
        (with_term("1 / (level - 3)"), "extra: divides by zero on 3C with 9 tricks"),
        (with_term("9 ** 9 ** 9 ** 9"), "extra: has a huge power"),
        (with_term("((9 ** 60) ** 60) ** 60"), "huge number or power"),
        (with_term("10 ** 20"), "pays a huge amount"),
        (with_term("1e999"), "huge number"),
        (with_term("(-level) ** 0.5"), "root of a negative"),
        (with_term("level ^ 2"), "write a power with **"),
        (with_term("strain * 2"), "a strain can only be compared"),
        (with_term("strain == NT"), "Accepted, in quotes"),
        (with_term("level +"), "cannot read the formula"),
        (with_term("1" + "+1" * 200), "nested too deeply"),
        (with_term("[1]"), "must be a formula"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_names_its_cause(load, text, words):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert words in str(refusal.value)
    assert "mine.yaml" in str(refusal.value)
    assert len(str(refusal.value)) < 450
