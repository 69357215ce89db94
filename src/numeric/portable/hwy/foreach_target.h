// With one portable instruction set there is nothing to include again.
