"""The pages on which someone proves who they are."""
