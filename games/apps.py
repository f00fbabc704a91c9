from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Records")

    def ready(self) -> None:
        # Importing them connects their receivers, in the order of their locks.
        from games.services.club import ledger, rating_cap  # noqa: F401
        from games.services.events import advancing  # noqa: F401
        from games.services.members import leaving, ownership  # noqa: F401
        from games.services.notices import owners  # noqa: F401
