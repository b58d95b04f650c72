"""How close the fast engine comes to double dummy, and the page of methods."""

SOLVED_SHARDS = list(plan.shards[DOUBLE_DUMMY])
ENGINE_TABLES = expand(
    "tables/{name}.parquet", name=["engine_accuracy", "engine_errors", "make_rates"] if SOLVED_SHARDS else []
)

TABLES += ENGINE_TABLES
PAGES += ["methods"]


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
        tables=ENGINE_TABLES,
    output:
        page=directory(".oddtrick/pages/methods"),
    params:
        **step("methods_page.draw_page", seed=settings.seed, deals=settings.deals.count),
    log:
        ".oddtrick/logs/draw_methods_page.log",
    message:
        "Drawing the methods page"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP
