"""The whole game of Oh Hell, which shares nothing with bridge but the seed."""

from oddtrick.pipeline.naming import name_tables, split_shards
from oddtrick.studies.oh_hell import schemas
from oddtrick.studies.oh_hell.shipped import count_shipped_games

OH_HELL_GAMES = "data/oh_hell/{shard}.parquet"
OH_HELL_TRIALS = ".oddtrick/counts/oh_hell-{shard}.parquet"
OH_HELL_KEYS = "seed", "oh_hell.rules", "oh_hell.scorings"
OH_HELL_SPANS = split_shards(0, settings.oh_hell.games, 2000)
SHIPPED_TRIALS = count_shipped_games(settings.oh_hell.rules, settings.oh_hell.scorings, settings.seed)
TRIAL_SPANS = split_shards(SHIPPED_TRIALS, settings.oh_hell.games, 500)
CARDS_IN_A_GAME = settings.oh_hell.rules.players * sum(settings.oh_hell.rules.rounds)
OH_HELL_TABLES = name_tables(schemas.TABLES)

DATA += expand(OH_HELL_GAMES, shard=OH_HELL_SPANS)
WORK += expand(OH_HELL_TRIALS, shard=TRIAL_SPANS)
TABLES += OH_HELL_TABLES


rule play_oh_hell:
    input:
        RECORDS,
    output:
        games=OH_HELL_GAMES,
    params:
        **step("oh_hell.steps.playing.write_games", *OH_HELL_KEYS, span=lambda job: OH_HELL_SPANS[job.shard]),
    log:
        ".oddtrick/logs/play_oh_hell-{shard}.log",
    resources:
        **needs(
            mem_mb=1000,
            seconds=0.5,
            rows=lambda job: CARDS_IN_A_GAME * len(OH_HELL_SPANS[job.shard]),
            row_seconds=6e-6,
            row_bytes=4,
        ),
    priority: 6
    message:
        "Studying Oh Hell"
    run:
        run_step(params, input, output, log)


rule play_oh_hell_trials:
    input:
        RECORDS,
    output:
        trials=OH_HELL_TRIALS,
    params:
        **step("oh_hell.steps.playing.write_trials", *OH_HELL_KEYS, span=lambda job: TRIAL_SPANS[job.shard]),
    log:
        ".oddtrick/logs/play_oh_hell_trials-{shard}.log",
    resources:
        **needs(
            mem_mb=1000,
            seconds=2,
            rows=lambda job: CARDS_IN_A_GAME * len(TRIAL_SPANS[job.shard]),
            row_seconds=8e-6 * (3 + len(settings.oh_hell.scorings)),
            row_bytes=1.5,
        ),
    priority: 6
    message:
        "Studying Oh Hell"
    run:
        run_step(params, input, output, log)


rule tabulate_oh_hell:
    input:
        RECORDS,
        trials=expand(OH_HELL_TRIALS, shard=TRIAL_SPANS),
    output:
        tables=OH_HELL_TABLES,
    params:
        **step("oh_hell.steps.tables.tabulate_oh_hell", *OH_HELL_KEYS, "oh_hell.games"),
    log:
        ".oddtrick/logs/tabulate_oh_hell.log",
    resources:
        **needs(mem_mb=4000, seconds=0.5, rows=lambda job: settings.oh_hell.games, row_seconds=2e-4),
    priority: 6
    message:
        "Studying Oh Hell"
    run:
        run_step(params, input, output, log)


rule draw_oh_hell_pages:
    input:
        tables=OH_HELL_TABLES,
    output:
        page=directory(".oddtrick/pages/oh-hell"),
        cards=directory(".oddtrick/pages/oh-hell-card"),
    params:
        **step(
            "oh_hell.steps.page.draw_pages",
            "oh_hell.rules",
            "oh_hell.scorings",
            games=max(settings.oh_hell.games, SHIPPED_TRIALS),
        ),
    log:
        ".oddtrick/logs/draw_oh_hell_pages.log",
    resources:
        **needs(mem_mb=1000, seconds=2.5),
    message:
        "Studying Oh Hell"
    run:
        run_step(params, input, output, log)
