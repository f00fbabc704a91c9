"""Stands between a page and its socket, and fails when told to."""

import json


class FaultyLink:
    def __init__(self, page):
        self.faults = {}  # by type of message; each strikes once
        self._messages = []
        self._server = None
        self._dead = []
        page.route_web_socket("**/ws/tables/**", self._relay)

    def sent(self, kind):
        return [message for message in self._messages if message["type"] == kind]

    def go_silent(self):
        """The open socket carries nothing more, and does not say so. A new one works."""
        self._dead.append(self._server)

    def _relay(self, client):
        server = self._server = client.connect_to_server()

        def upward(text):
            message = json.loads(text)
            self._messages.append(message)
            fault = self.faults.pop(message["type"], None)
            if fault == "held":
                self.release = lambda: server.send(text)
                return
            if fault:
                self._dead.append(server)
            if fault == "answer lost" or server not in self._dead:
                server.send(text)
            if fault in ("answer lost", "message lost"):
                client.close()

        client.on_message(upward)
        server.on_message(lambda text: server in self._dead or client.send(text))
