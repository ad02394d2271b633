"""Practice games in a browser: the real judge, behind a server for one person."""
