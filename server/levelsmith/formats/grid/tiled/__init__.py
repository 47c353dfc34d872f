"""A Tiled map is read in steps: its text as a tree, the tree as layers, and the layers as one grid."""
