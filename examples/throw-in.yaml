# Two cures for deals that nobody bids, under a penalty that makes them common.
auction:
  baseline: harsh
  schemes:
    harsh:
      extends: traditional
      parameters: {penalty: 50}
    dealer pays:
      extends: harsh
      parameters: {forfeit: 30}
      thrown_in:
        dealer:
          forfeit: -forfeit
  # The other cure binds every scheme. Take out the two signs to try it.
  # bidding:
  #   dealer_must_bid: true
