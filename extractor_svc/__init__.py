"""Works off jobs: extraction through the memory gate, decay, and the purging of forgotten turns.

It also carries out requests to remember and forget. It calls fact_svc, vector_svc and session_svc.
"""
