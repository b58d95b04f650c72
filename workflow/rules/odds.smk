"""Contract odds."""

ODDS_TABLES = ["tables/splits.parquet"]

TABLES += ODDS_TABLES
PAGES += ["odds"]


rule tabulate_odds:
    output:
        tables=ODDS_TABLES,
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
