"""Events and decisions as Discord messages and controls."""
