"""The maps of editors and engines: layers of tiles and objects, which a reader fills and a table judges."""
