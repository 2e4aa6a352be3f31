## Moving rows, finding the way, speakers and spelling.
