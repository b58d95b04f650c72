"""Whether the deals look random, how close the fast engine is to double dummy, and the page of both."""

from oddtrick.pipeline.naming import name_tables
from oddtrick.studies.methods import schemas

SOLVED_SHARDS = list(plan.shards[EXACT_ENGINE])
ENGINE_TABLES = name_tables(schemas.ENGINE_TABLES) if SOLVED_SHARDS else []
DEAL_TABLES = name_tables(schemas.DEAL_TABLES)

TABLES += ENGINE_TABLES + DEAL_TABLES


rule check_deals:
    input:
        deals=plan.name_files(DEALS, [DEFAULT_ENGINE]),
    output:
        tables=DEAL_TABLES,
    params:
        **step("methods.steps.randomness.check_deals", *DEALT, "deals.count"),
    log:
        ".oddtrick/logs/check_deals.log",
    resources:
        **needs(mem_mb=1000, seconds=2, rows=plan.count_deals, row_seconds=4e-6),
    message:
        "Checking the deals"
    run:
        run_step(params, input, output, log)


if SOLVED_SHARDS:

    rule compare_engines:
        input:
            fast_tricks=expand(TRICKS, engine=DEFAULT_ENGINE, shard=SOLVED_SHARDS),
            exact_tricks=expand(TRICKS, engine=EXACT_ENGINE, shard=SOLVED_SHARDS),
            fast_contracts=expand(CONTRACTS, engine=DEFAULT_ENGINE, shard=SOLVED_SHARDS),
            exact_contracts=expand(CONTRACTS, engine=EXACT_ENGINE, shard=SOLVED_SHARDS),
        output:
            tables=ENGINE_TABLES,
        params:
            **step("methods.steps.engines.compare_engines", *SAMPLED, "auction.bidding"),
        log:
            ".oddtrick/logs/compare_engines.log",
        resources:
            **needs(mem_mb=2000, seconds=1.5),
        message:
            "Comparing the engines"
        run:
            run_step(params, input, output, log)


rule draw_methods_page:
    input:
        tables=ENGINE_TABLES + DEAL_TABLES,
    output:
        page=directory(".oddtrick/pages/methods"),
    params:
        **step("methods.steps.page.draw_page", origin=plan.source.about),
    log:
        ".oddtrick/logs/draw_methods_page.log",
    resources:
        **needs(mem_mb=1000, seconds=5),
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
