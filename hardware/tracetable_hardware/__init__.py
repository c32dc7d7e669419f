"""Panels, which show frames and report buttons. They know no rules."""
