"""Which deals a sweep or a search tries its schemes on, and which are kept to check the winner."""

from oddtrick.errors import InputError
from oddtrick.studies.scorecard.bidding import MAX_DEALS, Deals
from oddtrick.studies.scorecard.rows import FIXED
from oddtrick.studies.scorecard.tuning import shipped
from oddtrick.studies.scorecard.tuning.task import Task


def count_trial_deals(task: Task) -> int:
    """Returns how many of the config's first deals its trials need. With none, they use the shipped ones."""
    if task.bidders == FIXED and not task.trials:
        return MAX_DEALS
    return 0 if task.has_random_deals else shipped.COUNT * (2 if task.trials else 1)


def count_check_deals(task: Task, trained_deals: int) -> int:
    """Returns how many the check of a search's winner needs. Of random deals, it takes a run's."""
    return count_trial_deals(task) or (MAX_DEALS if task.bidders == FIXED else trained_deals)


def choose_trial_deals(task: Task, own: Deals | None) -> Deals:
    if own is None:
        return shipped.load_deals()
    if task.trials and len(own.hands) < 2:
        raise InputError("a search needs at least 2 deals: some to search on, and others to check the winner")
    return own.take(slice(len(own.hands) // 2)) if task.trials else own


def choose_check_deals(task: Task, own: Deals) -> Deals:
    return own if task.has_random_deals else own.take(slice(len(own.hands) // 2, None))
