"""Any game in chat: its notices, prompts, reports and lobby."""
