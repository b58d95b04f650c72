"""From judging a rule to finding one: sweeps of a scheme's parameters, and searches for stated aims."""
