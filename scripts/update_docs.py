"""Rewrites config.yaml, the tables in docs/ and the output of the examples. With --check, only compares."""

import os
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from oddtrick.config.describe import write_key_table, write_template
from oddtrick.pipeline.schema import Schema
from oddtrick.studies.catalogue import DATASETS, TABLES_BY_STUDY
from oddtrick.studies.config import Config
from oddtrick.utils.jit import COMPILING

TOP = Path(__file__).parents[1]


def write_dictionary(schemas: dict[str, Schema], heading: str) -> str:
    sections = []
    for name, schema in schemas.items():
        rows = "".join(
            f"| `{column}` | {kind} | {meaning}{f' From format {since}.' * (since > 1)} |\n"
            for column, (kind, meaning, since) in schema.columns.items()
        )
        table = f"| Column | Type | Meaning |\n| --- | --- | --- |\n{rows}"
        sections.append(f"{heading} {name}\n\n{textwrap.fill(schema.about, 120)}\n\n{table}")
    return "\n".join(sections)


def fill(page: str, parts: dict[str, str]) -> str:
    """Replaces what stands between `<!-- generated: NAME -->` and `<!-- end -->`."""
    return re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: found[1] + parts[found[2]] + found[3],
        (TOP / page).read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


def run_examples(page: str) -> str:
    """Runs the commands of a page's `console` blocks in one new folder, and puts in what they print."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run_block(block: re.Match[str]) -> str:
        lines = []
        for command in re.findall(r"^\$ (.*)", block[1], re.MULTILINE):
            said = subprocess.check_output(
                command, shell=True, cwd=folder, env=environment, stderr=subprocess.STDOUT, encoding="utf-8"
            )
            lines += [f"$ {command}", said.replace(f"{COMPILING}\n", "").rstrip()]
        return "\n".join(["```console", *lines, "```"])

    with tempfile.TemporaryDirectory() as folder:
        text = (TOP / page).read_text(encoding="utf-8")
        return re.sub(r"```console\n(.*?)```", run_block, text, flags=re.DOTALL)


def main() -> None:
    studies = [
        f"## {study}\n\n{write_dictionary(tables, '###')}" for study, tables in TABLES_BY_STUDY.items()
    ]
    wanted = {
        "README.md": run_examples("README.md"),
        "docs/lesson.md": run_examples("docs/lesson.md"),
        "docs/oh-hell.md": run_examples("docs/oh-hell.md"),
        "docs/suit-play.md": run_examples("docs/suit-play.md"),
        "config.yaml": write_template(Config()),
        "docs/config.md": fill("docs/config.md", {"keys": write_key_table(Config())}),
        "docs/datasets.md": fill("docs/datasets.md", {"datasets": write_dictionary(DATASETS, "##")}),
        "docs/tables.md": fill("docs/tables.md", {"tables": "\n".join(studies)}),
    }
    for name, text in wanted.items():
        if "--check" not in sys.argv:
            (TOP / name).write_text(text, encoding="utf-8")
        elif (TOP / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} differs from the code. Run: python scripts/update_docs.py")


if __name__ == "__main__":
    main()
