import pytest
from django.test import Client
from django.views.defaults import server_error

pytestmark = pytest.mark.django_db


def test_an_unknown_address(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "There is nothing here" in response.text


def test_a_form_without_its_token():
    response = Client(enforce_csrf_checks=True).post("/new/")
    assert response.status_code == 403
    assert "That form had gone stale" in response.text


def test_a_malformed_request(client):
    response = client.get("/", headers={"host": "not a host"})
    assert response.status_code == 400
    assert "That request made no sense" in response.text


def test_the_crash_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something went wrong on our side" in server_error(rf.get("/")).text
