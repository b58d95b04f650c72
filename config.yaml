# The settings of oddtrick, at their defaults. A file needs only those that you change.

# Fixes every deal and every round.
seed: 1

# The bridge deals.
deals:
  # How many deals, up to a billion. A larger run extends a smaller one.
  count: 100000
  # Deals in each file and each job, up to 250,000, in at most 20,000 shards. It changes no result.
  shard_size: 50000
  # How many of the first deals to solve exactly as well, up to a million; 0 for none. `auto` takes
  # those in the shipped corpus, or else 36. Any other deal costs about half a second.
  double_dummy: auto
  # Cards that a hand always holds, such as `{north: AKQ52.J4.T98.763, dummy: DA CK}`.
  cards: {}
  # What every deal must meet, such as `[north+dummy hcp 33+, north balanced, hearts 3-2 or 4-1]`.
  conditions: []
  # PBN, LIN, CSV or Parquet files whose boards replace the random deals, whatever `count` says.
  # Paths start from the config's folder.
  files: []
  # Whether to leave out a board in `files` that cannot be read, rather than stop.
  skip_bad_boards: false

# Three-player auction bridge.
auction:
  # The scoring schemes. Each pays named terms, added up, when a contract is `made`, goes `down`, or
  # either (`made_or_down`), to the `declarer` or to each `defender`. A formula may use the scheme's
  # `parameters`, level, strain, trick_value, tricks, overtricks, undertricks, doubles (0, 1, 2),
  # multiplier (1, 2, 4), honours and honours_in_one_hand. A scheme may also pay for a deal
  # `thrown_in`, and keep a `rubber`. To remove a scheme or a term, set it to `null`: deleting its
  # line only brings back the default.
  schemes:
    traditional:
      parameters: {penalty: 25, insult: 25, small_slam: 50, grand_slam: 100}
      trick_value: {C: 6, D: 7, H: 8, S: 9, NT: 10}
      made:
        declarer:
          contract: level * trick_value * multiplier
          insult: insult * doubles
          slam: (grand_slam if level == 7 else small_slam if level == 6 else 0) * multiplier
      down:
        defender:
          penalty: penalty * undertricks * multiplier
    modified:
      extends: traditional
      parameters: {book: 6, overtrick: 0.5}
      made:
        declarer:
          contract: (book + level) * trick_value * multiplier
          overtricks: overtricks * overtrick * trick_value * multiplier
  # The scheme that the others are compared with. `auto` takes the first.
  baseline: auto
  # Where each band of scores after the first begins, for the chi-squared test.
  score_bands: [50, 100, 150, 200]

  # How the three players bid. Each bids one contract, chosen from the hand, if it beats the last
  # bid.
  bidding:
    # The high-card points (HCP) that levels 1 to 7 need. A shorter list leaves out the top levels.
    level_hcp: [10, 13, 16, 19, 22, 25, 28]
    # How many levels the winning bid is raised by, up to level 7.
    extra_levels: 0
    # The defenders double with this many HCP between them, or `never`.
    double_hcp: 23
    # A doubled bidder redoubles with this many HCP, or `never`.
    redouble_hcp: never
    # Who speaks first: the `dealer`, who rotates, or always `N`, `E` or `W`.
    first_speaker: dealer
    # Whether whoever speaks first is barred from passing, so that no deal is thrown in. It binds
    # every kind of bidder.
    dealer_must_bid: false
    # The shapes that bid no trump. Any other bids its longest suit, the higher on a tie.
    no_trump:
      # No suit is shorter than this.
      shortest: 2
      # No suit is longer than this.
      longest: 4
    # How high-card points are counted.
    hcp:
      # Points for an ace.
      A: 4
      # Points for a king.
      K: 3
      # Points for a queen.
      Q: 2
      # Points for a jack.
      J: 1
      # Points for a ten.
      T: 0

  # The bolder choices in the 2x2 game of bidder against defence, where `bidding` is conservative.
  aggressive:
    # How many levels higher than `bidding` the aggressive bidder goes.
    extra_levels: 1
    # The aggressive defenders double with this many HCP between them.
    double_hcp: 17

# The small game: a simplified auction, solved for an equilibrium under each scheme, as in the
# paper.
equilibrium:
  # `false` leaves the equilibria out of the run.
  enabled: true
  # What the players count: their own `points`, the `margin` over the other two, or both. The
  # paper's claims about equilibrium are judged only with `points`.
  objectives:
  - points
  - margin

  # The auction that is solved. One that is too large is refused.
  game:
    # On how many turns each player may bid. After those, a player may only pass, double or
    # redouble.
    turns: 1
    # The highest level that may be bid.
    top_level: 7
    # All that a player knows of the hand: a band of strength, and a shape. At most 40 types.
    types:
      # The high-card points at which each stronger band starts.
      hcp: [10, 13, 16]
      # What else a player knows: the best `strain` as `auction.bidding` chooses it, only the
      # `balance` (whether that is no trump), or `none`.
      shape: strain
  # `optimistic`, or the paper's slower `regret-matching`.
  solver: optimistic
  # The most iterations for each game.
  iterations: 3000
  # A solve stops once no player can gain more than this percentage of the stakes, which measure how
  # far the payoffs of a deal differ. Whatever this is, only a result within 0.25% is called an
  # equilibrium.
  target_percent: 0.1
  # Iterations of the paper's solver to run on each game as well, for comparison; 0 for none.
  paper_iterations: 200
  # How many times to solve each game. Those after the first start from random strategies, to show
  # whether there are other equilibria. The paper's claims are judged on these and three more.
  starts: 1

# Trained bidders, who see their own 13 cards, may bid as often as is legal, and play for margin.
self_play:
  # How long a bidder adapts to a changed scheme, and a challenger trains against it: `quick` (about
  # 15 seconds a scheme), `thorough` (about 10 minutes), or `trial` (a few steps, too rough to
  # trust). `off` leaves them out of the run. `auto` is `quick`, or `off` if `equilibrium.enabled`
  # is false.
  effort: auto
  # How many separately trained bidders each scheme gets, to see whether they agree. `auto` takes
  # all three where they are shipped, and adapts one for any other scheme.
  seeds: auto
  # They bid at most this many of the first deals, up to a million.
  deals: 20000

# The scorecard, which says what each scheme does to the game.
scorecard:
  # How many deals make an evening.
  evening: 24

# Sweeps and searches of a scheme's `parameters`, for the page of tuning.
tuning:
  # `auto` runs your own sweeps and searches, and the two below only while their answers are
  # shipped. That ends when you change their scheme, the bidding, the evening, the effort or the
  # kind of deals. `true` then works them out, in some minutes. `false` runs none.
  enabled: auto
  # Sweeps, by name: a `scheme`, a range for one or two of its `parameters`, and `fixed` or
  # `adapting` `bidders`. Set one to `null` to remove it.
  sweeps:
    The penalty:
      scheme: modified
      parameters:
        penalty: 10..100
      bidders: adapting
  # Searches, by name: a `scheme`, ranges for up to five `parameters`, the `aims`, the `bidders`,
  # and the most `trials`. Set one to `null` to remove it. `oddtrick tune` runs the last.
  searches:
    Near the paper's scheme:
      scheme: modified
      parameters:
        penalty: 10..60
        book: 0..6
        overtrick: 0..1
        insult: 0..50
      aims:
      - thrown in under 5%
      - made 60 to 70%
      - doubled 5 to 25%
      - declarer's margin under a third of the swing
      - gap between seats under 10% of the swing
      bidders: adapting
      trials: 20

# Playing the contracts again with the hands hidden.
table_play:
  # On how many of the first deals, up to a million; 0 for none. `auto` takes the 10,000 whose plays
  # are shipped, or 500 with other deals or other bids. Any other contract costs about 15 ms, once.
  deals: auto

# Contract odds and suit play.
odds:
  # Contracts to work out in the report, by name. Each is a `statement` as for `oddtrick odds
  # chance`, with any `missing` cards (such as `hearts: 5`) and the `vacant` places of West and
  # East. Set one to `null` to remove it.
  contracts:
    Four hearts:
      statement: (hearts 3-2 and (west has DK or spades 3-3)) or else (hearts 4-1 and west has DK and spades 3-3)
      missing: {}
      vacant: [13, 13]
    Three notrump:
      statement: hearts 3-2 or else (hearts 4-1 and west has DK and (clubs 4-4 or else (clubs 5-3 and long hearts with short clubs)))
      missing: {}
      vacant: [13, 13]
  # Suit combinations to work out in the report, by name: `north`, `south` (`void` for none), the
  # `tricks` wanted, the `vacant` places, and any `lines` to compare. Set one to `null` to remove
  # it.
  suits:
    Top honours short:
      north: '109432'
      south: AK
      tricks: 4
      vacant: [13, 13]
      lines: {}
    Top honours long:
      north: AK1092
      south: '43'
      tricks: 4
      vacant: [13, 13]
      lines:
        Plan A: cash A, cash K
        Plan B: finesse 9, finesse 10
  # Whole hands to play out in the report, by name: the `contract`, `north`, `south`, and any `lead`
  # and `where`, as for `oddtrick odds contract`. The chance of any `statement` is set beside them.
  # Set one to `null` to remove it.
  hands:
    Four hearts:
      contract: 4H
      north: AK32.543.AQ2.A32
      south: 654.AKQ62.543.54
      lead: ''
      where: []
      statement: (hearts 3-2 and (west has DK or spades 3-3)) or else (hearts 4-1 and west has DK and spades 3-3)
    Three notrump:
      contract: 3NT
      north: AK32.543.AQ2.A32
      south: 654.AKQ62.543.54
      lead: ''
      where: []
      statement: hearts 3-2 or else (hearts 4-1 and west has DK and (clubs 4-4 or else (clubs 5-3 and long hearts with short clubs)))
  # On how many layouts of the defenders' cards each of those is played.
  layouts: 110
  # How many of the commonest suit combinations go in the atlas. The default is all that have an
  # honour.
  atlas_size: 13068

# The one-card round of Oh Hell, also called To Hell and Back.
one_card:
  # The table sizes to simulate, from 2 to 8. The report works through the first.
  players: [5]
  # How many rounds to simulate at each table size, up to 100 million.
  rounds: 100000

  # How a round is bid and scored.
  rules:
    # Points for an exact bid.
    bonus: 10
    # Points more for the trick, when it was bid and won.
    trick: 1
    # Points for a bid that was wrong.
    miss: 0
    # Whether the last bidder is barred from making the bids add up to the one trick.
    hook: false

# The whole game of Oh Hell, also called To Hell and Back.
oh_hell:
  # How many whole games to play, up to 100,000. The page rests on as many. With the default seed,
  # rules and scorings it rests on at least 2,000, whose results are shipped.
  games: 200

  # How the game is played.
  rules:
    # How many play, from 3 to 7.
    players: 5
    # The rounds go from one card each up to this many, and down again. `auto` is 10, or as many as
    # the pack allows. A list, such as `[7, 5, 3, 1]`, gives the cards of each round.
    cards: auto
    # Whether a card is turned up to name trumps. A round that uses the whole pack has none.
    trumps: true
    # Whether the dealer is barred from making the bids add up to the number of tricks.
    hook: false
    # Which of the `scorings` is played. `auto` takes the first.
    scoring: auto
  # The scorings to compare. Each is a formula for a player's points in a round, and may use bid,
  # tricks and cards. To remove one, set it to `null`.
  scorings:
    ten plus bid: 10 + bid if tricks == bid else 0
    point a trick: tricks + (10 if tricks == bid else 0)
    squares: 10 + bid ** 2 if tricks == bid else -(tricks - bid) ** 2
    wizard: 20 + 10 * bid if tricks == bid else -10 * abs(tricks - bid)

# The site's downloads.
site:
  # The site offers the datasets if together they take at most this many megabytes. It holds each
  # twice: as one file, and as its shards. It always offers the result tables.
  downloads_mb: 200
  # Where you have published the archive, such as its DOI address. The data page links to it.
  archive_url: ''
