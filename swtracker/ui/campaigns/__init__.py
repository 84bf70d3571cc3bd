"""A campaign as a file: opening it, its backups, what can go wrong with it, and exports."""
