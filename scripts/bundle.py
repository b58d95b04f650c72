"""The build hook that puts the workflow and the Quarto sources into a wheel.

A plain force-include would also ship stray files, and leave a stale copy in an editable install.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = ("Snakefile", "workflow/**/*.smk", "workflow/**/*.yaml", "reports/*")


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        for pattern in BUNDLED:
            for file in root.glob(pattern):
                if file.is_file() and not file.name.startswith("."):
                    build_data["force_include"][str(file)] = f"oddtrick/bundle/{file.relative_to(root)}"
