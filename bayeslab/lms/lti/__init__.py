"""The adapter: all that speaks LTI over the wire. Import its modules only where used, as they load slowly."""
