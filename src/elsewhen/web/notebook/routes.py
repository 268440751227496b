"""All of the notebook's routes, to mount under a table's address."""

from elsewhen.web.notebook import organizing, playing, reading, solo, timelines, transfers, writing

ROUTES = [
    *reading.ROUTES,
    *writing.ROUTES,
    *organizing.ROUTES,
    *playing.ROUTES,
    *transfers.ROUTES,
    *timelines.ROUTES,
    *solo.ROUTES,
]
