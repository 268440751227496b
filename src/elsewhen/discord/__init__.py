"""The Discord bot: parse, call the table, render.

Only `client` talks to Discord. A command or a button is a plain function from a `CommandContext` to a `Reply`.
"""
