"""Permissions, secrecy and turns. Every front end goes through here.

`loose.Loose` rolls without a campaign. `campaigns.Campaigns` opens a `table.Table`, and only they load the database.
"""
