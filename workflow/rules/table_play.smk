"""Playing the contracts that were bid with the hands hidden, and its section of the auction page."""

from oddtrick.engines.registry import TABLE_ENGINE
from oddtrick.engines.table import SECONDS_PER_CONTRACT
from oddtrick.pipeline.naming import name_tables, split_shards
from oddtrick.studies.scorecard.aims import AIMS
from oddtrick.studies.table_play import schemas
from oddtrick.studies.table_play.settings import AUTO_DEALS
from oddtrick.studies.table_play.shipped import count_shipped_deals

PLAYS = "data/plays/part-{shard}.parquet"
PLAY_BATCH = ".oddtrick/play-batches/{shard}-{batch}.parquet"

IS_PLAIN = not (settings.deals.files or settings.deals.cards or settings.deals.conditions)
SHIPPED_DEALS = count_shipped_deals(settings.seed, settings.auction.bidding) if IS_PLAIN else 0
# With these in the plan, the auction study's rule scores the table engine's contracts like any other's.
PLAY_SHARDS = plan.shards[TABLE_ENGINE] = split_shards(
    0, settings.table_play.count_deals(plan.source.count, SHIPPED_DEALS), settings.deals.shard_size
)
UNSHIPPED = {shard: range(max(deals.start, SHIPPED_DEALS), deals.stop) for shard, deals in PLAY_SHARDS.items()}
# A shard's own job plays a few contracts itself. More are shared out among the cores.
PLAY_BATCHES = {
    shard: split_shards(deals.start, deals.stop, AUTO_DEALS) if len(deals) > AUTO_DEALS else {}
    for shard, deals in UNSHIPPED.items()
}
PLAY_TABLES = name_tables(schemas.TABLES) if PLAY_SHARDS else []

DATA += [file for pattern in (PLAYS, CONTRACTS, SCORES) for file in plan.name_files(pattern, [TABLE_ENGINE])]
WORK += [PLAY_BATCH.format(shard=shard, batch=batch) for shard in PLAY_SHARDS for batch in PLAY_BATCHES[shard]]
TABLES += PLAY_TABLES


rule play_batch:
    input:
        deals=DEALS,
    output:
        batch=PLAY_BATCH,
    params:
        **step(
            "table_play.steps.playing.play_batch",
            "auction.bidding",
            span=lambda job: PLAY_BATCHES[job.shard][job.batch],
        ),
    log:
        ".oddtrick/logs/play_batch-{shard}-{batch}.log",
    resources:
        **needs(
            mem_mb=1000,
            seconds=1,
            rows=lambda job: len(PLAY_BATCHES[job.shard][job.batch]),
            row_seconds=SECONDS_PER_CONTRACT,
            row_bytes=120,
        ),
    message:
        "Playing with the hands hidden"
    run:
        run_step(params, input, output, log)


rule gather_plays:
    input:
        deals=DEALS,
        batches=lambda job: expand(PLAY_BATCH, shard=job.shard, batch=PLAY_BATCHES[job.shard]),
    output:
        plays=PLAYS,
    params:
        **step(
            "table_play.steps.playing.gather_plays",
            *DEALT,
            "auction.bidding",
            span=lambda job: PLAY_SHARDS[job.shard],
        ),
    log:
        ".oddtrick/logs/gather_plays-{shard}.log",
    resources:
        **needs(
            mem_mb=1000,
            seconds=lambda job: 0.5 + SECONDS_PER_CONTRACT * (0 if PLAY_BATCHES[job.shard] else len(UNSHIPPED[job.shard])),
            rows=lambda job: len(PLAY_SHARDS[job.shard]),
            row_bytes=60,
        ),
    priority: 6
    message:
        "Gathering the plays"
    run:
        run_step(params, input, output, log)


rule list_played_contracts:
    input:
        deals=DEALS,
        tricks=PLAYS,
    output:
        contracts=CONTRACTS.replace("{engine}", TABLE_ENGINE),
    params:
        **step("auction.steps.bidding.bid_contracts", *DEALT, "auction.bidding"),
    log:
        ".oddtrick/logs/list_played_contracts-{shard}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.6, rows=lambda job: len(PLAY_SHARDS[job.shard]), row_bytes=4),
    message:
        "Bidding"
    run:
        run_step(params, input, output, log)


ruleorder: list_played_contracts > bid_contracts


if PLAY_SHARDS:

    rule compare_plays:
        input:
            on_view=expand(CONTRACTS, engine=DEFAULT_ENGINE, shard=PLAY_SHARDS),
            hidden=expand(CONTRACTS, engine=TABLE_ENGINE, shard=PLAY_SHARDS),
        output:
            tables=PLAY_TABLES,
        params:
            **step(
                "table_play.steps.tables.compare_plays",
                *SAMPLED,
                "table_play",
                "auction.bidding",
                "auction.schemes",
                "auction.baseline",
                aims={measure: (aim.low, aim.high) for measure, aim in AIMS.items()},
            ),
        log:
            ".oddtrick/logs/compare_plays.log",
        resources:
            **needs(mem_mb=1000, seconds=1),
        message:
            "Comparing the plays"
        run:
            run_step(params, input, output, log)


rule draw_table_play:
    input:
        RECORDS,
        tables=PLAY_TABLES,
    output:
        page=directory(".oddtrick/pages/table_play"),
    params:
        **step("table_play.steps.page.draw_page", "auction.schemes", "auction.baseline"),
    log:
        ".oddtrick/logs/draw_table_play.log",
    resources:
        **needs(mem_mb=1000, seconds=1.5),
    priority: 5
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
