"""LTI 1.3: launches, rosters and grades for a learning management system."""
