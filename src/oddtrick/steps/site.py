"""Rendering the pages with Quarto."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oddtrick.pipeline.bundle import REPORTS
from oddtrick.pipeline.folder import SITE, list_written, publish, remove_written
from oddtrick.pipeline.quarto import run_quarto


def render_site(pages: list[Path], html: Path, sources: str) -> None:
    """`sources` is the digest of the Quarto sources, which is here to cause a rerun."""
    with _assemble_project(pages) as project:
        run_quarto(project, "render", "--to", "html")
        shutil.copytree(project / "_site", html)


def render_pdf(page: Path, pdf: Path, sources: str) -> None:
    with _assemble_project([page]) as project:
        for source in project.glob("*.qmd"):
            if source.stem != page.name:
                source.unlink()  # Quarto reads every page's includes, even to render one
        run_quarto(project, "render", f"{page.name}.qmd", "--to", "typst")
        with publish(pdf) as draft:
            shutil.copyfile(project / "_site" / pdf.name, draft)


def publish_site(html: Path, pdfs: list[Path], site: list[Path]) -> None:
    """A job of its own, so that the old site stays up until all of the new one is rendered.

    `site` has the pages that Snakemake will look for. Their figures and styles go with them.
    """
    files = {SITE / file.relative_to(html): file for file in html.rglob("[!.]*") if file.is_file()}
    files |= {SITE / pdf.name: pdf for pdf in pdfs}
    for path, file in files.items():
        with publish(path) as draft:
            shutil.copyfile(file, draft)
    remove_written(path for path in list_written(SITE) if path not in files)


@contextmanager
def _assemble_project(pages: list[Path]) -> Iterator[Path]:
    """Quarto writes beside its sources, and the installed ones may be read-only. It skips hidden folders."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        for source in REPORTS.iterdir():
            if source.is_file():
                shutil.copyfile(source, project / source.name)
        for page in pages:
            shutil.copytree(page, project / page.name)
        yield project
