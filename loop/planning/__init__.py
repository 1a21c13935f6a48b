"""From a NODE and a TARGET, or an entry in a list, to a job."""
