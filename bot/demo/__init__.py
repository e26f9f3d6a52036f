"""The same bot on simcord, a simulated Discord: nothing here touches the real one."""
