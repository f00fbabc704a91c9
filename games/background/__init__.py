"""Work that no request asks for, and the threads and processes that keep it off the event loop."""
