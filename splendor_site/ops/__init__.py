"""Running a site: configuration, serving, backups, health and the staff console."""
