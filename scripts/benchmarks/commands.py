"""How long each quick command takes, whole."""

from timing import ODDTRICK, time_command

COMMANDS = (
    "--help",
    "score 4Sx 9",
    "audit",
    "one-card --players 5",
    "one-card --players 8 --card SK --turned S4 --bids 0101000",
    "advise AKQ52.J4.T98.763",
)


def main() -> None:
    for words in COMMANDS:
        print(f"{time_command(*ODDTRICK, *words.split()):5.2f} s  oddtrick {words}")


if __name__ == "__main__":
    main()
