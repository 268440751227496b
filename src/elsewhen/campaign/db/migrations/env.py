"""Alembic's entry point. `upgrade.py` hands it a connection that is already in a transaction."""

from alembic import context

from elsewhen.campaign.db.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
