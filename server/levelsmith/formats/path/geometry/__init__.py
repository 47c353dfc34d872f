"""What is wrong with a mesh, in exact integer arithmetic."""
