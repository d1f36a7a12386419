"""A worked cell's scripted dice, printed answer and prose were written for the shipped figures."""

from rulesbook.core.figures import IN_FORCE, SHIPPED


def shipped_figures_here() -> None:
    """Set an owner's figures aside until this notebook cell ends. In a program, write `with using(SHIPPED):`."""
    if IN_FORCE.get() == SHIPPED:
        return
    from IPython.core.getipython import get_ipython  # slow to import

    shell = get_ipython()
    if shell is None:
        return

    def put_back(_: object) -> None:
        shell.events.unregister("post_run_cell", put_back)
        IN_FORCE.choose(chosen)

    chosen = IN_FORCE.chosen
    IN_FORCE.choose(SHIPPED)
    shell.events.register("post_run_cell", put_back)
    print("(This worked cell uses the shipped figures, not your own.)")
