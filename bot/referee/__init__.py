"""One action from start to finish: who may act, the rules, the record."""
