"""The order pad: the legal orders as data, and a page on which to tap them."""
