"""Why a statistic is not defined, in words that follow "not defined:"."""

NO_VARIATION = "it does not vary from one deal to another"
CONSTANT_SCORES = "the scores do not vary"


def explain_too_few(least: int) -> str:
    return f"it needs a sample of {least:,} or more"
