"""The layers behind the public API. Nothing here is public."""
