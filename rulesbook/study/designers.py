"""The manual's name for the studies of the chapter "Were the designers right?", which live with their game."""

from rulesbook.battlefleet.studies.command import main
from rulesbook.battlefleet.studies.findings import finding
from rulesbook.battlefleet.studies.variants import varied_figures

__all__ = ["finding", "varied_figures"]

if __name__ == "__main__":
    main()
