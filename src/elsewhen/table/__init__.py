"""Who may do and see what: the one service that every front end calls.

`loose.Loose` rolls without a campaign. `campaigns.Campaigns` opens a `table.Table`, and only they load the database.
"""
