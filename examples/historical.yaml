# Auction bridge as it was really scored: M. C. Work, "Auction of To-day" (1913), and "Foster's Complete Hoyle" (1914).
# That each defender scores the defenders' honours in full is our own reading, for three players.
auction:
  schemes:
    historical:
      parameters: {penalty: 50, insult: 50, small_slam: 20, grand_slam: 40, rubber_bonus: 250}
      trick_value: {C: 6, D: 7, H: 8, S: 9, NT: 10}
      made:
        declarer:
          tricks: (level + overtricks) * trick_value * multiplier
          insult: insult * doubles * (1 + overtricks)
      down:
        defender:
          penalty: penalty * undertricks * multiplier
      made_or_down:
        declarer:
          slam: grand_slam if tricks == 13 else small_slam if tricks == 12 else 0
          honours: &honours >-
            0 if honours < 3
            else (100 if honours_in_one_hand == 4 else 10 * honours) if strain == 'NT'
            else trick_value * (2 if honours == 3 else honours if honours_in_one_hand < 4 else honours + honours_in_one_hand)
        defender:
          honours: *honours
      rubber:
        below_the_line: [tricks]
        game: 30
        games: 2
        rubber_bonus: rubber_bonus
