"""Adapting a bidder to a scheme that none is shipped for."""

from pathlib import Path

from oddtrick.bridge.self_play.payoffs import Margins
from oddtrick.bridge.self_play.store import find_bidder
from oddtrick.pipeline.folder import publish


def adapt_bidder(bidder: Path, margins: Margins, effort: str, training_seed: int) -> None:
    with publish(bidder) as draft:
        draft.write_bytes(find_bidder(margins.read(), effort, training_seed).to_bytes())
