"""Django's settings, a module for each concern. Operators set them through the environment."""

from .accounts import *  # noqa: F403
from .limits import *  # noqa: F403
from .logs import *  # noqa: F403
from .security import *  # noqa: F403
from .site import *  # noqa: F403
from .storage import *  # noqa: F403
