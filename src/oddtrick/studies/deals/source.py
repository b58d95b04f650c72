"""Where a run's deals come from: the seed, with or without constraints, or the user's files."""

from itertools import takewhile
from pathlib import Path
from typing import Any

from oddtrick.cards.deck import Seat
from oddtrick.engines.double_dummy.corpus import count_corpus_deals, index_corpus
from oddtrick.errors import InputError, SettingError
from oddtrick.formats.deals import digest_boards, read_boards
from oddtrick.studies.deals.settings import DealSettings


class RandomSource:
    """numba is slow to load, so it is imported only when there is something to deal."""

    step = "deals.steps.dealing.deal_cards"

    def __init__(self, settings: DealSettings, seed: int) -> None:
        self.count = settings.count
        self._constraints: dict[str, Any] = {
            "cards": settings.cards,
            "conditions": settings.conditions,
            "seed": seed,
        }
        self.is_random = not (settings.cards or settings.conditions)
        self.in_corpus = min(count_corpus_deals(seed), self.count) if self.is_random else 0
        self.about = self._constraints | {"count": self.count}
        self.notice = ""
        self.files: list[Path] = []
        if not self.is_random:
            from oddtrick.statements.dealing import check_constraints

            try:
                self.notice = "\n".join(check_constraints(settings.cards, settings.conditions, self.count))
            except InputError as error:
                raise SettingError(
                    ["deals", "conditions" if settings.conditions else "cards"], str(error)
                ) from None

    def choose_settings(self, deals: range) -> dict[str, Any]:
        return {"span": deals}

    def list_hands(self, deals: range) -> list[Any]:
        from oddtrick.statements.dealing import deal_constrained

        return deal_constrained(**self._constraints, start=deals.start, stop=deals.stop).tolist()

    def list_dealers(self, deals: range) -> list[str]:
        return [Seat(deal % len(Seat)).name for deal in deals]


class FileSource:
    step = "deals.steps.boards.copy_boards"
    is_random = False

    def __init__(self, settings: DealSettings) -> None:
        self.files = [Path(file).absolute() for file in settings.files]
        reading = read_boards(self.files, settings.skip_bad_boards, "set deals.skip_bad_boards to true")
        self._boards, corpus = reading.boards, index_corpus()
        self.count = len(self._boards)
        settings.check_shards(self.count)
        self.in_corpus = len(list(takewhile(lambda board: board.hands in corpus, self._boards)))
        self.about = {
            "count": self.count,
            "files": [file.name for file in self.files],
            "titles": list(dict.fromkeys(board.title for board in self._boards if board.title))[:5],
            "merged": reading.merged,
            "skipped": len(reading.skipped),
        }
        self.notice = reading.describe()

    def choose_settings(self, deals: range) -> dict[str, Any]:
        """The digest is of the shard's own boards, so an edit reruns only the shards that it changes."""
        return {
            "span": deals,
            "files": self.files,
            "digest": digest_boards(self._boards[deals.start : deals.stop]),
        }

    def list_hands(self, deals: range) -> list[Any]:
        return [board.hands for board in self._boards[deals.start : deals.stop]]

    def list_dealers(self, deals: range) -> list[str]:
        return [board.dealer for board in self._boards[deals.start : deals.stop]]
