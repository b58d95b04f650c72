# The modified scheme, with the losing side paying what the winning side gets.
auction:
  baseline: modified
  schemes:
    zero sum:
      extends: modified
      made:
        defender:
          contract: -(6 + level) * trick_value * multiplier / 2
          overtricks: -overtricks * trick_value / 2 * multiplier / 2
          insult: -25 * doubles / 2
          slam: -(100 if level == 7 else 50 if level == 6 else 0) * multiplier / 2
      down:
        declarer:
          penalty: -2 * 25 * undertricks * multiplier
