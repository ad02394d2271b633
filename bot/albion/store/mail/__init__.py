"""Mail that has come in and gone out, and the conversations that it belongs to."""
