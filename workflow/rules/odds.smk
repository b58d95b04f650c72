"""Contract odds."""

from oddtrick.pipeline.naming import name_tables
from oddtrick.studies.odds import schemas

FIXED_ODDS = name_tables(schemas.FIXED_ODDS | schemas.ATLAS)
WORKED_ODDS = name_tables(schemas.WORKED_ODDS)
PLAYED_ODDS = name_tables(schemas.PLAYED_ODDS)

TABLES += FIXED_ODDS + WORKED_ODDS + PLAYED_ODDS


rule tabulate_odds:
    input:
        RECORDS,
    output:
        tables=FIXED_ODDS,
    params:
        **step("odds.steps.tables.tabulate_odds", "seed", "odds.atlas_size"),
    log:
        ".oddtrick/logs/tabulate_odds.log",
    resources:
        **needs(mem_mb=1000, seconds=0.6, kilobytes=300),
    priority: 6
    message:
        "Working out suit splits"
    run:
        run_step(params, input, output, log)


rule work_odds_problems:
    input:
        RECORDS,
    output:
        tables=WORKED_ODDS,
    params:
        **step("odds.steps.tables.work_problems", "seed", "odds.contracts", "odds.suits"),
    log:
        ".oddtrick/logs/work_odds_problems.log",
    resources:
        **needs(mem_mb=2000, seconds=0.6),
    priority: 6
    message:
        "Working the odds problems"
    run:
        run_step(params, input, output, log)


rule play_odds_hands:
    input:
        RECORDS,
    output:
        tables=PLAYED_ODDS,
    params:
        **step("odds.steps.playing.play_hands", "seed", "odds.hands", "odds.layouts"),
    log:
        ".oddtrick/logs/play_odds_hands.log",
    resources:
        **needs(mem_mb=1500, seconds=1 + 0.015 * settings.odds.layouts * len(settings.odds.hands)),
    priority: 6
    message:
        "Playing out the odds problems"
    run:
        run_step(params, input, output, log)


rule draw_odds_page:
    input:
        tables=FIXED_ODDS + WORKED_ODDS + PLAYED_ODDS,
    output:
        page=directory(".oddtrick/pages/odds"),
    params:
        **step("odds.steps.page.draw_page"),
    log:
        ".oddtrick/logs/draw_odds_page.log",
    resources:
        **needs(mem_mb=1000, seconds=5),
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
