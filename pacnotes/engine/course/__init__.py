"""The documents together: what is published of them, and how they lead to one another."""
