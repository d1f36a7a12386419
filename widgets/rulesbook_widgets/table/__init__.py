"""The table in a notebook: its stylesheet and JavaScript, and the widget that carries frames and gestures."""
