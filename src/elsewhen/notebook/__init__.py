"""Pages of Markdown whose passages each have an audience. This package knows no game, database or front end.

A page is read in three steps: `filtering` cuts its text down to what one reader may see, `tree` parses what is left,
and `embeds` resolves its links. `html`, `plain` and `pdf` then draw the tree. Import the module that you need: several
of them load a large library.
"""
