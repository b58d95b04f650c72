import html
import re
from urllib.parse import unquote, urlsplit

from runs import ODD_NAME


def read_pages(study):
    pages = {file.stem: study.page(file.stem) for file in (study.out / "site").glob("*.html")}
    assert {"index", "auction", "odds", "one-card", "methods"} <= set(pages)
    return pages


def test_a_run_prints_progress_and_then_the_site(tiny):
    lines = (tiny.folder / "printed.txt").read_text(encoding="utf-8").splitlines()
    assert lines[-1] == str(tiny.out / "site" / "index.html")
    assert any(line.startswith("Playing the cards") for line in lines)
    assert len(lines) < 60


def test_no_job_warns(tiny):
    assert {log.name: log.read_text() for log in (tiny.out / ".oddtrick" / "logs").iterdir()} == {}


def test_pages_load_nothing_from_a_network_and_every_link_works(tiny):
    pages = read_pages(tiny)
    for name, page in pages.items():
        assert 'type="module"' not in page
        for tag, address in re.findall(r'<(\w+)[^<>]* (?:src|srcset|href)="([^"]*)"', page):
            parts = urlsplit(html.unescape(address))
            if parts.scheme:
                assert tag == "a" or parts.scheme == "data", address
                continue
            target = tiny.out / "site" / (unquote(parts.path) or f"{name}.html")
            assert target.is_file(), address
            assert not parts.fragment or f'id="{parts.fragment}"' in pages[target.stem], address


def test_pages_hold_no_leftovers(tiny):
    for page in read_pages(tiny).values():
        words = html.unescape(re.sub(r"<script.*?</script>|<[^<>]*>", "", page, flags=re.DOTALL))
        assert not re.findall(
            r"\?meta|\?@|\{\{<|:::|\{\.|\bnan\b|\bNaN\b|\binf\b|p\s=\s0\b(?!\.)", words.replace(ODD_NAME, "")
        )
