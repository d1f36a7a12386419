"""Milliseconds from a click in the play panel to the next frame: python -m benchmarks.click_to_frame GAME SCENARIO

Each timed click plays the move that Hint gives, so the time includes the computer's reply, keeping the game
and every redraw.
"""

import re
import statistics
import sys
import tempfile

from tests.browser.lab import running_lab

CLICKS = 120

# The kernel reports idle after its last update; the frame after the next one has drawn them all.
TIMED_CLICK = """async button => {
    const session = jupyterapp.shell.currentWidget.sessionContext;
    let due = 2;  // the click's moment, then the click
    const idle = new Promise(done => session.iopubMessage.connect(function heard(_, message) {
        if (message.content.execution_state === 'idle' && message.parent_header.msg_type === 'comm_msg' && !--due) {
            session.iopubMessage.disconnect(heard);
            done();
        }
    }));
    const start = performance.now();
    button.click();
    await idle;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def main(game: str = "battlefleet", scenario: str = "battle-for-mars") -> None:
    times = []
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        notebook = lab.open(
            "import rulesbook as rb\nfrom rulesbook_widgets import PlayPanel\n"
            f"PlayPanel(rb.new_game({game!r}, {scenario!r}, seed=1))"
        )
        while len(times) < CLICKS and notebook.button("Hint").is_enabled():
            notebook.click("Hint")
            times.append(notebook.button(re.compile("^Do it")).evaluate(TIMED_CLICK))
            notebook.settle()
    slow = statistics.quantiles(times, n=10)[-1]
    print(f"{scenario}: {len(times)} clicks, median {statistics.median(times):.0f} ms, 90th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
