auto-compaction-mode: revision
auto-compaction-retention: "1000"
quota-backend-bytes: 4294967296
