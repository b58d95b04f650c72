"""Rendering."""

PRINTED = ["auction", "bid-cards"]
HTML = ".oddtrick/html"
PDF = ".oddtrick/pdf/{page}.pdf"
SITE = expand("site/{page}.html", page=["index", *PAGES]) + expand("site/{page}.pdf", page=PRINTED)
SOURCES = digest_files(file for file in REPORTS.iterdir() if file.is_file())

WORK += expand(PDF, page=PRINTED)


rule render_site:
    input:
        pages=expand(".oddtrick/pages/{page}", page=PAGES),
    output:
        html=directory(HTML),
    params:
        **step("site.render_site", sources=SOURCES),
    log:
        ".oddtrick/logs/render_site.log",
    priority: 5
    message:
        "Rendering the site"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


rule render_pdf:
    input:
        page=".oddtrick/pages/{page}",
    output:
        pdf=PDF,
    params:
        **step("site.render_pdf", sources=SOURCES),
    log:
        ".oddtrick/logs/render_pdf-{page}.log",
    message:
        "Rendering a PDF"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP


rule publish_site:
    input:
        html=HTML,
        pdfs=expand(PDF, page=PRINTED),
    output:
        site=SITE,
    params:
        **step("site.publish_site"),
    log:
        ".oddtrick/logs/publish_site.log",
    localrule: True
    message:
        "Publishing the site"
    conda:
        ENVIRONMENT
    shell:
        RUN_STEP
