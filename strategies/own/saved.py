"""A learner that is kept as it is, in a bot file: it learns no more, and plays any rules by what it knows."""

from dataclasses import replace
from zipfile import BadZipFile

from simulator.errors import BadInput
from simulator.games.own.engine import Engine
from simulator.runs.preparation import packed, unpacked
from simulator.sources import Source
from strategies.bot import Bot
from strategies.learning.policy import Policy
from strategies.learning.recipe import Training
from strategies.learning.schema import schema_of


def saved_bot(name: str, description: str, policy: Policy) -> Bot:
    return Bot(name, description, "learner", training=Training(saved=Source(name, packed(policy.arrays))))


def saved_policy(saved: Source, engine: Engine) -> Policy:
    """It reads only what a player may see under these rules, whatever it read before."""
    try:
        policy = Policy.of(unpacked(saved.data))
    except (ValueError, TypeError, LookupError, OSError, EOFError, BadZipFile):
        raise BadInput(f"In the bot file {saved.name}, `learnt` is damaged. Copy the file again.") from None
    allowed = {field: field.blind for field in schema_of(engine).fields}
    fields = tuple(replace(field, blind=allowed[field]) for field in policy.schema.fields if field in allowed)
    return replace(policy, schema=replace(policy.schema, fields=fields))
