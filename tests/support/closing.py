import pytest
from websockets import ConnectionClosed


def close_code(socket):
    """Wait for the socket to end. None if it ended with no close frame."""
    with pytest.raises(ConnectionClosed) as closed:
        socket.read("nothing")
    return closed.value.rcvd and closed.value.rcvd.code
