"""Statistics computed from integer counts."""
