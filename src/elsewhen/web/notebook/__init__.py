"""The notebook on the table's screen.

Its routes answer with fragments of HTML. `static/views.js` shows the fragment at `{base}/notebook/X` when the
address ends in `#notebook/X`, so the log and the rolls stay in sight while someone reads or writes.
"""
