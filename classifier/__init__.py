"""What is asked and what is right: datasets, questions, their pages' parts and the engine."""
