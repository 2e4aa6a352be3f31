chart-asset-missing = { $name } could not be read. { $cause }
