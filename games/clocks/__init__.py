"""Turn clocks: deadlines, timeouts, holidays, pauses and outages."""
