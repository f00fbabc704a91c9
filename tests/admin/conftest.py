import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Permission
from django.test import Client

from games.accounts.models import User


class Staff(Client):
    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def read(self, path):
        answer = self.get(f"/admin/{path}")
        assert answer.status_code == 200
        return answer.text

    def listed(self, path="games/match/", **query):
        answer = self.get(f"/admin/{path}", query, follow=True)
        return {row.pk for row in answer.context["cl"].result_list}

    def act(self, action, ids, path="games/match/", **fields):
        form = {"action": action, "_selected_action": ids, **fields}
        return self.post(f"/admin/{path}", form, follow=True)

    def chunks(self, action, ids, **options):
        answer = self.act(action, ids, **options)
        assert answer.is_async

        async def read():
            return [chunk async for chunk in answer.streaming_content]

        return async_to_sync(read)()

    def download(self, action, ids, **options):
        return b"".join(self.chunks(action, ids, **options))

    def end(self, table, winner="none"):
        answers = {f"{table.id}-winner": winner, f"{table.id}-version": table.version}
        return self.act("end", [table.id], confirmed="yes", **answers)


def staff_with(name, permissions):
    user = User.objects.create_user(name, is_staff=True)
    user.user_permissions.set(permissions)
    return Staff(user)


@pytest.fixture
def keeper(db):
    """Has every permission that can be granted, but is no superuser."""
    return staff_with("Keeper", Permission.objects.all())


@pytest.fixture
def viewer(db):
    return staff_with("Viewer", Permission.objects.filter(codename__startswith="view_"))


@pytest.fixture
def newcomer(db):
    return staff_with("Newcomer", [])


@pytest.fixture
def root(db):
    return Staff(User.objects.create_superuser("Root"))
