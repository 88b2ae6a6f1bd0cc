"""Reading what users send, however they typed it, and describing it for forms."""
