"""Reading and writing mansions: the file format, safe saving, backups and the import of maps."""
