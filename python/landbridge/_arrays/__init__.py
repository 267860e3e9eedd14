"""The functions on arrays. Each makes a map that borrows the array, and gives the result as plain arrays."""
