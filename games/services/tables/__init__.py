"""How a table is held, read, changed, stored and shown. Every change passes through `changes`."""
