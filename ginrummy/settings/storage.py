"""Where the site keeps things: the data folder, the database and the channel layer."""

import environ

env = environ.Env()

DATA_DIR = env.path("GINRUMMY_DATA_DIR")()
SECRET_KEY = "replace-me"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{DATA_DIR}/db.sqlite3"}}
CHANNEL_LAYERS = {"default": {"BACKEND": "games.sockets.layers.ProcessLayer"}}
