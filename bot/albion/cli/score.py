"""albion score"""

import json

import click

from albion.cli.common import judge
from albion.judge.game.ending.scores import score_sheet, scores_of
from albion.judge.game.transaction import looking
from albion.reports.prose import listed
from albion.rules.scoring import SYSTEMS


@click.command(epilog=f"\b\nThe systems are {listed(list(SYSTEMS))}.".replace(", ", ",\n"))
@click.argument("name", metavar="GAME")
@click.option("--system", default="", metavar="NAME", help="Default: each of the usual seven.")
@click.option("--json", "as_json", is_flag=True, help="By power. Needs --system.")
def score(name: str, system: str, as_json: bool) -> None:
    """Score a game. One that is still running is scored as if it were drawn now."""
    if as_json and not system:
        raise click.UsageError(f"--json needs a --system: {listed(list(SYSTEMS), 'or')}.")
    with judge() as (_, installation), looking(installation) as transaction:
        game = transaction.named(name)
        if as_json:
            scores = scores_of(game, system)
            click.echo(json.dumps({power: round(one, 4) for power, one in scores.items()}))
        else:
            click.echo(score_sheet(game, system))
