"""Putting the finished site in place with its downloads, and packing everything into one zip."""

import shutil
import zipfile
from pathlib import Path

from oddtrick.pipeline.datapackage import choose_downloads, read_entries, write_descriptor
from oddtrick.pipeline.folder import DESCRIPTOR, SITE, publish, publish_copy, read_receipts, remove_written


def publish_site(
    pages: list[Path], pdfs: list[Path], config: Path, site: list[Path], marker: Path, most_mb: int
) -> None:
    """A job of its own, so that the old site stays up until all of the new one is rendered.

    `site` has the pages that Snakemake will look for. Their figures, styles and downloads go with them.
    """
    entries = read_entries(DESCRIPTOR)
    downloads = choose_downloads(entries, most_mb)
    files = {SITE / entry.path: entry.path for entry in downloads}
    for page in pages:
        files |= {SITE / file.relative_to(page): file for file in page.rglob("[!.]*") if file.is_file()}
    files |= {SITE / file.name: file for file in (*pdfs, config)}
    receipts = read_receipts(SITE)
    remove_written({path: receipts[path] for path in receipts.keys() - files.keys() - {SITE / DESCRIPTOR}})
    for path, file in files.items():
        publish_copy(file, path)
    write_descriptor(downloads, SITE / DESCRIPTOR)
    marker.touch()


def pack_archive(config: Path, site: Path, archive: Path) -> None:
    """`site` is its marker. The zip holds no dates, so the same results give the same bytes."""
    paths = [DESCRIPTOR, *(entry.path for entry in read_entries(DESCRIPTOR)), *read_receipts(SITE)]
    files = {Path(config.name): config} | {path: path for path in paths}
    with publish(archive) as draft, zipfile.ZipFile(draft, "w") as packed:
        for path, file in files.items():
            member = zipfile.ZipInfo(f"{archive.stem}/{path.as_posix()}")
            member.file_size, member.external_attr = file.stat().st_size, 0o100644 << 16
            member.compress_type = zipfile.ZIP_STORED if file.suffix == ".parquet" else zipfile.ZIP_DEFLATED
            with file.open("rb") as source, packed.open(member, "w") as target:
                shutil.copyfileobj(source, target)
