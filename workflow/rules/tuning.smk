"""The config's sweeps and searches."""


include: "tuning_files.smk"


WORK += expand(TRIALS, key=TASKS) + SEARCHED
TABLES += TUNING_TABLES


rule run_trials:
    input:
        RECORDS,
        deals=lambda job: name_first(DEALS, count_trial_deals(TASKS[job.key])),
        tricks=lambda job: name_first(TRICKS, count_trial_deals(TASKS[job.key])),
    output:
        trials=TRIALS,
    params:
        **step("scorecard.steps.tuning.run_trials", task=lambda job: TASKS[job.key]),
    log:
        ".oddtrick/logs/run_trials-{key}.log",
    resources:
        **needs(mem_mb=2000, seconds=1, rows=count_trainings, row_seconds=1.5 + 2 * STEP_SHARE * SECONDS[EFFORT].adapting),
    priority: 10
    message:
        "Trying other values of the parameters"
    run:
        run_step(params, input, output, log)


rule check_winner:
    input:
        deals=lambda job: name_first(DEALS, count_checked(job)),
        tricks=lambda job: name_first(TRICKS, count_checked(job)),
        trials=TRIALS,
    output:
        checked=CHECKED_WINNER,
    params:
        **step("scorecard.steps.tuning.check_winner", "seed", task=lambda job: TASKS[job.key], count=count_checked),
    log:
        ".oddtrick/logs/check_winner-{key}.log",
    resources:
        **needs(mem_mb=2000, seconds=3, rows=lambda job: bool(count_trainings(job)), row_seconds=SECONDS[EFFORT].adapting),
    priority: 7
    message:
        "Trying other values of the parameters"
    run:
        run_step(params, input, output, log)


rule tabulate_tuning:
    input:
        sweeps=SWEPT,
        searches=SEARCHED,
    output:
        tables=TUNING_TABLES,
    params:
        **step(
            "scorecard.steps.tuning.tabulate_tuning",
            *DEALT,
            "deals.count",
            "auction.schemes",
            "auction.bidding",
            "self_play",
            "scorecard",
            "tuning",
            names={"sweeps": list(TUNING.sweeps), "searches": list(TUNING.searches)},
        ),
    log:
        ".oddtrick/logs/tabulate_tuning.log",
    resources:
        **needs(mem_mb=1000, seconds=0.3),
    priority: 6
    message:
        "Trying other values of the parameters"
    run:
        run_step(params, input, output, log)


rule draw_tuning_page:
    input:
        RECORDS,
        tables=TUNING_TABLES,
    output:
        page=directory(".oddtrick/pages/tuning"),
    params:
        **step("scorecard.steps.tuning_page.draw_page", plan=TUNING),
    log:
        ".oddtrick/logs/draw_tuning_page.log",
    resources:
        **needs(mem_mb=1000, seconds=0.3 + 1.5 * len(TASKS)),
    priority: 5
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)
