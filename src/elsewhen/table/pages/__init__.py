"""A campaign's notebook, as one person may use it. `api.Pages` is what `session.pages` gives."""
