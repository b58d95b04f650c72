"""Rendering the pages with Quarto."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oddtrick.pipeline.bundle import REPORTS
from oddtrick.pipeline.folder import publish_copy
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
        publish_copy(project / "_site" / pdf.name, pdf)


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
