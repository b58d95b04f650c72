"""Rendering."""

HTML = expand("site/{page}.html", page=["index", *PAGES])
PDF = "site/{page}.pdf"
SITE = HTML + expand(PDF, page=["auction", "bid-cards"])
SOURCES = digest_files(file for file in REPORTS.iterdir() if file.is_file())


rule render_site:
    input:
        pages=expand(".oddtrick/pages/{page}", page=PAGES),
    output:
        html=HTML,
    params:
        **step("site.render_site", sources=SOURCES),
    log:
        ".oddtrick/logs/render_site.log",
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
