"""deals -> tricks -> contracts -> scores -> tables -> figures -> site. See docs/architecture.md."""

from oddtrick.engines.registry import DEFAULT_ENGINE, ENGINES, EXACT_ENGINE
from oddtrick.pipeline.costs import needs
from oddtrick.pipeline.folder import ARCHIVE, DESCRIPTOR, RECORDS, refuse_foreign_files, refuse_own_files, remove_empty_logs
from oddtrick.pipeline.fork_server import run_step
from oddtrick.pipeline.jobs import Recipes
from oddtrick.pipeline.lock import RUN_LOCK
from oddtrick.pipeline.snakefile import announce_run, calm_scheduler, prepare_jobs, read_settings, refusing_bad_input, take_folder
from oddtrick.pipeline.times import forget_times, record_times
from oddtrick.studies import STUDIES
from oddtrick.studies.config import Config

with refusing_bad_input():
    settings = read_settings(Config, config, bool(workflow.overwrite_configfiles))
recipes = Recipes(settings)
step = recipes.step

# Snakemake does not pass `--directory` on to a job on a cluster, but starts it there.
if workflow.is_main_process or not RUN_LOCK.exists():

    workdir: "results"


wildcard_constraints:
    shard=r"\d+",
    batch=r"\d+",
    engine="|".join(ENGINES),


# Each rule file adds every file that this config calls for. Any other file that a run wrote is stale.
DATA = []
TABLES = []
WORK = []
ON_START = []


rule start_records:
    output:
        touch(RECORDS),
    localrule: True


for study in STUDIES:

    include: f"workflow/rules/{study}.smk"


with refusing_bad_input():
    refuse_foreign_files([*DATA, *TABLES, *SITE, DESCRIPTOR, ARCHIVE])
    take_folder(workflow)


onstart:
    forget_times()
    prepare_jobs(workflow, Config)
    calm_scheduler(workflow)
    announce_run(workflow)
    for prepare in ON_START:
        prepare()


onsuccess:
    remove_empty_logs()
    record_times()


onerror:
    record_times()


rule data:
    input:
        RECORDS,
        DATA,
        DESCRIBED.format(target="data"),


rule tables:
    input:
        RECORDS,
        DATA + TABLES,
        DESCRIBED.format(target="tables"),


rule site:
    input:
        rules.tables.input,
        rules.publish_site.output,
        rules.remember_scorecard.output,
    default_target: True


rule archive:
    input:
        rules.site.input,
        ARCHIVE,
