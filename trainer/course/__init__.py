"""The course: lesson pages, what they teach, boards to match, and a student's place in it."""
