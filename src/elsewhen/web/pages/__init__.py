"""The pages beside the table: the builder, the rules, luck and the odds. All but luck work without a campaign too."""

from elsewhen.web.pages import builder, dice_lab, guides, luck, roll_lab, rules, teaching

TABLE_ROUTES = [
    *builder.TABLE_ROUTES,
    *rules.TABLE_ROUTES,
    *teaching.TABLE_ROUTES,
    *guides.TABLE_ROUTES,
    *luck.ROUTES,
    *dice_lab.ROUTES,
    *roll_lab.TABLE_ROUTES,
]
SITE_ROUTES = [
    *builder.SITE_ROUTES,
    *rules.SITE_ROUTES,
    *teaching.SITE_ROUTES,
    *guides.SITE_ROUTES,
    *dice_lab.ROUTES,
    *roll_lab.SITE_ROUTES,
]
