"""deals -> tricks -> contracts -> scores -> tables -> figures -> site. See docs/architecture.md."""

from oddtrick.digest import digest_files
from oddtrick.pipeline.bundle import QUARTO_ENVIRONMENT, REPORTS
from oddtrick.pipeline.folder import refuse_foreign_files, refuse_own_files, remove_empty_logs
from oddtrick.pipeline.jobs import RUN_STEP, step
from oddtrick.pipeline.plan import DOUBLE_DUMMY, FAST, Plan
from oddtrick.pipeline.snakefile import announce_run, read_settings, refusing_bad_input

with refusing_bad_input():
    settings = read_settings(config, bool(workflow.overwrite_configfiles))
    plan = Plan(settings)
ENVIRONMENT = str(QUARTO_ENVIRONMENT)


workdir: "results"


wildcard_constraints:
    shard=r"\d+",
    batch=r"\d+",
    engine=f"{FAST}|{DOUBLE_DUMMY}",


# Each rule file adds every file that this config calls for. Any other file that a run wrote is stale.
DATA = []
TABLES = []
WORK = []
PAGES = []


include: "workflow/rules/deals.smk"
include: "workflow/rules/auction.smk"
include: "workflow/rules/equilibrium.smk"
include: "workflow/rules/auction_study.smk"
include: "workflow/rules/odds.smk"
include: "workflow/rules/one_card.smk"
include: "workflow/rules/methods.smk"
include: "workflow/rules/site.smk"


with refusing_bad_input():
    refuse_own_files(plan.source.files)
    refuse_foreign_files(DATA + TABLES + SITE)


onstart:
    announce_run(plan, workflow.cores)


onsuccess:
    remove_empty_logs()


rule remove_stale_files:
    output:
        receipt=".oddtrick/tidied",
    params:
        **step("tidying.remove_stale_files", planned=DATA + TABLES + WORK),
    log:
        ".oddtrick/logs/remove_stale_files.log",
    priority: 100
    localrule: True
    message:
        "Clearing stale files"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


rule data:
    input:
        DATA,
        rules.remove_stale_files.output,


rule tables:
    input:
        rules.data.input,
        TABLES,


rule site:
    input:
        rules.tables.input,
        SITE,
    default_target: True
