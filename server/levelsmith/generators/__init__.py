"""Levels, dice, sampling and blame, and the generators that formats share."""
