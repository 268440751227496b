"""The pages beside the table: the builder, the rules, luck and the odds. All but luck work without a campaign too."""

from elsewhen.web.pages import building, lab, luck, reading, tuning

TABLE_ROUTES = [*building.TABLE_ROUTES, *reading.TABLE_ROUTES, *luck.ROUTES, *lab.ROUTES, *tuning.TABLE_ROUTES]
SITE_ROUTES = [*building.SITE_ROUTES, *reading.SITE_ROUTES, *lab.ROUTES, *tuning.SITE_ROUTES]
