"""`waterskin-mcp`: a Waterskin server as tools for an assistant. It holds no rule, and can do what its token can."""
