"""The socket door: the handshake, the consumers and their routes."""
