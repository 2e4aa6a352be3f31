### The solver, and what it tells a designer.
