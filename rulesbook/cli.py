"""The `rulesbook` command."""

from typing import Any

import click

from rulesbook.commands.lab import lab
from rulesbook.commands.play import play
from rulesbook.commands.printing import print_kit, report
from rulesbook.commands.simulate import simulate
from rulesbook.commands.site import site
from rulesbook.commands.tables import tables
from rulesbook.commands.verify import verify
from rulesbook.core.errors import RulesbookError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulesbookError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulesbook")
def main() -> None:
    """Learn, check and play classic space wargames."""


main.add_command(lab)
main.add_command(play)
main.add_command(print_kit)
main.add_command(report)
main.add_command(site)
main.add_command(simulate)
main.add_command(tables)
main.add_command(verify)
