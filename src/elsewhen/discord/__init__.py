"""The Discord bot: parse, call the table, render.

Only `bot`, `replies` and `relay` talk to Discord. The rest are plain functions from a `Visit` to a `Reply`.
"""
