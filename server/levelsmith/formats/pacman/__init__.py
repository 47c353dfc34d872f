"""Reads JMaPacman maps: a header of options, then a maze drawn in ASCII."""
