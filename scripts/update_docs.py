"""Rewrites config.yaml and the generated tables in docs/ from the code. With --check, only compares."""

import re
import sys
from pathlib import Path

from oddtrick.config.describe import write_key_table, write_template
from oddtrick.datasets import DATASETS

TOP = Path(__file__).parents[1]


def write_column_table(dataset: str) -> str:
    rows = [
        f"| `{name}` | {column.type} | {column.meaning} |\n" for name, column in DATASETS[dataset].items()
    ]
    return "| Column | Type | Meaning |\n| --- | --- | --- |\n" + "".join(rows)


def fill(page: str, parts: dict[str, str]) -> str:
    """Replaces what stands between `<!-- generated: NAME -->` and `<!-- end -->`."""
    return re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: found[1] + parts[found[2]] + found[3],
        (TOP / page).read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


def main() -> None:
    wanted = {
        "config.yaml": write_template(),
        "docs/config.md": fill("docs/config.md", {"keys": write_key_table()}),
        "docs/datasets.md": fill("docs/datasets.md", {name: write_column_table(name) for name in DATASETS}),
    }
    for name, text in wanted.items():
        if "--check" not in sys.argv:
            (TOP / name).write_text(text, encoding="utf-8")
        elif (TOP / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} differs from the code. Run: python scripts/update_docs.py")


if __name__ == "__main__":
    main()
