chart-events-menu = Events
