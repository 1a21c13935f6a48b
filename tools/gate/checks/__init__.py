"""One file for each check. Each yields slips, and notes on what it could not hold the page to."""
