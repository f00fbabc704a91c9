from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Records")

    def ready(self) -> None:
        from .services import ledger, ownership  # noqa: F401  (connects their receivers)
