"""The worktree and its commits."""
