"""The books together with what a server has added to them."""
