"""The judge: pairs layers with what the browser painted, and checks each pair."""
