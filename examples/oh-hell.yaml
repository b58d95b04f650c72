# Four play Oh Hell from ten cards down to one, with the hook. A house scoring joins the usual ones.
oh_hell:
  rules:
    players: 4
    cards: [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    hook: true
    scoring: five for nil
  scorings:
    five for nil: (5 + cards if bid == 0 else 10 + bid) if tricks == bid else 0
