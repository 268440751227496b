"""Permissions, secrecy and turns. Every front end goes through here."""
