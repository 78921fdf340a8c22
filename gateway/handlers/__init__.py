"""What answers a call once it is let in. `registry` names the handler of each public call."""
