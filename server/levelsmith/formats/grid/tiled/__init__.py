"""Tiled maps, read in steps: the text as a tree, the tree as layers, and the layers as one grid."""
