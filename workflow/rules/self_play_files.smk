"""The trained bidders' files. They are named after what a scheme pays, so only a changed one is trained again."""

from oddtrick.bridge.schemes import tabulate_schemes
from oddtrick.bridge.self_play.payoffs import Margins, pay_margins
from oddtrick.bridge.self_play.shipped import find_shipped
from oddtrick.pipeline.naming import name_tables
from oddtrick.studies.auction.schemas import SELF_PLAY_TABLES as REPEATED_SCHEMAS
from oddtrick.studies.self_play import schemas
from oddtrick.studies.self_play.settings import CHECKED_DEALS, SECONDS

IS_TRAINED = settings.self_play.is_run(settings.equilibrium.enabled)
EFFORT = settings.self_play.training
SCHEMES = tabulate_schemes(settings.auction.schemes) if IS_TRAINED else {}
MUST_BID = settings.auction.bidding.dealer_must_bid
KEYS = [pay_margins(scheme, MUST_BID).key for scheme in SCHEMES.values()]
NAME_BY_KEY = dict(zip(KEYS, SCHEMES))
SHIPPED = {key: bool(find_shipped(pay_margins(SCHEMES[name], MUST_BID))) for key, name in NAME_BY_KEY.items()}
BID_DEALS = min(settings.self_play.deals, plan.source.count)
CHECKED = min(CHECKED_DEALS[EFFORT], BID_DEALS)

BIDDER = ".oddtrick/self-play/bidders/{key}-{seed}"
SURVEY = ".oddtrick/self-play/{part}/{key}.parquet"
SURVEY_PARTS = ("contracts", "information", "openings", "matches", "cards")
ALL_CONTRACTS = ".oddtrick/self-play/contracts.parquet"
SELF_PLAY_CONTRACTS = "data/self_play_contracts/{engine}-{shard}.parquet"
SELF_PLAY_SCORES = "data/self_play_scores/{engine}-{shard}.parquet"
SELF_PLAY_TABLES = name_tables(schemas.TABLES) if IS_TRAINED else []
REPEATED_TABLES = name_tables(REPEATED_SCHEMAS) if IS_TRAINED else []
SELF_PLAY_KEYS = [*SAMPLED, "auction.schemes", "auction.bidding", "self_play"]
HAS_SMALL_GAME = settings.equilibrium.enabled and "margin" in settings.equilibrium.objectives


def count_seeds(key):
    return settings.self_play.count_seeds(SHIPPED[key])


def name_adapted(keys, seeds=lambda key: 1):
    return [BIDDER.format(key=key, seed=seed) for key in keys if not SHIPPED[key] for seed in range(seeds(key))]


def name_first(pattern, count, engines=(DEFAULT_ENGINE,)):
    """Names the shards that hold the first `count` deals."""
    shards = [(engine, shard) for engine in engines for shard, deals in plan.shards[engine].items() if deals.start < count]
    return [pattern.format(engine=engine, shard=shard) for engine, shard in shards]


def name_surveys(part):
    return expand(SURVEY, part=part, key=KEYS)


def count_bid(job):
    deals = plan.shards[job.engine][job.shard]
    return min(deals.stop, BID_DEALS) - deals.start


def list_margins(job):
    return Margins.of(SCHEMES[NAME_BY_KEY[job.key]], MUST_BID)
