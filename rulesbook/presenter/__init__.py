"""The table's mind: a seat and a half-made order become a frame, and gestures become orders.

It imports no widget library, so it runs wherever the engine does.
"""

from rulesbook.presenter.gestures import Gesture
from rulesbook.presenter.presenter import Presenter
