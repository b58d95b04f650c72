"""What to tell someone who writes a formula as in a spreadsheet, on paper or in another language."""

import re

from oddtrick.config.fields import explain_dotted_thousands
from oddtrick.errors import quote

_CHOICE = "Write a choice as (50 if level == 7 else 0)"
_KEYWORD = r"(?:if|else|and|or|not|in)\b"
# The first that matches is the one told.
_HABITS = (
    (r"^$", "Give a formula, or write null to remove the term"),
    (r"^=", "Leave out the = at the start"),
    (r"^(?:None|nil|none|Null)$", "To remove a term, write null"),
    (r"(?i)^if\b|\bifs?\s*\([^()]*[,;]|\b(?:then|elif|when|unless|otherwise)\b|\?", _CHOICE),
    (r"\b(?!max|min|abs)(?i:max|min|abs)\s*\(", "Write min, max and abs with small letters"),
    (r"\b(?:max|min)\s*\([^()]*;", "Put a comma between the numbers, as in min(undertricks, 3)"),
    (
        r"(?i)\b(?:floor|int|trunc|round\w*|ceil\w*)\s*\(",
        "To round down write a // 1; to the nearest, (a + 0.5) // 1",
    ),
    (r"(?i)\bsqrt\b|√", "Write a square root as level ** 0.5"),
    (r"(?i)\bpow(?:er)?\s*\(|[²³⁴]", "Write a power with **, as in level ** 2"),
    (r"(?i)\bsum\s*\(", "Use + to add"),
    (r"(?i)\bmod\b", "Write a remainder as tricks % 2"),
    (r"[\d)\s][xX][\d(\s]|\dx[a-z]|[·∙⋅✕✖∗]|\b(?:times|per)\b", "Use * to multiply, as in 50 * undertricks"),
    (r"<>|≠|=/=|!==|\bis not\b", "Write != for 'is not equal to'"),
    (r"=>|≥|> =", "Write >= for 'at least'"),
    (r"=<|≤|< =", "Write <= for 'at most'"),
    (r"(?<![<>=!])=(?!=)|===|\bis\b", "Write == to compare, as in strain == 'S'"),
    (
        r"&|\||!(?!=)|\b(?:AND|OR|NOT|And|Or|Not)\b",
        "Join tests with and, or and not, as in level > 5 and not doubles",
    ),
    (r"\b(?:IF|ELSE|IN|If|Else)\b", "Write if, else and in with small letters"),
    (
        r"(?i)\b(?:true|false)\b",
        "Write 1 for true and 0 for false, or just the test, as in (50 if doubles else 0)",
    ),
    (rf"%\s*(?:$|[*/)]|of\b|{_KEYWORD})", "Write a percentage as a decimal, such as 0.5 * level"),
    (r"(?i)[$£€]|(?<![a-z_])(?:points?|pts)\b", "Write points as a bare number, with no unit"),
    (r"[½¼¾⅓⅔]", "Write a fraction as 0.5 or 1 / 2"),
    (r"\d[ ']\d{3}\b|\d\.\d+\.\d", "Write a number with no separators, such as 1000"),
    (r"(?<![\w.])0\d", "Write a number with no zero in front"),
    (
        r"(?i)\b(?:trick[ -]value|(?:over|under)[ _-]tricks)",
        "The names are trick_value, overtricks and undertricks",
    ),
    (r"(?<!in )(?<!in)[\[{]", "Group with round brackets"),
    (r"\bin [^(\[{]", "Put the list after in between brackets, as in level in (6, 7)"),
    (r";$", "Leave out the semicolon"),
    (r"[♣♦♥♠]", "Write a strain in quotes: 'C', 'D', 'H', 'S' or 'NT'"),
    (r"\bif\b(?!.*\belse\b.)", f"Every if needs an else. {_CHOICE}"),
    (
        rf"(?:(?<![\w.])[\d.]+|\))\s*(?!{_KEYWORD}|e[+-]?\d)[a-z(]|\)\s*\d"
        rf"|\b(?!{_KEYWORD})\w+ (?!{_KEYWORD})[\w(]|\b(?:level|trick_value|\w*tricks|doubles|multiplier)\(",
        "Use * to multiply, as in 50 * undertricks",
    ),
)


def find_hint(text: str) -> str | None:
    """Returns how to write what a refused formula seems to mean."""
    return next((hint for habit, hint in _HABITS if re.search(habit, text)), None)


def find_ambiguity(text: str) -> str | None:
    """Returns why a valid formula may not say what its writer thinks."""
    for number in re.findall(r"(?<![\w.])\d+\.\d+(?![\w.])", text):
        if problem := explain_dotted_thousands(number):
            return problem
    if found := re.search(r"(?<![\w.])([\d.]+)%(?=\s*[-+−]|\s+[a-z(])(?!\s+(?:of|if|else)\b)", text):
        return (
            f"in {quote(text)}, % takes a remainder. Write {found[1]} / 100 for a percentage, "
            "or put a space before the %"
        )
    if found := re.search(r"\b(\w+) ?== ?(\d+) or ([1-9]\d*)\b(?! ?[-+*/%<>=!.])", text):
        name, first, second = found.groups()
        return f"{quote(found[0])} is always true. Write {name} in ({first}, {second})"
    return None
