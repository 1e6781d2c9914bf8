"""The SQL, in a file for each subject."""
