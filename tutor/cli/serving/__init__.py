"""The local web server behind `bezique-tutor serve`."""
