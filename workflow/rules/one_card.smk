"""The one-card round, which shares nothing with bridge but the seed."""

from oddtrick.pipeline.naming import name_tables, split_shards
from oddtrick.studies.one_card import schemas

ROUNDS = "data/one_card/players-{players}-{shard}.parquet"
ROUND_COUNTS = {
    name: f".oddtrick/counts/{name}-{{players}}-{{shard}}.parquet" for name in ("pairs", "trumps", "scores")
}
ROUND_SPANS = split_shards(0, settings.one_card.rounds, 250_000)
ROUND_SHARDS = {"players": settings.one_card.players, "shard": list(ROUND_SPANS)}
ONE_CARD_TABLES = name_tables(schemas.TABLES)

DATA += expand(ROUNDS, **ROUND_SHARDS)
WORK += expand(list(ROUND_COUNTS.values()), **ROUND_SHARDS)
TABLES += ONE_CARD_TABLES


rule play_rounds:
    input:
        RECORDS,
    output:
        **ROUND_COUNTS,
        rounds=ROUNDS,
    params:
        **step(
            "one_card.steps.rounds.play_rounds",
            "seed",
            "one_card.rules",
            players=lambda job: int(job.players),
            span=lambda job: ROUND_SPANS[job.shard],
        ),
    log:
        ".oddtrick/logs/play_rounds-{players}-{shard}.log",
    resources:
        **needs(
            mem_mb=1000,
            seconds=1.2,
            rows=lambda job: int(job.players) * len(ROUND_SPANS[job.shard]),
            row_seconds=5e-7,
            row_bytes=3.5,
        ),
    priority: 6
    wildcard_constraints:
        players=r"\d",
    message:
        "Playing one-card rounds"
    run:
        run_step(params, input, output, log)


rule tabulate_one_card:
    input:
        **{name: expand(pattern, **ROUND_SHARDS) for name, pattern in ROUND_COUNTS.items()},
    output:
        tables=ONE_CARD_TABLES,
    params:
        **step(
            "one_card.steps.tables.tabulate_one_card",
            "seed",
            "one_card.players",
            "one_card.rounds",
            "one_card.rules",
        ),
    log:
        ".oddtrick/logs/tabulate_one_card.log",
    resources:
        **needs(mem_mb=2000, seconds=6),
    priority: 6
    message:
        "Solving the one-card round"
    run:
        run_step(params, input, output, log)


rule draw_one_card_pages:
    input:
        tables=ONE_CARD_TABLES,
        rounds=expand(ROUNDS, **ROUND_SHARDS)[0],
    output:
        page=directory(".oddtrick/pages/one-card"),
        cards=directory(".oddtrick/pages/bid-cards"),
        tool=directory(".oddtrick/pages/one-card-bid"),
    params:
        **step("one_card.steps.page.draw_pages", "one_card.rules", players=settings.one_card.players[0]),
    log:
        ".oddtrick/logs/draw_one_card_pages.log",
    resources:
        **needs(mem_mb=1000, seconds=7),
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
