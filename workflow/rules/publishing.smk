"""Describing the results, rendering the pages, and publishing and packing them."""

from oddtrick.pipeline.bundle import REPORT_SOURCES
from oddtrick.site.sources import GROUPS, list_batch, list_parts, read_sources
from oddtrick.utils.digest import digest_files

# A run of the datasets alone describes them too, so two jobs may write datapackage.json, and neither owns it.
DESCRIBED = ".oddtrick/done/described-{target}"
TIDIED = ".oddtrick/tidied"
CONFIG = ".oddtrick/config.yaml"
MERGED = ".oddtrick/merged"
# What one deal takes in all the datasets, with two schemes.
DEAL_BYTES = 63
OFFERED_DEALS = plan.source.count if plan.source.count * DEAL_BYTES <= settings.site.downloads_mb * 10**6 else 0

WORK += [CONFIG]


rule remove_stale_files:
    input:
        RECORDS,
    output:
        marker=TIDIED,
    params:
        **step("publishing.steps.tidying.remove_stale_files", planned=lambda job: [*DATA, *TABLES, *WORK, DESCRIPTOR, ARCHIVE]),
    log:
        ".oddtrick/logs/remove_stale_files.log",
    resources:
        **needs(mem_mb=500, seconds=0.3),
    priority: 100
    localrule: True
    message:
        "Clearing stale files"
    run:
        run_step(params, input, output, log)


rule describe_results:
    input:
        results=lambda job: DATA if job.target == "data" else DATA + TABLES,
        tidied=TIDIED,
    output:
        marker=DESCRIBED,
    params:
        **step("publishing.steps.describing.describe_results", settings=recipes.exported),
    log:
        ".oddtrick/logs/describe_results-{target}.log",
    resources:
        **needs(mem_mb=1000, seconds=0.5, rows=plan.count_deals, row_seconds=1e-7),
    localrule: True
    message:
        "Listing the results"
    run:
        run_step(params, input, output, log)


rule record_config:
    input:
        RECORDS,
    output:
        config=CONFIG,
    params:
        **step("publishing.steps.describing.record_config", settings=recipes.exported),
    log:
        ".oddtrick/logs/record_config.log",
    resources:
        **needs(mem_mb=500, seconds=0.4),
    localrule: True
    message:
        "Listing the results"
    run:
        run_step(params, input, output, log)


rule merge_datasets:
    input:
        shards=DATA,
    output:
        merged=directory(MERGED),
    params:
        **step("publishing.steps.downloads.merge_datasets", "site.downloads_mb"),
    log:
        ".oddtrick/logs/merge_datasets.log",
    resources:
        **needs(mem_mb=1000, seconds=0.5, rows=lambda job: OFFERED_DEALS, row_seconds=5e-6, row_bytes=DEAL_BYTES),
    message:
        "Listing the results"
    run:
        run_step(params, input, output, log)


rule draw_data_page:
    input:
        merged=MERGED,
        described=DESCRIBED.format(target="tables"),
    output:
        page=directory(".oddtrick/pages/data"),
    params:
        **step("publishing.steps.page.draw_page", "site", origin=plan.source.about),
    log:
        ".oddtrick/logs/draw_data_page.log",
    resources:
        **needs(mem_mb=1000, seconds=1),
    message:
        "Drawing the pages"
    run:
        run_step(params, input, output, log)


PAGES = list(read_sources())
PRINTED = [page for page in PAGES if read_sources()[page].is_printed]
HTML = ".oddtrick/html/{group}"
PDF = ".oddtrick/pdf/{page}.pdf"
SITE = expand("site/{page}.html", page=PAGES) + expand("site/{page}.pdf", page=PRINTED)
PUBLISHED = ".oddtrick/done/published"
SOURCES = digest_files(REPORT_SOURCES)

WORK += expand(PDF, page=PRINTED)


# A job for each group of the menu, which keeps several cores busy and starts Quarto only a few times.
rule render_pages:
    input:
        parts=lambda job: expand(".oddtrick/pages/{page}", page=list_parts(*list_batch(job.group))),
    output:
        html=directory(HTML),
    params:
        **step("publishing.steps.rendering.render_pages", sources=SOURCES, choose=lambda job: {"pages": list_batch(job.group)}),
    log:
        ".oddtrick/logs/render_pages-{group}.log",
    resources:
        **needs(mem_mb=2000, seconds=5, kilobytes=3000),
    message:
        "Rendering the pages"
    run:
        run_step(params, input, output, log)


rule render_pdf:
    input:
        parts=lambda job: expand(".oddtrick/pages/{page}", page=list_parts(job.page)),
    output:
        pdf=PDF,
    params:
        **step("publishing.steps.rendering.render_pdf", sources=SOURCES),
    log:
        ".oddtrick/logs/render_pdf-{page}.log",
    resources:
        **needs(mem_mb=2000, seconds=4),
    message:
        "Rendering a PDF"
    run:
        run_step(params, input, output, log)


rule publish_site:
    input:
        pages=expand(HTML, group=GROUPS),
        pdfs=expand(PDF, page=PRINTED),
        config=CONFIG,
        merged=MERGED,
    output:
        site=SITE,
        marker=PUBLISHED,
    params:
        **step("publishing.steps.publishing.publish_site"),
    log:
        ".oddtrick/logs/publish_site.log",
    resources:
        **needs(mem_mb=500, seconds=0.5, rows=lambda job: OFFERED_DEALS, row_bytes=2 * DEAL_BYTES, kilobytes=9000),
    localrule: True
    message:
        "Publishing the site"
    run:
        run_step(params, input, output, log)


rule pack_archive:
    input:
        config=CONFIG,
        site=PUBLISHED,
    output:
        archive=str(ARCHIVE),
    params:
        **step("publishing.steps.publishing.pack_archive"),
    log:
        ".oddtrick/logs/pack_archive.log",
    resources:
        **needs(mem_mb=500, seconds=1, rows=plan.count_deals, row_seconds=3e-7, row_bytes=DEAL_BYTES, kilobytes=12_000),
    message:
        "Packing the archive"
    run:
        run_step(params, input, output, log)
