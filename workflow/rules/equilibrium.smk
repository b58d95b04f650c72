"""Equilibrium bidding."""

from oddtrick.bridge.payoffs import normalise_payoffs, pay_outcomes
from oddtrick.pipeline.naming import name_tables
from oddtrick.solvers.names import REGRET_MATCHING
from oddtrick.studies.equilibrium import schemas
from oddtrick.studies.equilibrium.settings import EXAMPLE_DEALS


include: "equilibrium_files.smk"


EQUILIBRIUM = settings.equilibrium
HAND_COUNTS = ".oddtrick/equilibria/counts/{engine}.parquet"
SOLVED_CLAIMS = ".oddtrick/equilibria/claims.parquet"

TABLE_OF = name_payoffs(settings.auction)
# The paper's claims are judged on its own schemes and objective, whatever the config has.
PAPER_TABLE_OF = name_payoffs(Config().auction)
STARTS = list(range(EQUILIBRIUM.starts))
RUNS = STARTS + (["paper"] if EQUILIBRIUM.paper_iterations and EQUILIBRIUM.solver != REGRET_MATCHING else [])
HALF_SAMPLES = name_solves(PAPER_TABLE_OF, ["points"], ["more"], "half_samples")
ALL_HAND_COUNTS = [HAND_COUNTS.format(engine=engine) for engine in (DEFAULT_ENGINE, EXACT_ENGINE) if plan.shards[engine]]
GAME = {
    "game": EQUILIBRIUM.game,
    "points": lambda job: pay_outcomes(SCHEME_BY_TABLE[job.table]).tolist(),
}
SOLVING = {
    "payoffs": lambda job: normalise_payoffs(SCHEME_BY_TABLE[job.table], job.objective),
    "target_percent": EQUILIBRIUM.target_percent,
    "seed": settings.seed,
}
EXAMPLE_SHARDS = [
    shard for shard, deals in plan.shards[DEFAULT_ENGINE].items() if EQUILIBRIUM.enabled and deals.start < EXAMPLE_DEALS
]
PARTS = ("profile", "checks", "measures", "strategies", "results")
EQUILIBRIUM_TABLES = name_tables(schemas.TABLES)

if EQUILIBRIUM.enabled:
    TABLES += EQUILIBRIUM_TABLES
    WORK += sum(name_solves(TABLE_OF, EQUILIBRIUM.objectives, RUNS, *PARTS).values(), ALL_HAND_COUNTS)
if EQUILIBRIUM.judges_claims:
    WORK += sum((name_solves(PAPER_TABLE_OF, ["points"], STARTS, *PARTS) | HALF_SAMPLES).values(), [SOLVED_CLAIMS])


rule count_hand_types:
    input:
        deals=lambda job: plan.name_files(DEALS, [job.engine]),
        tricks=lambda job: plan.name_files(TRICKS, [job.engine]),
    output:
        counts=HAND_COUNTS,
    params:
        **step(
            "equilibrium.steps.counting.count_hand_types",
            "equilibrium.game.types",
            "auction.bidding.hcp",
            "auction.bidding.no_trump",
        ),
    log:
        ".oddtrick/logs/count_hand_types-{engine}.log",
    resources:
        **needs(mem_mb=2000, seconds=1.3, rows=plan.count_deals, row_seconds=8e-6, kilobytes=1000),
    priority: 9
    message:
        "Counting hand types"
    run:
        run_step(params, input, output, log)


rule solve_game:
    input:
        counts=HAND_COUNTS.format(engine=DEFAULT_ENGINE),
    output:
        profile=name_part("profile"),
        checks=name_part("checks"),
    params:
        **step(
            "equilibrium.steps.solving.solve_game",
            **GAME,
            **SOLVING,
            dealer_must_bid=lambda job: MUST_BID_BY_TABLE[job.table],
            solver=lambda job: REGRET_MATCHING if job.run == "paper" else EQUILIBRIUM.solver,
            iterations=lambda job: EQUILIBRIUM.paper_iterations if job.run == "paper" else EQUILIBRIUM.iterations,
            start=lambda job: 0 if job.run == "paper" else int(job.run),
        ),
    log:
        ".oddtrick/logs/solve_game-{table}-{objective}-{run}.log",
    resources:
        **needs(mem_mb=2000, seconds=1, rows=lambda job: EQUILIBRIUM.game.size, row_seconds=4e-6, row_bytes=1.3),
    priority: 8
    message:
        "Solving the auction"
    run:
        run_step(params, input, output, log)


rule evaluate_profile:
    input:
        counts=ALL_HAND_COUNTS,
        profile=name_part("profile"),
    output:
        measures=name_part("measures"),
        strategies=name_part("strategies"),
        results=name_part("results"),
    params:
        **step(
            "equilibrium.steps.evaluating.evaluate_profile",
            **GAME,
            dealer_must_bid=lambda job: MUST_BID_BY_TABLE[job.table],
            payoffs=lambda job: pay_outcomes(SCHEME_BY_TABLE[job.table], job.objective).tolist(),
        ),
    log:
        ".oddtrick/logs/evaluate_profile-{table}-{objective}-{run}.log",
    resources:
        **needs(mem_mb=2000, seconds=1.5, rows=lambda job: EQUILIBRIUM.game.size, row_seconds=1.5e-6),
    priority: 7
    message:
        "Testing the strategies on other deals"
    run:
        run_step(params, input, output, log)


rule solve_half_samples:
    input:
        counts=ALL_HAND_COUNTS,
    output:
        measures=name_part("half_samples"),
    params:
        **step(
            "equilibrium.steps.half_samples.solve_half_samples",
            **GAME,
            **SOLVING,
            solver=EQUILIBRIUM.solver,
            iterations=EQUILIBRIUM.iterations,
            first_start=EQUILIBRIUM.starts,
        ),
    log:
        ".oddtrick/logs/solve_half_samples-{table}-{objective}-{run}.log",
    resources:
        **needs(mem_mb=2000, seconds=1.5, rows=lambda job: EQUILIBRIUM.game.size, row_seconds=9e-6),
    priority: 8
    message:
        "Looking for other equilibria"
    run:
        run_step(params, input, output, log)


rule tabulate_equilibria:
    input:
        **name_solves(TABLE_OF, EQUILIBRIUM.objectives, RUNS, "checks"),
        **name_solves(TABLE_OF, EQUILIBRIUM.objectives, STARTS, "measures", "strategies"),
        fixed=expand("tables/{name}.parquet", name="auctions payoffs payoff_changes moment_tests seats".split()),
    output:
        tables=EQUILIBRIUM_TABLES,
    params:
        **step(
            "equilibrium.steps.tables.tabulate_equilibria",
            *SAMPLED,
            "auction",
            "equilibrium",
            schemes=TABLE_OF,
            baseline=settings.auction.baseline_scheme,
        ),
    log:
        ".oddtrick/logs/tabulate_equilibria.log",
    resources:
        **needs(mem_mb=2000, seconds=2, kilobytes=1000),
    priority: 6
    message:
        "Comparing the equilibria"
    run:
        run_step(params, input, output, log)


rule judge_equilibrium_claims:
    input:
        **name_solves(PAPER_TABLE_OF, ["points"], STARTS, "checks", "measures"),
        **HALF_SAMPLES,
    output:
        claims=SOLVED_CLAIMS,
    params:
        **step("equilibrium.steps.tables.judge_claims", tables=[PAPER_TABLE_OF["traditional"], PAPER_TABLE_OF["modified"]]),
    log:
        ".oddtrick/logs/judge_equilibrium_claims.log",
    resources:
        **needs(mem_mb=2000, seconds=1.5),
    priority: 6
    message:
        "Checking the paper's claims"
    run:
        run_step(params, input, output, log)


rule draw_equilibrium_page:
    input:
        RECORDS,
        tables=[*EQUILIBRIUM_TABLES, "tables/claims.parquet"] if EQUILIBRIUM.enabled else [],
        deals=expand(DEALS, shard=EXAMPLE_SHARDS),
        tricks=expand(TRICKS, engine=DEFAULT_ENGINE, shard=EXAMPLE_SHARDS),
        profiles=[
            SOLVE.format(part="profile", game=f"{table}-{EQUILIBRIUM.lead}", run=0)
            for table in TABLE_OF.values()
            if EQUILIBRIUM.enabled
        ],
    output:
        page=directory(".oddtrick/pages/equilibrium"),
    params:
        **step("equilibrium.steps.page.draw_page", "equilibrium", "auction.bidding", "auction.schemes"),
    log:
        ".oddtrick/logs/draw_equilibrium_page.log",
    resources:
        **needs(mem_mb=2000, seconds=5, rows=lambda job: len(TABLE_OF), row_seconds=0.5),
    priority: 5
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
