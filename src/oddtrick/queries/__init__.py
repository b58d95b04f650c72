"""Questions that draw on several studies and on an earlier run, for the commands and the API."""
