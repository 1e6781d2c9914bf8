"""What all games share, as pure functions: transitions, views, grading and wording."""
