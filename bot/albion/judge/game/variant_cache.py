"""The variant that a game is played under, found by name or made from the game's own copy."""

import threading
from collections import OrderedDict

from sqlalchemy import Connection

from albion.formats.variant.load import BadVariant, load_variant, variant_folders
from albion.judge.game.errors import Declined
from albion.judge.game.installation import Installation
from albion.reports.prose import listed
from albion.rules.modules.registry import build_variant
from albion.rules.variant import Variant
from albion.store import games
from albion.store.settings import Settings
from albion.store.sql import as_json

_KEPT = 32
_variants: OrderedDict[str, Variant] = OrderedDict()
_lock = threading.Lock()


def variant_of(connection: Connection, digest: str, settings: Settings) -> Variant:
    # Games under the same rules share one, and with it the tables that are built from its board.
    key = digest + as_json((settings.house, settings.modules))
    with _lock:
        if key not in _variants:
            definition = games.definition(connection, digest)
            _variants[key] = build_variant(definition, settings.house, settings.modules)
            if len(_variants) > _KEPT:
                _variants.popitem(last=False)
        _variants.move_to_end(key)
        return _variants[key]


def variant_named(installation: Installation, name: str) -> Variant:
    known = variant_folders(installation.variants)
    if name not in known:  # A name only: a mail must not be able to open a path.
        raise Declined(f'There is no variant "{name}". There are {listed(sorted(known))}.')
    try:
        return load_variant(name, installation.variants)
    except BadVariant:
        raise Declined(
            f'The files of "{name}" have mistakes. Tell whoever runs the judge.'
        ) from None
