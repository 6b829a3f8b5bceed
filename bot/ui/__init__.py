"""Events and views as text and buttons. Nothing here calls Discord or changes a fight."""
