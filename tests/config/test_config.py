import json
from pathlib import Path

import pytest
import yaml

from oddtrick.config.describe import write_record, write_template
from oddtrick.config.export import export_config
from oddtrick.config.reading import ConfigFile
from oddtrick.errors import InputError
from oddtrick.studies.config import Config, check_config, load_config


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
    assert load(write_template(Config())) == Config() == load("") == load("deals:\n# count: 5\n")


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
        (with_term("len(level)"), "extra: a formula cannot call 'len'"),
        (with_term("max(level)"), "max takes two numbers or more"),
        (with_term("abs(level, 2)"), "abs takes one number"),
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
        (
            "\nauction: {score_bands: [500, 1,000, 2,000]}",
            "line 2: auction.score_bands: '1,000' could be one",
        ),
        ("auction: {score_bands: [500, 1,500]}", "Write 1500 for one"),
        ("auction: {score_bands: [1,500]}", "Write 1500 for one"),
        ("auction: {score_bands: [500,1,500]}", "Write 1500 for one"),
        ("auction: {score_bands: [-1,000, 1e3]}", "Write -1000 for one"),
        ("auction: {score_bands: [500, 1, 000]}", "Write 1000 for one"),
        ("auction: {score_bands: [50 100 150]}", "'50 100 150' could be one number or several"),
        ("auction: {score_bands: []}", "must list at least one entry"),
        ("auction: {schemes: {modified: {trick_value: {NT: 7, nt: 9}}}}", "duplicate key 'NT'"),
        ("auction: {schemes: {modified: {made: {declarer: {slam:5}}}}}", "needs a space after the colon"),
        ('deals:\n  files: "\\\\server\\share.pbn"', "in single quotes"),
        (with_term("50 * (level == 6 or 7)"), "is always true"),
        ("auction: {score_bands: [1,000]}", "Write 1000 for one"),
        ("auction: {score_bands: [1,500,2,500]}", "Write 1500 for one"),
        ("auction: {score_bands: [2,5, 7,5]}", "Write 2.5 for one"),
        ("auction: {score_bands: [500, 1.500]}", "'1.500' could mean 1500 or 1.5"),
        ("deals:\n  count: 100.000", "line 2: deals.count: '100.000' could mean 100000 or 100."),
        ("deals: {count: 1.234}", "Write 1234, with no dot"),
        ("deals: {count: 1,000}", "splits '1,000' in two"),
        ("one_card:\n  rules:\n    bonus: 2,5", "Write a decimal with a point: 2.5"),
        ("auction: {schemes: {modified: {made: {declarer: {slam: 1,500}}}}}", "splits '1,500' in two"),
        ("auction: {schemes: {modified: {made: {declarer: {slam}}}}}", "slam: is empty"),
        (
            "odds: {suits: {a: {north: AK, south: x, lines: {b: cash A, cash K}}}}",
            "'cash A, cash K' is one value",
        ),
        (
            with_term(""),
            "line 6: auction.schemes.modified.made.declarer.extra: is empty. Give it a formula, or",
        ),
        (with_term("# 50"), "write 'extra: null' to remove it"),
        ("auction:\n  schemes:\n    modified:\n", "line 3: auction.schemes.modified: is empty"),
        ("auction:\n  schemes:\n    mine:\n      extends:\n", "Name a scheme"),
        ("odds:\n  contracts:\n    Three notrump:\n", "Three notrump: is empty"),
        ('auction: {schemes: {"a\tb": {extends: modified}}}', r"printable characters, not 'a\tb'"),
        ('deals:\n  files: "C:\\Users\\me\\club.pbn"', r'line 2: in "C:\Users\me\club.pbn", a backslash'),
        (
            'deals:\n  files: ["C:\\new\\table.pbn"]',
            r'line 2: deals.files: in "C:\new\table.pbn", a backslash',
        ),
        ('deals:\n  files: "deals\\april.pbn"', "in single quotes"),
        ('deals:\n  files: "C:\\new\\"\nseed: 1', "in single quotes"),
        ('deals:\n  files: "C:\\U20240101.pbn"', "in single quotes"),
        ("deals:\n  files: 'a.pbn\nseed: 1\n", "line 2: not valid YAML: a quote opens here"),
        (with_term("- 10 * level"), "If '- 10 * level' is one value, put it in quotes"),
        (with_term("1.500 * multiplier"), "'1.500' could mean 1500 or 1.5"),
        (with_term("level * 50% + 10"), "Write 50 / 100 for a percentage"),
        (with_term("50 if level == 6 or 7 else 0"), "is always true. Write level in (6, 7)"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_names_its_cause(load, text, words):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert words in str(refusal.value)
    assert "mine.yaml" in str(refusal.value)
    assert len(str(refusal.value)) < 450


@pytest.mark.parametrize(
    ("formula", "hint"),
    [
        ("=50*undertricks", "Leave out the ="),
        ("50 x undertricks", "Use * to multiply"),
        ("50x2", "Use * to multiply"),
        ("50 undertricks", "Use * to multiply"),
        ("2level", "Use * to multiply"),
        ("50·level", "Use * to multiply"),
        ("level(level + 1)", "Use * to multiply"),
        ("2(level + 1)", "put * between '2' and the bracket"),
        ('50 if strain = "S" else 1', "Write == to compare"),
        ("50 if level <> 7 else 0", "Write !="),
        ("50 if level ≥ 6 else 0", "Write >="),
        ("50 if level =< 6 else 0", "Write <="),
        ("50 if level > 6", "Every if needs an else"),
        ("IF(level=7;100;0)", "Write a choice as"),
        ("IF(level>6,100,0)", "Write a choice as"),
        ("if level > 6 then 100 else 0", "Write a choice as"),
        ("level > 6 ? 100 : 0", "Write a choice as"),
        ("50 if level > 5 && doubles else 0", "Join tests with and"),
        ("50 if level > 5 AND doubles else 0", "Join tests with and"),
        ("MAX(level, 2)", "with small letters"),
        ("min(level; 2)", "Put a comma"),
        ("ROUND(level / 2)", "to the nearest"),
        ("level²", "Write a power with **"),
        ("50% * level", "Write a percentage as a decimal"),
        ("50 points", "with no unit"),
        ("1 000 * level", "with no separators"),
        ("level * trick value", "The names are trick_value"),
        ("2 * [level + 1]", "round brackets"),
        ("(level + 1", "'(' was never closed"),
    ],
)
def test_a_habit_from_spreadsheets_or_paper_is_told_its_fix(load, formula, hint):
    with pytest.raises(InputError, match="line 6") as refusal:
        load(with_term(json.dumps(formula, ensure_ascii=False)))
    assert hint in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "bands"),
    [
        ("[50,100,150]", (50, 100, 150)),
        ("[200,100]", (100, 200)),
        ("[1, 500, 6.125, 0.250]", (0.25, 1, 6.125, 500)),
        ("['1,000', 2 000, 1.000.000]", (1000, 2000, 10**6)),
        ("\n  - 1,000\n  - 1,500.5", (1000, 1500.5)),
    ],
)
def test_a_list_with_one_meaning_is_read(load, written, bands):
    assert load(f"auction:\n  score_bands: {written}").auction.score_bands == bands


@pytest.mark.parametrize("null", ["null", "~", "NULL"])
def test_null_removes_a_term(load, null):
    config = load(with_term(null).replace("extra", "slam"))
    assert config.auction.schemes["modified"].made.declarer["slam"] is None


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"a\tb.pbn"', "a\tb.pbn"),
        ("'a\u00a0b.pbn'", "a\u00a0b.pbn"),
        ("a\u00a0b.pbn", "a\u00a0b.pbn"),
        ("'“a”'", "“a”"),
        (r"'new\table.pbn'", "new/table.pbn"),
        (r'"new\\table.pbn"', "new/table.pbn"),
        (r'"caf\u00e9.pbn"', "café.pbn"),
    ],
)
def test_a_path_is_read_as_written(load, tmp_path, written, name):
    assert Path(load(f"deals:\n\tfiles:\u00a0{written}\t# mine").deals.files[0]) == tmp_path / name


def test_a_quoted_name_keeps_its_no_break_space_in_the_record_of_a_run(load):
    config = load('auction: {schemes: {"a\u00a0b": {extends: modified}}, baseline: "a\u00a0b"}')
    assert config.auction.baseline_scheme == "a\u00a0b"
    assert load(write_record(export_config(config))) == config


def test_what_an_earlier_run_recorded_still_loads(load):
    settings = yaml.safe_load(with_term("1.500 * level"))
    settings["auction"] |= {"score_bands": [1.5, 6.125, 1000.0]}
    stamped = check_config(ConfigFile("stamp", settings, {}))
    heading = "# Every setting of this run. oddtrick 0.1.0 makes the same data and tables from it.\n"
    assert load(heading + yaml.safe_dump(export_config(stamped), sort_keys=False)) == stamped
