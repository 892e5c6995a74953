"""Serves ships' drawings as SVG and PNG. rules.drawing makes them."""
