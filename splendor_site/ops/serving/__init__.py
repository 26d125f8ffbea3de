"""Running the site, in one process with `serve` or in several with `web`, `worker` and `beat`."""
