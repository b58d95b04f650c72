"""The scorecard of the schemes, and what an edit to the rules changed in it."""

from oddtrick.pipeline.naming import name_tables
from oddtrick.studies.scorecard.bidding import MAX_DEALS
from oddtrick.studies.scorecard.steps import history

SCORECARD = name_tables(["scorecard", *["scorecard_seeds"] * IS_TRAINED])
UNEQUAL = ".oddtrick/scorecard/unequal/{key}.parquet"

WORK += [history.COUNTS, history.SAMPLE, history.SNAPSHOT, history.LAST_RUN, history.LAST_SITE, *expand(UNEQUAL, key=KEYS)]
TABLES += SCORECARD


include: "tuning.smk"


rule count_batches:
    input:
        contracts=plan.name_files(CONTRACTS, [DEFAULT_ENGINE]),
        deals=name_first(DEALS, MAX_DEALS * COUNTS_HONOURS),
    output:
        counts=str(history.COUNTS),
        sample=str(history.SAMPLE),
    params:
        **step("scorecard.steps.counting.count_batches"),
    log:
        ".oddtrick/logs/count_batches.log",
    resources:
        **needs(mem_mb=1000, seconds=1, rows=plan.count_deals, row_seconds=5e-7),
    priority: 6
    message:
        "Filling in the scorecard"
    run:
        run_step(params, input, output, log)


rule play_evenings:
    input:
        deals=name_first(DEALS, BID_DEALS),
        tricks=name_first(TRICKS, BID_DEALS),
        adapted=lambda job: name_adapted([job.key]),
    output:
        results=UNEQUAL,
    params:
        **step(
            "scorecard.steps.matching.play_evenings",
            "seed",
            "auction.bidding",
            "scorecard.evening",
            margins=list_margins,
            count=BID_DEALS,
        ),
    log:
        ".oddtrick/logs/play_evenings-{key}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.3, rows=lambda job: BID_DEALS, row_seconds=3e-5),
    priority: 7
    message:
        "Filling in the scorecard"
    run:
        run_step(params, input, output, log)


rule score_schemes:
    input:
        counts=str(history.COUNTS),
        sample=str(history.SAMPLE),
        unequal=expand(UNEQUAL, key=KEYS),
        small_game=[SOLVE.format(part="results", game=f"{table}-margin", run=0) for table in TABLE_OF.values() if HAS_SMALL_GAME],
        trained=[ALL_CONTRACTS] if IS_TRAINED else [],
    output:
        tables=SCORECARD,
        snapshot=str(history.SNAPSHOT),
    params:
        **step(
            "scorecard.steps.tables.score_schemes",
            *DEALT,
            "deals.count",
            "auction.schemes",
            "auction.bidding",
            "equilibrium",
            "self_play",
            "scorecard.evening",
            boards=plan.source.choose_settings(range(plan.source.count)).get("digest"),
        ),
    log:
        ".oddtrick/logs/score_schemes.log",
    resources:
        **needs(mem_mb=1000, seconds=1),
    priority: 6
    message:
        "Filling in the scorecard"
    run:
        run_step(params, input, output, log)


rule draw_scorecard:
    input:
        tables=SCORECARD + name_tables(["equilibria"] * HAS_SMALL_GAME + ["self_play_challenges"] * IS_TRAINED),
        snapshot=str(history.SNAPSHOT),
    output:
        page=directory(".oddtrick/pages/scorecard"),
    params:
        **step("scorecard.steps.page.draw_page", "auction.schemes", "scorecard.evening", baseline=settings.auction.baseline_scheme),
    log:
        ".oddtrick/logs/draw_scorecard.log",
    resources:
        **needs(mem_mb=1000, seconds=2.5),
    priority: 5
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)


# Only once the site is up does its scorecard become the one that the next edit is compared with.
rule remember_scorecard:
    input:
        snapshot=str(history.SNAPSHOT),
        site=lambda job: PUBLISHED,
    output:
        marker=".oddtrick/done/remembered",
    params:
        **step("scorecard.steps.history.remember_site"),
    log:
        ".oddtrick/logs/remember_scorecard.log",
    resources:
        **needs(mem_mb=500, seconds=0.3),
    localrule: True
    message:
        "Publishing the site"
    run:
        run_step(params, input, output, log)
