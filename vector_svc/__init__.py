"""Finds a user's memories by keywords and by meaning. It owns Milvus and the embedder, keeps an index in memory for
each active user, and calls only fact_svc, whose change feed both follow."""
