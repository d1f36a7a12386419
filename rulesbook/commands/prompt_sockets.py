"""A kernel connection that sends each message at once.

By default TCP holds small messages back until the last is acknowledged, which can add 40 ms to every click.
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
