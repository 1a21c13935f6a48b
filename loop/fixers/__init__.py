"""The three ways to edit a component: draft, measured and Claude."""
