"""Building the web page as static files, and serving them."""
