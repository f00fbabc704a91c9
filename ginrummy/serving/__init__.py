"""What `serve` does before and around the site: checks, preparation, listening, Daphne."""


class CannotServe(Exception):
    """Holds the one line that tells the operator what is wrong and what to do."""
