"""Taking damaged results out of the way, so that Snakemake makes them again."""

import shutil
import sys
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from oddtrick.pipeline.folder import DESCRIPTOR, MARKERS, SITE, WORK, read_receipts
from oddtrick.pipeline.receipts import MISSING

SET_ASIDE = WORK / "set-aside"
_MARKERS_OF = {DESCRIPTOR: "described-*", SITE: "published"}
_MOST_NAMED = 10


def set_aside_damaged(planned: Iterable[str | Path]) -> None:
    """The damage may be somebody's edit, so the file is kept."""
    outputs, notices = set(map(Path, planned)), []
    keep = next(folder for number in count(1) if not (folder := SET_ASIDE / str(number)).exists())
    for path, receipt in read_receipts().items():
        markers = _MARKERS_OF.get(Path(path.parts[0]))
        if not (markers or path in outputs) or not (fault := receipt.find_fault(path)):
            continue
        for marker in MARKERS.glob(markers) if markers else ():
            marker.unlink()
        if fault != MISSING:
            (keep / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, keep / path)
            notices.append(f"{path} was {fault}, and will be made again.")
    if notices:
        more = [f"So will {len(notices) - _MOST_NAMED:,} more."] * (len(notices) > _MOST_NAMED)
        print(
            *notices[:_MOST_NAMED],
            *more,
            f"What was there is in {keep.absolute()}",
            sep="\n",
            file=sys.stderr,
        )
