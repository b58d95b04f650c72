"""Bidding and scoring, and the statistics, the audit and the page of the auction study."""

from oddtrick.bridge.rubber import SITTING
from oddtrick.engines.registry import DEFAULT_ENGINE
from oddtrick.pipeline.naming import name_tables
from oddtrick.studies.auction import schemas
from oddtrick.studies.auction.settings import AuctionSettings

CONTRACTS = "data/contracts/{engine}-{shard}.parquet"
SCORES = "data/scores/{engine}-{shard}.parquet"
HAS_RUBBERS, COUNTS_HONOURS = settings.auction.has_rubbers, settings.auction.counts_honours
HAS_PLAIN_SCHEMES = settings.auction.is_plain

DATA += plan.name_files(CONTRACTS) + plan.name_files(SCORES)


rule bid_contracts:
    input:
        deals=DEALS,
        tricks=TRICKS,
    output:
        contracts=CONTRACTS,
    params:
        **step("auction.steps.bidding.bid_contracts", *DEALT, "auction.bidding"),
    log:
        ".oddtrick/logs/bid_contracts-{engine}-{shard}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.6, rows=plan.count_deals, row_seconds=1e-5, row_bytes=4),
    message:
        "Bidding"
    run:
        run_step(params, input, output, log)


rule score_contracts:
    input:
        contracts=CONTRACTS,
        deals=[DEALS] * COUNTS_HONOURS,
        earlier=lambda job: plan.name_earlier(CONTRACTS, job, SITTING) if HAS_RUBBERS else [],
    output:
        scores=SCORES,
    params:
        **step("auction.steps.scoring.score_contracts", *DEALT, "auction.bidding", "auction.schemes"),
    log:
        ".oddtrick/logs/score_contracts-{engine}-{shard}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.5, rows=plan.count_deals, row_bytes=4.6 * len(settings.auction.schemes)),
    priority: 6
    message:
        "Scoring"
    run:
        run_step(params, input, output, log)


COUNTS = ".oddtrick/counts/{rules}-{engine}-{shard}.parquet"

# The paper's claims are always judged on its own rules, so a config that bids otherwise is counted twice.
# So is one whose schemes see more than the result.
PAPER = AuctionSettings()
BIDS_AS_PAPER = (settings.auction.bidding, settings.auction.aggressive) == (PAPER.bidding, PAPER.aggressive)
RULES = {"paper": PAPER, "config": settings.auction}
PAPER_COUNTS = plan.name_files(COUNTS.replace("{rules}", "paper"))
CONFIG_COUNTS = PAPER_COUNTS if BIDS_AS_PAPER and HAS_PLAIN_SCHEMES else plan.name_files(COUNTS.replace("{rules}", "config"))

AUCTION_KEYS = [f"auction.{key}" for key in AuctionSettings.model_fields]
AUCTION_TABLES = name_tables(schemas.AUCTION_TABLES)
CLAIM_TABLES = name_tables(schemas.CLAIM_TABLES)
EXAMPLE_SHARDS = 2  # the page takes its example deal from the first shards

WORK += PAPER_COUNTS + CONFIG_COUNTS
TABLES += AUCTION_TABLES + CLAIM_TABLES


rule count_results:
    input:
        deals=DEALS,
        tricks=TRICKS,
    output:
        counts=COUNTS,
    params:
        **step(
            "auction.steps.counting.count_results",
            bidding=lambda job: RULES[job.rules].bidding,
            aggressive=lambda job: RULES[job.rules].aggressive,
            is_detailed=lambda job: job.rules == "config" and not HAS_PLAIN_SCHEMES,
        ),
    log:
        ".oddtrick/logs/count_results-{rules}-{engine}-{shard}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.7, rows=plan.count_deals, row_seconds=2.4e-5, kilobytes=45),
    priority: 6
    wildcard_constraints:
        rules="paper|config",
    message:
        "Counting results"
    run:
        run_step(params, input, output, log)


rule compare_schemes:
    input:
        counts=CONFIG_COUNTS,
    output:
        tables=AUCTION_TABLES,
    params:
        **step("auction.steps.tables.compare_schemes", *SAMPLED, *AUCTION_KEYS),
    log:
        ".oddtrick/logs/compare_schemes.log",
    resources:
        **needs(mem_mb=1000, seconds=2.5, rows=plan.count_deals, row_seconds=2e-7, kilobytes=300),
    priority: 6
    message:
        "Comparing the schemes"
    run:
        run_step(params, input, output, log)


rule judge_claims:
    input:
        counts=PAPER_COUNTS,
        solved=[".oddtrick/equilibria/claims.parquet"] if settings.equilibrium.judges_claims else [],
    output:
        tables=CLAIM_TABLES,
    params:
        **step(
            "auction.steps.tables.judge_claims",
            *SAMPLED,
            "auction.bidding.hcp",
            "auction.bidding.no_trump",
            "equilibrium",
        ),
    log:
        ".oddtrick/logs/judge_claims.log",
    resources:
        **needs(mem_mb=1000, seconds=2.5, rows=plan.count_deals, row_seconds=2e-7),
    priority: 6
    message:
        "Checking the paper's claims"
    run:
        run_step(params, input, output, log)


rule draw_auction_page:
    input:
        tables=lambda job: AUCTION_TABLES + CLAIM_TABLES + REPEATED_TABLES,
        deals=plan.name_files(DEALS, [DEFAULT_ENGINE])[:EXAMPLE_SHARDS],
        contracts=plan.name_files(CONTRACTS, [DEFAULT_ENGINE])[:EXAMPLE_SHARDS],
    output:
        page=directory(".oddtrick/pages/auction"),
    params:
        **step(
            "auction.steps.page.draw_page",
            "auction.schemes",
            "auction.bidding",
            "auction.aggressive",
            "auction.score_bands",
            has_papers_rules=BIDS_AS_PAPER and settings.auction.pays_as(PAPER),
            origin=plan.source.about,
        ),
    log:
        ".oddtrick/logs/draw_auction_page.log",
    resources:
        **needs(mem_mb=1000, seconds=6 + 2 * len(settings.auction.schemes)),
    priority: 5
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)


rule write_score_calculator:
    input:
        RECORDS,
    output:
        page=directory(".oddtrick/pages/score"),
    params:
        **step("auction.steps.calculator.write_calculator", "auction.schemes"),
    log:
        ".oddtrick/logs/write_score_calculator.log",
    resources:
        **needs(mem_mb=1000, seconds=1),
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
