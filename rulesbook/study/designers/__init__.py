"""The studies behind the chapter "Were the designers right?", and their stored results."""

from rulesbook.study.designers.findings import Finding, finding
from rulesbook.study.designers.variants import varied_figures

__all__ = ["Finding", "finding", "varied_figures"]
