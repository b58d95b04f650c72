"""Whether the deals look random, how close the fast engine is to double dummy, and the page of both."""

SOLVED_SHARDS = list(plan.shards[DOUBLE_DUMMY])
ENGINE_TABLES = expand(
    "tables/{name}.parquet", name=["engine_accuracy", "engine_errors", "make_rates"] if SOLVED_SHARDS else []
)
DEAL_TABLES = ["tables/deal_features.parquet", "tables/deal_checks.parquet"]

TABLES += ENGINE_TABLES + DEAL_TABLES
PAGES += ["methods"]


rule check_deals:
    input:
        deals=plan.name_files(DEALS, [FAST]),
    output:
        tables=DEAL_TABLES,
    params:
        **step("randomness.check_deals"),
    log:
        ".oddtrick/logs/check_deals.log",
    message:
        "Checking the deals"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


if SOLVED_SHARDS:

    rule compare_engines:
        input:
            fast_tricks=expand(TRICKS, engine=FAST, shard=SOLVED_SHARDS),
            exact_tricks=expand(TRICKS, engine=DOUBLE_DUMMY, shard=SOLVED_SHARDS),
            fast_contracts=expand(CONTRACTS, engine=FAST, shard=SOLVED_SHARDS),
            exact_contracts=expand(CONTRACTS, engine=DOUBLE_DUMMY, shard=SOLVED_SHARDS),
        output:
            tables=ENGINE_TABLES,
        params:
            **step("engines.compare_engines"),
        log:
            ".oddtrick/logs/compare_engines.log",
        message:
            "Comparing the engines"
        conda:
            ENVIRONMENT
        shell:
            RUN_STEP


rule draw_methods_page:
    input:
        tables=ENGINE_TABLES + DEAL_TABLES,
    output:
        page=directory(".oddtrick/pages/methods"),
    params:
        **step("methods_page.draw_page", origin=plan.source.about),
    log:
        ".oddtrick/logs/draw_methods_page.log",
    message:
        "Drawing the methods page"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP
