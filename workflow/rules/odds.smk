"""Contract odds."""

FIXED_ODDS = expand(
    "tables/{name}.parquet",
    name=["splits", "splits_by_vacant_places", "hand_patterns", "hand_hcp", "article_odds", "napkin_rules"],
)
WORKED_ODDS = expand("tables/contract_{name}.parquet", name=["odds", "steps"]) + expand(
    "tables/suit_{name}.parquet", name=["problems", "targets", "lines", "layouts", "lines_by_vacant_places"]
)
ATLAS = "tables/suit_atlas.parquet"
ODDS_TABLES = [*FIXED_ODDS, *WORKED_ODDS, ATLAS]

TABLES += ODDS_TABLES
PAGES += ["odds"]


rule tabulate_odds:
    output:
        tables=FIXED_ODDS,
    params:
        **step("odds.tabulate_odds"),
    log:
        ".oddtrick/logs/tabulate_odds.log",
    message:
        "Working out suit splits"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


rule work_odds_problems:
    output:
        tables=WORKED_ODDS,
    params:
        **step("odds.work_problems", contracts=settings.odds.contracts, suits=settings.odds.suits),
    log:
        ".oddtrick/logs/work_odds_problems.log",
    message:
        "Working the odds problems"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


rule build_suit_atlas:
    output:
        atlas=ATLAS,
    params:
        **step("odds_atlas.build_atlas", size=settings.odds.atlas_size),
    log:
        ".oddtrick/logs/build_suit_atlas.log",
    message:
        "Solving the atlas of suit combinations"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


rule draw_odds_page:
    input:
        tables=ODDS_TABLES,
    output:
        page=directory(".oddtrick/pages/odds"),
    params:
        **step("odds_page.draw_page"),
    log:
        ".oddtrick/logs/draw_odds_page.log",
    message:
        "Drawing the odds page"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP
