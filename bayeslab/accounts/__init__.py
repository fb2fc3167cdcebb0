"""Who someone is: users, sign-in and one-time links."""
