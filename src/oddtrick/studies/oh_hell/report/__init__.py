"""The Oh Hell page, and the rule of thumb to print."""
