"""`albion odds`."""

from typing import BinaryIO

import click
import msgspec

from albion.computer.odds import ratio, solve
from albion.formats.payoff_table import MOST_BYTES, BadTable, read_table
from albion.reports.letters.replies.odds import table_solved


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the solution as one line of JSON.")
def odds(file: BinaryIO, as_json: bool) -> None:
    """Solve a two-player game exactly: its value, and each side's best mix.

    FILE has the payments to the row player, a row to a line; - is standard input. Spaces, commas,
    semicolons or tabs come between the numbers. It may have up to 40 rows and 40 columns.
    """
    try:
        table = read_table(file.read(MOST_BYTES + 1))
    except BadTable as error:
        raise click.ClickException(str(error)) from None
    solution = solve(table)
    if not as_json:
        click.echo(table_solved(table, solution))
        return
    answer = {
        "value": float(solution.value),
        "rows": [*map(float, solution.rows)],
        "columns": [*map(float, solution.columns)],
        "exact": {
            "value": str(solution.value),
            "rows": ratio(solution.rows),
            "columns": ratio(solution.columns),
        },
        "saddle_points": [[i + 1, j + 1] for i, j in solution.saddles],
        "dominated_rows": [i + 1 for i in solution.dominated_rows],
        "dominated_columns": [j + 1 for j in solution.dominated_columns],
    }
    click.echo(msgspec.json.encode(answer))
