"""Works off jobs: extraction through the memory gate, decay, and the purging of forgotten turns.

It also reads requests to remember and forget. It calls fact_svc and session_svc.
"""
