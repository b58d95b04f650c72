"""Adapting the trained bidders, measuring them, and their pages."""


include: "self_play_files.smk"


if IS_TRAINED:
    DATA += name_first(SELF_PLAY_CONTRACTS, BID_DEALS, plan.shards) + name_first(SELF_PLAY_SCORES, BID_DEALS, plan.shards)
    TABLES += SELF_PLAY_TABLES + REPEATED_TABLES
    WORK += [ALL_CONTRACTS, *name_adapted(KEYS, count_seeds), *name_surveys([*SURVEY_PARTS, "challenges", "small-game"])]


rule adapt_bidder:
    input:
        RECORDS,
    output:
        bidder=BIDDER,
    params:
        **step(
            "self_play.steps.training.adapt_bidder",
            margins=list_margins,
            effort=EFFORT,
            training_seed=lambda job: int(job.seed),
        ),
    log:
        ".oddtrick/logs/adapt_bidder-{key}-{seed}.log",
    resources:
        **needs(mem_mb=1000, seconds=SECONDS[EFFORT].adapting),
    priority: 10
    message:
        "Training a bidder"
    run:
        run_step(params, input, output, log)


rule bid_self_play:
    input:
        deals=DEALS,
        tricks=TRICKS,
        adapted=name_adapted(NAME_BY_KEY),
        held=lambda job: [] if job.engine == DEFAULT_ENGINE else [SELF_PLAY_CONTRACTS.format(engine=DEFAULT_ENGINE, shard=job.shard)],
        earlier=lambda job: plan.name_earlier(SELF_PLAY_CONTRACTS, job, SITTING) if HAS_RUBBERS else [],
    output:
        contracts=SELF_PLAY_CONTRACTS,
        scores=SELF_PLAY_SCORES,
    params:
        **step(
            "self_play.steps.bidding.bid_shard",
            *DEALT,
            "auction.schemes",
            "auction.bidding.first_speaker",
            "auction.bidding.dealer_must_bid",
            "self_play.effort",
            count=count_bid,
        ),
    log:
        ".oddtrick/logs/bid_self_play-{engine}-{shard}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.3, rows=count_bid, row_seconds=4e-5 * len(KEYS), row_bytes=12 * len(KEYS)),
    priority: 7
    message:
        "Bidding with trained bidders"
    run:
        run_step(params, input, output, log)


rule challenge_bidder:
    input:
        deals=name_first(DEALS, BID_DEALS),
        tricks=name_first(TRICKS, BID_DEALS),
        adapted=lambda job: name_adapted([job.key]),
    output:
        challenges=SURVEY.replace("{part}", "challenges"),
    params:
        **step("self_play.steps.challenging.challenge_bidder", "seed", margins=list_margins, count=BID_DEALS, effort=EFFORT),
    log:
        ".oddtrick/logs/challenge_bidder-{key}.log",
    resources:
        **needs(mem_mb=2000, seconds=SECONDS[EFFORT].challenging),
    priority: 9
    message:
        "Testing the trained bidders"
    run:
        run_step(params, input, output, log)


rule survey_bidders:
    input:
        deals=name_first(DEALS, CHECKED),
        tricks=name_first(TRICKS, CHECKED),
        adapted=lambda job: name_adapted([job.key], count_seeds),
    output:
        **{part: SURVEY.replace("{part}", part) for part in SURVEY_PARTS},
    params:
        **step(
            "self_play.steps.surveying.survey_bidders",
            "seed",
            "auction.bidding",
            margins=list_margins,
            seeds=lambda job: count_seeds(job.key),
            count=CHECKED,
            sample=CHECKED_DEALS[EFFORT],
        ),
    log:
        ".oddtrick/logs/survey_bidders-{key}.log",
    resources:
        **needs(mem_mb=2000, seconds=0.3, rows=lambda job: CHECKED_DEALS[EFFORT], row_seconds=4e-4),
    priority: 8
    message:
        "Testing the trained bidders"
    run:
        run_step(params, input, output, log)


rule play_small_game:
    input:
        deals=name_first(DEALS, CHECKED),
        tricks=name_first(TRICKS, CHECKED),
        adapted=lambda job: name_adapted([job.key]),
        profile=lambda job: SOLVE.format(part="profile", game=f"{TABLE_OF[NAME_BY_KEY[job.key]]}-margin", run=0),
    output:
        matches=SURVEY.replace("{part}", "small-game"),
    params:
        **step(
            "equilibrium.steps.matches.play_small_game",
            "seed",
            "auction.bidding",
            "equilibrium.game",
            margins=list_margins,
            count=CHECKED,
        ),
    log:
        ".oddtrick/logs/play_small_game-{key}.log",
    resources:
        **needs(mem_mb=2000, seconds=0.7, rows=lambda job: CHECKED, row_seconds=1e-4),
    priority: 7
    message:
        "Testing the trained bidders"
    run:
        run_step(params, input, output, log)


rule tabulate_bidders:
    input:
        **{part: name_surveys(part) for part in (*SURVEY_PARTS, "challenges")},
        small_game=name_surveys("small-game") if HAS_SMALL_GAME else [],
        deals=name_first(DEALS, BID_DEALS * COUNTS_HONOURS),
        dataset=name_first(SELF_PLAY_CONTRACTS, BID_DEALS, plan.shards),
    output:
        tables=name_tables(schemas.TABLES),
        all_contracts=ALL_CONTRACTS,
    params:
        **step(
            "self_play.steps.tables.tabulate_bidders",
            *SELF_PLAY_KEYS,
            "auction.baseline",
            "equilibrium",
            baseline=settings.auction.baseline_scheme,
        ),
    log:
        ".oddtrick/logs/tabulate_bidders.log",
    resources:
        **needs(mem_mb=2000, seconds=0.5, rows=lambda job: BID_DEALS * len(KEYS), row_seconds=1e-5),
    priority: 7
    message:
        "Comparing the trained bidders"
    run:
        run_step(params, input, output, log)


rule compare_self_play:
    input:
        contracts=ALL_CONTRACTS,
    output:
        tables=name_tables(REPEATED_SCHEMAS),
    params:
        **step("auction.steps.tables.compare_self_play", *SELF_PLAY_KEYS, "auction.baseline", "auction.score_bands"),
    log:
        ".oddtrick/logs/compare_self_play.log",
    resources:
        **needs(mem_mb=2000, seconds=1.5, rows=lambda job: BID_DEALS * len(KEYS), row_seconds=1e-5),
    priority: 6
    message:
        "Comparing the schemes with trained bidders"
    run:
        run_step(params, input, output, log)


rule draw_self_play_page:
    input:
        RECORDS,
        tables=SELF_PLAY_TABLES,
        deals=name_first(DEALS, IS_TRAINED),
        contracts=name_first(SELF_PLAY_CONTRACTS, IS_TRAINED),
    output:
        page=directory(".oddtrick/pages/self-play"),
    params:
        **step("self_play.steps.page.draw_page", "auction.schemes", "auction.bidding.dealer_must_bid"),
    log:
        ".oddtrick/logs/draw_self_play_page.log",
    resources:
        **needs(mem_mb=1000, seconds=1 + 0.3 * len(KEYS)),
    priority: 5
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
