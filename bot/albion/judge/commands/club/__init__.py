"""Commands that span games."""
