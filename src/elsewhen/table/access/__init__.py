"""Who is at the table, what each of them may do, and what each may see."""
