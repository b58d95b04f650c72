"""The config: read from YAML, checked, and laid over the defaults."""
