"""What every API route is built from. It lives here because `accounts` is the layer that all others may import."""
