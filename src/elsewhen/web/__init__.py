"""The shared table in a browser: parse a request, call the table, render the viewer's View."""
